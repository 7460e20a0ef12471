import fs from "node:fs";
import path from "node:path";
import { MAIN, proofmark } from "@test/cli";
import { PROJECT, SKIPPED, SOURCE, skill } from "@test/project";
import { repoWith, run, tempDir, write } from "@test/sandbox";
import { read } from "@test/workspace";
import Ajv from "ajv";
import { describe, expect, it } from "vitest";

function changed(before, after) {
  const repo = repoWith({ ...PROJECT, ...before });
  write(repo, after);
  return repo;
}

const text = (repo) => proofmark(repo, ["check"]).stdout.replace(/Base: [0-9a-f]{8}/, "Base: COMMIT");
const blocked = changed(skill(), { "src/add.test.ts": SKIPPED, "src/add.ts": `${SOURCE}\tconsole.log(1);\n` });

describe("the text report", () => {
  it("shows fault, place, evidence and next step", () => {
    expect(text(blocked)).toMatchInlineSnapshot(`
      "blocking[test-skipped]: test "adds" is now skipped
       --> src/add.test.ts:4
        |
      4 | it.skip("adds", () => {
        |
      help: make it pass and remove the skip; if it must stay for now, comment above it: \`proofmark-allow test-skipped until YYYY-MM-DD: why\`
      if intended: proofmark accept 62268c2a --reason "WHY"
      more: proofmark explain test-skipped

      blocking[rule-violated]: this line breaks LOG-01: No console output
       --> src/add.ts:2
        |
      2 |   console.log(1);
        |
      help: change the code to follow the rule (.claude/skills/house/rules.yml:4)
      if intended: proofmark accept 8fd47086 --reason "WHY"
      more: proofmark explain rule-violated

      Blocked: 2 blocking findings. Analyzed 2 of 2 changed files, 1 test, 1 of 2 rules.
      Rules: 1 measured, 0 judged, 0 waived, 1 unanswered.
      Size: 6 → 7 lines of code in the touched files.
      Head: the worktree. Base: COMMIT, the merge base with main, the default branch.
      Not checked: ERR-01 (needs a reviewer's judgement).
      "
    `);
  });

  it("names the rule that an exception is to", () => {
    const marker = "// exception(ERR-01): handled above until 2020-01-31\n";
    expect(text(changed(skill(), { "src/add.ts": marker + SOURCE }))).toContain(
      "rule: ERR-01, A catch block reports or rethrows (.claude/skills/house/rules.yml:5)\n",
    );
  });

  it("is four lines when all is well", () => {
    expect(text(changed({}, { "src/add.ts": `${SOURCE}export const one = 1;\n` }))).toMatchInlineSnapshot(`
      "Pass: no findings. Analyzed 1 of 1 changed file.
      Size: 1 → 2 lines of code in the touched files.
      Head: the worktree. Base: COMMIT, the merge base with main, the default branch.
      Not checked: declared rules (no skills root, such as .claude/skills).
      "
    `);
  });

  it("accounts for each file that it did not analyze", () => {
    const others = { "a.md": "A\n", "b.md": "B\n", "package-lock.json": "{}\n", "tool.lua": "print(1)\n" };
    expect(text(changed({}, { ...others, "src/add.ts": `${SOURCE}\n`, "tsconfig.json": "{}\n" }))).toContain(
      "Analyzed 2 of 6 changed files. The rest: 2 documents, 1 lockfile, 1 listed as not checked.\n",
    );
  });

  it("says so when it could analyze none of the change", () => {
    expect(text(changed({}, { "tool.lua": "print(1)\n" }))).toMatch(/^Pass, with no code analyzed: no findings\./);
  });

  it("does not call an empty change a pass", () => {
    expect(text(repoWith(PROJECT))).toMatchInlineSnapshot(`
      "No change: nothing was compared. For committed work, name its target with --base REF.
      Head: the worktree. Base: COMMIT, the merge base with main, the default branch.
      "
    `);
  });

  it.each([
    [{}, false],
    [{ FORCE_COLOR: "1" }, true],
    [{ FORCE_COLOR: "0" }, false],
    [{ NO_COLOR: "1", FORCE_COLOR: "1" }, false],
    [{ CI: "true" }, false],
  ])("in a pipe with %j, is coloured: %s", (env, coloured) => {
    expect(proofmark(blocked, ["check"], { env }).stdout.includes("\u001b[")).toBe(coloured);
  });
});

it("prints JSON that the published schema accepts", () => {
  const { status, json } = proofmark(blocked, ["check", "--format", "json"]);
  const validate = new Ajv({ validateFormats: false }).compile(JSON.parse(read("schemas/report.schema.json")));
  expect([status, json.verdict, validate(json), validate.errors]).toEqual([1, "blocked", true, null]);
});

it("exits 0 in report mode, with the same verdict", () => {
  const repo = changed({ "proofmark.yml": "mode: report\n" }, { "src/add.test.ts": SKIPPED });
  expect(proofmark(repo, ["check", "--json"])).toMatchObject({ status: 0, json: { verdict: "blocked" } });
});

it("lets a policy change through with a reason", () => {
  const repo = changed({}, { "proofmark.yml": "mode: report\n" });
  expect(proofmark(repo, ["check"]).status).toBe(1);
  const accepted = proofmark(repo, ["check", "--accept-policy-change", "a month's trial"]);
  expect(accepted).toMatchObject({ status: 0, stdout: expect.stringContaining("(a month's trial)") });
});

describe("a large report", () => {
  const focused = Array.from({ length: 600 }, (_, n) => `it.only("case ${n}", () => expect(f(${n})).toBe(${n}));\n`);
  const scripts = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`src/tool${n}.lua`, `print(${n})\n`]));
  const repo = changed({}, { "src/many.test.ts": focused.join(""), ...scripts });
  const piped = (reader) =>
    run("bash", ["-c", `"$0" "$1" check --json | ${reader}; exit \${PIPESTATUS[0]}`, process.execPath, MAIN], {
      cwd: repo,
    });

  it("is short as text", () => {
    const output = text(repo);
    expect(output).toContain("… and 590 more; --json has all.");
    expect(output).toContain("src/tool0.lua, src/tool1.lua, src/tool10.lua and 37 more");
    expect(output.split("\n").length).toBeLessThan(45);
  });

  it("reaches a slow reader whole", () => {
    expect(JSON.parse(piped("(sleep 2; cat)").stdout).findings).toHaveLength(600);
  });

  it("keeps its exit code, and says nothing, when the reader leaves", () => {
    expect(piped("head -c 1")).toMatchObject({ status: 1, stdout: "{", stderr: "" });
  });
});

it("loads no heavy part that the change does not need", () => {
  const spy = path.join(tempDir(), "spy.cjs");
  fs.writeFileSync(
    spy,
    'const fs = require("fs"), { readFileSync } = fs; fs.readFileSync = (...args) => (console.error(args[0]), readFileSync(...args));',
  );
  const loadedFor = (repo) => {
    const files = run(process.execPath, ["--require", spy, MAIN, "check"], { cwd: repo }).stderr.split("\n");
    return files
      .filter((file) => path.dirname(file) === path.dirname(MAIN))
      .map((file) => path.basename(file))
      .sort();
  };
  expect(loadedFor(changed({}, { "notes.md": "Hello.\n" }))).toEqual(["main.cjs", "run-check.cjs"]);
  expect(loadedFor(blocked)).toEqual(["main.cjs", "re2js.cjs", "run-check.cjs", "web-tree-sitter.cjs"]);
});
