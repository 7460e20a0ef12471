import fs from "node:fs";
import path from "node:path";
import { proofmark } from "@test/cli";
import { commitOn } from "@test/history";
import { PROJECT, SKIPPED, TEST } from "@test/project";
import { commit, git, repoWith, tempDir, write } from "@test/sandbox";
import { read } from "@test/workspace";
import Ajv from "ajv";
import { expect, it } from "vitest";

const repo = tempDir();
git(repo, "init", "-q", "-b", "main");
const CHECK = "checks: [{ id: mark, command: [touch, ran], required: true }]\n";
commitOn(repo, "2020-01-01", { ...PROJECT, "proofmark.yml": CHECK }, "Start");
const skip = commitOn(repo, "2020-01-02", { "src/add.test.ts": SKIPPED }, "Skip \u001b[31mit");
commitOn(repo, "2020-01-03", { "src/add.test.ts": TEST }, "Restore it");
const excused = SKIPPED.replace("it.skip", "// proofmark-allow test-skipped until 2020-02-01: flaky\nit.skip");
commitOn(repo, "2020-01-04", { "src/add.test.ts": excused }, "Skip it for a month");

it("judges each commit as of its own date, and runs no project command", () => {
  const { status, json } = proofmark(repo, ["replay", "--last", "3", "--json"]);
  expect(status).toBe(0);
  expect(json.commits.map(({ date, verdict }) => `${date} ${verdict}`)).toEqual([
    "2020-01-04 pass",
    "2020-01-03 pass",
    "2020-01-02 blocked",
  ]);
  expect(json.totals).toMatchObject({
    commits: 3,
    blocked: 1,
    byKind: { "test-skipped": { findings: 2, commits: 2, blocked: 1 } },
  });
  expect(fs.existsSync(path.join(repo, "ran"))).toBe(false);
  expect(new Ajv({ validateFormats: false }).validate(JSON.parse(read("schemas/replay.schema.json")), json)).toBe(true);
});

it("prints totals, then each blocked commit with its reason", () => {
  const { stdout } = proofmark(repo, ["replay", "HEAD~1", "--last", "2"]);
  expect(stdout.replaceAll(skip.slice(0, 10), "COMMIT")).toMatchInlineSnapshot(`
    "Kind                        Findings   Commits   Blocked
    test-skipped                       1         1         1

    blocked COMMIT 2020-01-02 Skip \\u{1b}[31mit
      test-skipped src/add.test.ts:4: test "adds" is now skipped

    1 of 2 commits (50.0%) would have been blocked.
    Analyzed 2 of 2 changed files, from 2020-01-02 to 2020-01-03.
    Not checked:
      - in 2 commits: no skills root, such as .claude/skills
      - in 2 commits: project commands were not run
    To see one in full: proofmark check --static --base COMMIT^ --head COMMIT
    "
  `);
});

it("reaches the first commit, and follows only first parents", () => {
  const merged = repoWith(PROJECT);
  git(merged, "switch", "-qc", "side");
  commit(merged, { "src/add.test.ts": SKIPPED });
  commit(merged, { "notes.md": "a\n" });
  git(merged, "switch", "-q", "main");
  git(merged, "merge", "-q", "--no-ff", "-m", "Merge", "side");
  const { commits } = proofmark(merged, ["replay", "--json"]).json;
  expect(commits.map(({ subject, verdict }) => `${subject} ${verdict}`)).toEqual(["Merge blocked", "change pass"]);
});

it("does not pass what a shallow clone cuts off", () => {
  const cloneOf = (depth) => {
    const clone = tempDir();
    git(clone, "clone", "-q", "--bare", "--depth", depth, `file://${repo}`, ".");
    return proofmark(clone, ["replay", "--json"]);
  };
  expect(cloneOf("2").json.commits.map(({ verdict }) => verdict)).toEqual(["pass", "not-judged"]);
  expect(cloneOf("1")).toMatchObject({ status: 2, json: { error: { code: "SHALLOW_CLONE" } } });
});

it("merges shards, outside any repository, into the bytes and the page of one whole run", () => {
  const out = tempDir();
  for (const index of [1, 2])
    write(out, { [`shards/${index}.json`]: proofmark(repo, ["replay", "--shard", `${index}/2`, "--json"]).stdout });
  const page = (name) => ["--html", path.join(out, name), "--as-of", "2020-03-01"];
  const whole = proofmark(repo, ["replay", "--json", ...page("whole.html")]);
  const files = ["shards/2.json", "shards/1.json"];
  expect(proofmark(out, ["replay", "--merge", ...files, "--json", ...page("merged.html")])).toEqual(whole);
  expect(whole).toMatchObject({ status: 0, json: { totals: { commits: 4, blocked: 1 } } });
  const [merged, direct] = ["merged.html", "whole.html"].map((name) => fs.readFileSync(path.join(out, name), "utf8"));
  expect(merged).toBe(direct);
  expect(merged).toContain("<h1>1 of 4 commits would have been blocked</h1>");
  expect(proofmark(out, ["replay", "--merge", "shards", "--html", "new/page.html"]).stdout).toMatch(
    /^1 of 4 commits .*\n\nWrote the page to new\/page\.html\.\n$/ms,
  );

  const partial = proofmark(out, ["replay", "--merge", "shards/1.json", "--html", "partial.html"]);
  expect(partial).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("Shard 2/2 is missing.") });
  expect(fs.existsSync(path.join(out, "partial.html"))).toBe(false);
});

it("says that a shard is only a part", () => {
  expect(proofmark(repo, ["replay", "--shard", "2/3"]).stdout).toContain("This is shard 2/3: 1 of 4 commits.");
});

it.each([
  [["--shard", "0/2"], "USAGE"],
  [["--shard", "3/2"], "USAGE"],
  [["--shard", "2"], "USAGE"],
  [["--shard", "1/2", "--html", "page.html"], "USAGE"],
  [["--merge", "a.json", "--last", "2"], "USAGE"],
  [["--html", "1.json"], "USAGE"],
  [["--title", "Shop"], "USAGE"],
  [["1.json", "2.json"], "USAGE"],
  [["--last", "1", "--html", "src/add.ts/page.html"], "FILE_UNWRITABLE"],
  [["--last", "0"], "USAGE"],
  [["--last", "ten"], "USAGE"],
  [["nowhere"], "UNKNOWN_REF"],
])("refuses %j", (args, code) => {
  expect(proofmark(repo, ["replay", ...args, "--json"])).toMatchObject({ status: 2, json: { error: { code } } });
});
