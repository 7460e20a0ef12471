import fs from "node:fs";
import path from "node:path";
import { MAIN, proofmark } from "@test/cli";
import { PROJECT, SKIPPED, SOURCE, summary, TEST } from "@test/project";
import { commit, git, repoWith, run, tempDir, write } from "@test/sandbox";
import { describe, expect, it } from "vitest";

const SKIP = { "src/add.test.ts": SKIPPED };
const FOUND = ["blocking test-skipped src/add.test.ts:4"];
const check = (cwd, args = [], options = {}) => proofmark(cwd, ["check", "--json", ...args], options);

function withSkip() {
  const repo = repoWith(PROJECT);
  write(repo, SKIP);
  return repo;
}

function branchWithSkip() {
  const repo = repoWith(PROJECT);
  git(repo, "checkout", "-q", "-b", "feature");
  commit(repo, SKIP);
  return repo;
}

describe("each way of naming the change", () => {
  it("a branch, with no flags", () => {
    const { status, json } = check(branchWithSkip());
    expect([status, json.base.source, ...summary(json)]).toEqual([1, "merge-base", ...FOUND]);
  });

  it("the index, whatever the worktree holds", () => {
    const repo = withSkip();
    expect(check(repo, ["--staged"]).status).toBe(0);
    git(repo, "add", ".");
    write(repo, PROJECT);
    expect(summary(check(repo, ["--staged"]).json)).toEqual(FOUND);
  });

  it("commits in a bare repository, with or without a git binary", () => {
    const bare = tempDir();
    git(bare, "clone", "-q", "--bare", branchWithSkip(), ".");
    const args = ["--repo", bare, "--base", "main", "--head", "feature"];
    expect(summary(check(tempDir(), args).json)).toEqual(FOUND);
    expect(summary(check(tempDir(), args, { env: { PATH: tempDir() } }).json)).toEqual(FOUND);
  });

  it("a patch on stdin, with its repository", () => {
    const repo = withSkip();
    expect(summary(check(repo, ["--diff", "-"], { input: `${git(repo, "diff")}\n` }).json)).toEqual(FOUND);
  });

  it("a patch without its repository, which is not measured", () => {
    const repo = repoWith({ "a.test.ts": TEST + "// More.\n".repeat(20) });
    write(repo, { "a.test.ts": SKIPPED + "// More.\n".repeat(20) });
    const { json } = check(tempDir(), ["--diff", "-"], { input: `${git(repo, "diff")}\n` });
    expect(json.notMeasured.map(({ what }) => what)).toContain("a.test.ts");
  });

  it("a repository with no commit", () => {
    const repo = tempDir();
    git(repo, "init", "-q");
    write(repo, { "a.test.ts": TEST.replace('it("', 'it.only("') });
    expect(summary(check(repo).json)).toEqual(["blocking test-focused a.test.ts:4"]);
  });
});

it("gives the same report from a subfolder, and through a link to the program", () => {
  const repo = withSkip();
  const link = path.join(tempDir(), "proofmark");
  fs.symlinkSync(MAIN, link);
  expect(run(link, ["check", "--json"], { cwd: path.join(repo, "src") }).stdout).toBe(check(repo).stdout);
});

it("reads odd names, and prints them safely", () => {
  const names = ["Ávila/日本語.test.ts", "..notes/[id].test.ts", 'a\t"b"\\\n::error::\u001b[2J.test.ts'];
  const files = (text) => Object.fromEntries(names.map((name, n) => [name, text.replace("adds", `adds ${n}`)]));
  const repo = repoWith(files(TEST));
  write(repo, files(SKIPPED));
  expect(check(repo).json.findings.map((finding) => finding.path)).toEqual(names.toSorted());
  const { stdout } = proofmark(repo, ["check"]);
  expect(stdout).toContain('--> a\\t"b"\\\\n::error::\\u{1b}[2J.test.ts:4\n');
  expect(stdout).toContain("--> Ávila/日本語.test.ts:4\n");
  expect(stdout.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

it("refuses a shallow clone that lacks the merge base, and says how to fetch it", () => {
  const origin = branchWithSkip();
  git(origin, "checkout", "-q", "main");
  commit(origin, { "later.txt": "later\n" });
  const clone = tempDir();
  git(clone, "clone", "-q", "--depth", "1", "--no-single-branch", "--branch", "feature", `file://${origin}`, ".");
  const error = { help: expect.stringContaining("git fetch") };
  expect(check(clone, ["--base", "origin/main"])).toMatchObject({ status: 2, json: { error } });
});

it("gives the same findings and ids under any git config", () => {
  const repo = withSkip();
  const plain = check(repo).json.findings;
  const settings = { "diff.noprefix": "true", "diff.external": "false", "color.ui": "always", "core.autocrlf": "true" };
  for (const setting of Object.entries(settings)) git(repo, "config", ...setting);
  write(repo, { "src/add.test.ts": SKIPPED.replaceAll("\n", "\r\n"), ".git/info/attributes": "*.test.ts -diff\n" });
  expect(plain).toHaveLength(1);
  expect(check(repo).json.findings).toEqual(plain);
});

it("is quiet about a renamed folder with an old skip", () => {
  const repo = repoWith({ "old/add.ts": SOURCE, "old/add.test.ts": SKIPPED });
  git(repo, "mv", "old", "My App");
  const { status, json } = check(repo);
  expect([status, json.findings, json.files.map((file) => file.status)]).toEqual([0, [], ["renamed", "renamed"]]);
});

it("leaves the repository as it found it", () => {
  const repo = withSkip();
  const contents = () =>
    fs
      .readdirSync(repo, { recursive: true })
      .sort()
      .map((name) => {
        const file = path.join(repo, name);
        return [name, fs.statSync(file).isFile() && fs.readFileSync(file, "hex")];
      });
  const before = contents();
  expect(check(repo, ["--static"]).status).toBe(1);
  expect(contents()).toEqual(before);
});
