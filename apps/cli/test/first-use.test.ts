import fs from "node:fs";
import path from "node:path";
import { proofmark } from "@test/cli";
import { PROJECT, skill } from "@test/project";
import { commit, repoWith, tempDir, write } from "@test/sandbox";
import { sessionIn } from "@test/session";
import { describe, expect, it } from "vitest";

const repo = repoWith(PROJECT);
const said = (...args) => proofmark(repo, args).stdout;

describe("help", () => {
  it("puts each command in one section", () => {
    const sections = said("--help").split("\n\n");
    const holding = (name) => sections.filter((text) => text.includes(`\n  ${name} `)).map((one) => one.split("\n")[0]);
    expect(["check", "doctor", "rules lint"].map(holding)).toEqual([
      ["Judge a change:"],
      ["Set up:"],
      ["Rules and reviews:"],
    ]);
  });

  it("for a family lists that family alone", () => {
    expect(said("rules", "--help").match(/^ {2}\w+ \w+/gm)).toEqual(["  rules list", "  rules lint", "  rules import"]);
  });

  it("brackets only the operands that may be left out", () => {
    expect(said("review", "validate", "-h")).toContain("[FLAGS] REVIEW...\n");
    expect(said("explain", "-h")).toContain("[FLAGS] [KIND]\n");
    expect(said("version")).toBe(said("--version"));
  });
});

describe("an error", () => {
  it("outside a repository offers --diff only where there is such a flag", () => {
    const offers = (name) => proofmark(tempDir(), [name, "--json"]).json.error.help.includes("--diff");
    expect(["check", "replay", "doctor"].map(offers)).toEqual([true, false, false]);
  });

  it.each([
    [["check", "--diff", "gone"], "Cannot read the patch gone: there is no such file."],
    [["judge", "src"], "Cannot read the draft src: it is a folder."],
    [["replay", "no-such-ref", "--html", "src"], "Cannot write src: it is a folder."],
    [
      ["replay", "no-such-ref", "--html", "src/add.ts/a/page.html"],
      "Cannot write src/add.ts/a/page.html: a part of its path is not a folder.",
    ],
  ])("about the file in %j comes before the work, and in words", (args, message) => {
    expect(proofmark(repo, [...args, "--json"]).json.error.message).toBe(message);
  });
});

describe("setting up with no agent host", () => {
  const env = { HOME: tempDir() };
  const files = { "uv.lock": "", "pyproject.toml": "[tool.ruff]\n", ".github/workflows/ci.yml": "" };
  const shell = tempDir();
  for (const folder of process.env.PATH.split(path.delimiter)) {
    const [from, to] = [path.join(folder, "git"), path.join(shell, "git")];
    if (fs.existsSync(from) && !fs.existsSync(to)) fs.symlinkSync(from, to);
  }
  const alone = (cwd, args, input = "") => proofmark(cwd, args, { env: { ...env, PATH: shell }, input });

  it.skipIf(process.platform === "win32")("says so before it asks, and leads to --host afterwards", () => {
    const cwd = repoWith(files);
    expect(alone(cwd, ["init"], "n\n").stderr).toMatch(/`uv run ruff check …`[\s\S]*No agent host[\s\S]*Go ahead\?/);
    expect(alone(cwd, ["init", "-y"]).stdout).toMatch(/Done\. Commit these files, then run `proofmark doctor`\.\n$/);
    expect(alone(cwd, ["doctor"]).stdout).toContain("fix: Run `proofmark init --host NAME`");
    expect(alone(cwd, ["init", "-y", "--host", "claude"]).stdout).toContain("start a new agent session");
    expect(alone(cwd, ["uninstall", "-y"]).stdout).toContain("If the forge requires the CI job");
  });
});

it("takes nothing that init wrote for the project's code, and has an agent fetch no package", () => {
  const cwd = repoWith({ ...PROJECT, ...skill() });
  proofmark(cwd, ["init", "--yes", "--host", "claude"]);
  expect(proofmark(cwd, ["check", "--static"]).stdout).not.toMatch(/javascript|lines of code/);
  const taught = fs.readFileSync(path.join(cwd, ".claude/skills/proofmark/SKILL.md"), "utf8");
  expect(taught.match(/npx \S+/g)).toEqual(["npx --no-install"]);
});

it("promises NOT DONE for a handoff only where a session will read it", () => {
  const cwd = repoWith(PROJECT);
  const handoff = (...flags) => proofmark(cwd, ["handoff", "--reason", "stuck", ...flags]);
  expect(handoff()).toMatchObject({ status: 0, stdout: expect.stringContaining("know of no agent session") });
  sessionIn(cwd).prompt();
  expect(handoff().stdout).toContain("will end as NOT DONE");
  expect(handoff("--session", "claude-s1").stdout).toContain("will end as NOT DONE");
  expect(handoff("--session", "claude-s2").stdout).toContain("know of no session claude-s2");
});

it("counts written rules alike in `rules list` and `judge`", () => {
  const cwd = repoWith({ ...skill(), "CLAUDE.md": "- Never push to main.\n- Always write small functions.\n" });
  expect(proofmark(cwd, ["rules", "list"]).stdout).toContain("1 of 2 written rules");
  expect(proofmark(cwd, ["judge"], { input: "Hello." }).stdout).toMatch(
    /rule-violation 100\/100.*1 of 2 written rules/,
  );
});

it("says where the first rules come from", () => {
  expect(said("rules", "list")).toContain("`proofmark rules import`");
});

it("shows how to see a replayed finding that did not block", () => {
  const cwd = repoWith(PROJECT);
  write(cwd, { "src/loose.ts": "// @ts-ignore\nexport const one = 1;\n" });
  commit(cwd);
  expect(proofmark(cwd, ["replay", "--last", "1"]).stdout).toMatch(/0 of 1 commit[\s\S]*To see one in full: /);
});
