import fs from "node:fs";
import path from "node:path";
import { parseYaml } from "@proofmark/core";
import { check, verifyStatus } from "@proofmark/gate";
import { applyPlan, doctor, planInit, planUninstall } from "@proofmark/setup";
import { cleanEnv, commit, git, repoWith, tempDir, write } from "@test/sandbox";
import { describe, expect, it } from "vitest";

/** With no PATH, so that no agent host of this machine is found. */
const env = { HOME: cleanEnv.HOME, PATH: tempDir() };
const plan = (repo, options = {}) => planInit({ repo, env, hosts: ["claude"], ...options });
const textOf = (repo, file) => fs.readFileSync(path.join(repo, file));
const layer = ({ root, changes }) =>
  changes.map((change) => path.relative(root, change.path)).filter((name) => /verification|agents\/[^/]+$/.test(name));

describe("the verification layer", () => {
  const FILE = ".claude/verification.yml";
  const SKILL = ".claude/skills/verification-layer/SKILL.md";
  const AGENTS = ["research-critic", "adversarial-implementer", "architecture-critic"].map(
    (name) => `.claude/agents/${name}.md`,
  );

  it.each([
    [{}, {}, [], []],
    [{ "doc/adr/0001-a.md": "" }, {}, [], ["This project has ADRs"]],
    [{ "src/adr/index.ts": "" }, {}, [], []],
    [{}, { verification: true }, [SKILL, ...AGENTS, FILE], ["verify status"]],
    [{}, { verification: true, hosts: ["codex"] }, [SKILL.replace(".claude", ".agents"), FILE], ["verify status"]],
    [{ [FILE]: "" }, {}, [SKILL, ...AGENTS], ["--no-verification"]],
    [{ [FILE]: "", "doc/adr/0001-a.md": "" }, { verification: false }, [], []],
    [
      { ".claude/verification.yaml": "" },
      { verification: true },
      [SKILL, ...AGENTS],
      ["verify status", "verification.yaml is not read"],
    ],
  ])("in %j with %j", async (files, options, written, notes) => {
    const planned = await plan(repoWith(files), options);
    expect(layer(planned)).toEqual(written);
    expect(planned.notes.filter((note) => /verif/.test(note))).toEqual(
      notes.map((note) => expect.stringContaining(note)),
    );
  });

  it("spells out the defaults, passes `check`, is written once, and goes again", async () => {
    const repo = repoWith({});
    await applyPlan(await plan(repo, { verification: true }));
    const { findings } = await check({ repo, static: true });
    expect(findings.map(({ severity, message }) => `${severity}: ${message}`)).toEqual([
      "important: research.enabled went from false to true",
    ]);
    expect((await plan(repo)).changes).toEqual([]);
    await applyPlan(await planUninstall({ repo, env }));
    expect(fs.readdirSync(repo)).toEqual([".git"]);
  });

  it("has examples that are valid once their comment marks go", async () => {
    const { changes } = await plan(repoWith({}), { verification: true });
    const { content } = changes.find((change) => change.path.endsWith(FILE));
    const status = await verifyStatus({
      repo: repoWith({ [FILE]: content.replace(/# (?= *(paths|sources|primary|secondary):)/g, "") }),
    });
    expect([status.design.paths, status.citation_discipline.sources.primary]).toEqual([
      ["docs/adr"],
      ["docs.example.com"],
    ]);
  });

  it("overwrites and removes none of the user's files", async () => {
    const theirs = { [FILE]: "# Mine.\n", [SKILL]: "Mine.\n", [AGENTS[0]]: Buffer.from("\ufeffMine.", "utf16le") };
    const repo = repoWith(theirs);
    await applyPlan(await plan(repo, { verification: true }));
    write(repo, { [AGENTS[1]]: `${textOf(repo, AGENTS[1])}Edited.\n` });
    await applyPlan(await planUninstall({ repo, env }));
    expect(git(repo, "status", "--short", "-uall")).toBe(`?? ${AGENTS[1]}`);
  });

  it("gives each Critic its domain's brief, and the tools to get it", async () => {
    const { changes } = await plan(repoWith({}), { verification: true });
    const agents = AGENTS.map((name) => changes.find((change) => change.path.endsWith(name)).content);
    const headers = agents.map((text) => parseYaml(text.split("---\n")[1], "agent", "INVALID").value);
    expect(headers).toEqual(
      AGENTS.map((file) => ({
        name: path.parse(file).name,
        description: expect.any(String),
        tools: expect.stringContaining("Bash"),
      })),
    );
    expect(agents.map((text) => /proofmark verify prompt (\w+)/.exec(text)[1])).toEqual([
      "research",
      "implementation",
      "design",
    ]);
  });

  it("has the same skill in the plugin", async () => {
    const { changes } = await plan(repoWith({}), { verification: true });
    const { content } = changes.find((change) => change.path.endsWith(SKILL));
    await expect(content).toMatchFileSnapshot("../../../apps/cli/skills/verification-layer/SKILL.md");
  });
});

async function warnings(repo, topic) {
  const { results } = await doctor({ repo, env });
  return results.filter((one) => one.topic === topic && one.status !== "ok").map(({ message }) => message);
}

describe("what git ignores", () => {
  it.each([
    [".claude/\n", ['".claude/" in .gitignore:1 hides .claude/settings.json, .claude/skills/proofmark/SKILL.md,']],
    [
      "accepted\n*.cjs\n",
      [
        '"*.cjs" in .gitignore:2 hides .proofmark/proofmark-hook.cjs,',
        '"accepted" in .gitignore:1 hides .proofmark/accepted/,',
      ],
    ],
    ["/proofmark.yml\n", ['"/proofmark.yml" in .gitignore:1 hides proofmark.yml,']],
    [".claude/settings.local.json\n.proofmark/cache\n*.json\n!*.json\n", []],
  ])("is told by init and doctor: %j", async (rules, starts) => {
    const repo = repoWith({ ".gitignore": rules });
    const planned = await plan(repo);
    const expected = starts.map((start) => expect.stringContaining(start));
    expect(planned.notes.filter((note) => note.includes(".gitignore"))).toEqual(expected);
    await applyPlan(planned);
    expect(await warnings(repo, "ignored")).toEqual(expected);
  });

  it("is no fault once the files are tracked, nor behind a link", async () => {
    const repo = repoWith({ ".agents/keep": "" });
    fs.symlinkSync(".agents", path.join(repo, ".claude"));
    await applyPlan(await plan(repo));
    commit(repo);
    write(repo, { ".gitignore": ".agents\nproofmark.yml\n" });
    expect(await warnings(repo, "ignored")).toEqual([]);
  });
});

it.each([
  ["[src, 'src/*.ts', '!gone']", []],
  ["[src, scr]", ['no file matches "scr" in the paths of the check "t"']],
  ["['*.ts']", ['no file matches "*.ts" in the paths of the check "t", so no edit of today\'s files runs it']],
  ["[src, '!src']", [expect.stringContaining("so no edit")]],
])("doctor reads the paths %s", async (paths, expected) => {
  const repo = repoWith({ "src/a.ts": "", "proofmark.yml": `checks: [{ id: t, command: [node], paths: ${paths} }]` });
  expect(await warnings(repo, "paths")).toEqual(expected);
});

describe("a node:test script", () => {
  const project = (test) => ({ "package.json": JSON.stringify({ scripts: { test } }) });

  it.each([
    ["node --test test/", true],
    ["tsc && node --import tsx --test 'src/**/*.test.ts'", true],
    ["node --test --test-reporter=dot test/", false],
    ["node --test a/ && node --test b/", false],
    ["node --test a/ && npm run test:slow", false],
    ["cd lib && node --test test/", false],
  ])("%s gets a JUnit report: %s", async (script, expected) => {
    const [{ content }] = (await plan(repoWith(project(script)))).changes;
    expect(content.includes("junit:")).toBe(expected);
  });

  it("with a path runs its tests by name", async () => {
    const tests = 'const { test } = require("node:test"); test("one", () => {}); test("two", () => {});';
    const repo = repoWith({ ...project("node --test spec/*.js"), "spec/a.js": tests });
    await applyPlan(await plan(repo, { hosts: [] }));
    const { checks } = await check({ repo, env: cleanEnv, measure: false });
    expect(checks).toMatchObject([{ status: "passed", tests: { passed: 2 } }]);
  });
});
