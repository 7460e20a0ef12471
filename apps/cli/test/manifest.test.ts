import fs from "node:fs";
import path from "node:path";
import { proofmark } from "@test/cli";
import { PROJECT, RULES, SOURCE, skill, summary } from "@test/project";
import { commit, git, repoWith, tempDir, write } from "@test/sandbox";
import { read } from "@test/workspace";
import Ajv from "ajv";
import { describe, expect, it } from "vitest";

const CHANGE = { "src/add.ts": `${SOURCE}console.log(1);\n`, "db/1.sql": "select 1;\n" };
const OUT = ".pipeline/criteria-manifest.json";
const IDS = ["ERR-01", "LOG-01"];

function changed(before = skill(), after = {}) {
  const repo = repoWith({ ...PROJECT, ...before });
  write(repo, { ...CHANGE, ...after });
  return repo;
}

function folderWith(files) {
  const folder = tempDir();
  write(folder, files);
  return folder;
}

const manifest = (cwd, args = [], options = {}) => proofmark(cwd, ["manifest", "--json", ...args], options);
const selected = (...args) => manifest(...args).json.selectedRuleIds.toSorted();

it.each([[[]], [["--diff", ".review-diff.txt"]]])("writes the same valid bytes twice with %j", (args) => {
  const repo = changed();
  write(repo, { "agent-state.json": "{}", ".review-diff.txt": `${git(repo, "diff")}\n` });
  const bytes = () => {
    expect(
      proofmark(repo, ["manifest", ...args, "--state", "agent-state.json", "--repo", repo, "--out", OUT]).status,
    ).toBe(0);
    return fs.readFileSync(path.join(repo, OUT), "utf8");
  };
  const first = bytes();
  write(repo, { "agent-state.json": '{ "phase": 4 }' });
  expect(bytes()).toBe(first);

  const validate = new Ajv({ validateFormats: false }).compile(
    JSON.parse(read("schemas/criteria-manifest.schema.json")),
  );
  expect([validate(JSON.parse(first)), validate.errors]).toEqual([true, null]);
  expect(summary(JSON.parse(first))).toEqual(["blocking rule-violated src/add.ts:2"]);
});

describe("finds registries", () => {
  it.each([".claude/skills", ".codex/multi-agent-refs/skills"])("in the home's %s, which check leaves out", (root) => {
    const env = { HOME: folderWith(skill(RULES, `${root}/house`)) };
    expect(selected(changed({}), [], { env })).toEqual(IDS);
    expect(proofmark(changed({}), ["check", "--json"], { env }).json.rules).toEqual([]);
  });

  it("in pipeline/skills, and in a root that git ignores", () => {
    expect(selected(changed(skill(RULES, "pipeline/skills/house")))).toEqual(IDS);
    expect(selected(changed({ ".gitignore": ".claude\n", ...skill() }))).toEqual(IDS);
  });

  it("in every --skills-root", () => {
    const roots = [RULES, RULES.replaceAll("-01", "-02")].map((rules, n) => folderWith(skill(rules, `house${n}`)));
    expect(
      selected(
        changed({}),
        roots.flatMap((root) => ["--skills-root", root]),
      ),
    ).toEqual(["ERR-01", "ERR-02", "LOG-01", "LOG-02"]);
  });

  it("as the target has them, when the change trims or deletes them", () => {
    expect(selected(changed(skill(), skill(RULES.replace(/.*ERR-01.*\n/, ""))))).toEqual(IDS);
    expect(selected(changed(skill(), { ".claude": null }))).toEqual(IDS);
  });

  it("for commits", () => {
    const repo = changed();
    commit(repo);
    expect(selected(repo, ["--base", "HEAD^", "--head", "HEAD"])).toEqual(IDS);
  });
});

describe("blockOnCoverageGap", () => {
  const STATE = JSON.stringify({ prefs: { global: { skillConformance: { blockOnCoverageGap: true } } } });
  it.each([
    [{}, "{}", false],
    [{}, STATE, true],
    [{ "proofmark.yml": "blockOnCoverageGap: true\n" }, STATE.replace("true", "false"), true],
  ])("with %j and the state %s: %s", (config, state, blocks) => {
    const { status, json } = manifest(changed({ ...skill(), ...config }, { "state.json": state }), [
      "--state",
      "state.json",
    ]);
    expect([status, summary(json).includes("blocking coverage-gap db/1.sql:1")]).toEqual([0, blocks]);
  });
});

it.each([
  [0, "a root without registries", () => changed({ ".claude/skills/README.md": "None yet.\n" }), []],
  [1, "no change", () => repoWith(skill()), []],
  [1, "a missing diff", changed, ["--diff", "missing.txt"]],
  [1, "an empty diff", () => changed(skill(), { "empty.txt": "" }), ["--diff", "empty.txt"]],
  [1, "a missing state file", changed, ["--state", "missing.json"]],
  [1, "a broken state file", () => changed(skill(), { "state.json": "{" }), ["--state", "state.json"]],
  [1, "a missing --skills-root", changed, ["--skills-root", "missing"]],
  [2, "no skills root", () => changed({}), []],
  [2, "a broken registry", () => changed(skill("rules: [")), []],
  [2, "a registry that the change breaks", () => changed(skill(), skill("rules: [")), []],
  [
    2,
    "a registry outside its skill",
    () => changed({ ".claude/skills/a/SKILL.md": "---\nstandards-registry: ../../../a.yml\n---\n", "a.yml": RULES }),
    [],
  ],
])("exits %i for %s", (status, _, makeRepo, args) => {
  const repo = makeRepo();
  const result = manifest(repo, [...args, "--out", OUT]);
  expect(result.json.error?.code).not.toBe("INTERNAL");
  expect([result.status, fs.existsSync(path.join(repo, OUT))]).toEqual([status, status === 0]);
});
