import fs from "node:fs";
import { readText } from "@proofmark/core";
import { openRepository } from "@proofmark/diff-census";
import { cleanEnv, commit, git, repoWith, run, tempDir, write } from "@test/sandbox";
import { describe, expect, test } from "vitest";
import { changed, clone, compare, fingerprint, numbered, open, summary } from "./support";

/** `feature` left `main`, and both went on. `main` is checked out. */
function forked() {
  const dir = repoWith({ policy: "1\n", "a.ts": numbered("a") });
  const fork = git(dir, "rev-parse", "HEAD");
  git(dir, "switch", "-qc", "feature");
  commit(dir, { "a.ts": null, "src/b.ts": numbered("a", 21) });
  git(dir, "switch", "-q", "main");
  commit(dir, { policy: "2\n" });
  return { dir, fork };
}
const FEATURE = ["renamed a.ts -> src/b.ts +1 -0"];

test("the base is the merge base, and the target is the tip", async () => {
  const { dir, fork } = forked();
  git(dir, "switch", "-q", "feature");
  const { base, change, target } = await compare(dir);
  expect(base).toMatchObject({ source: "merge-base", commit: fork, ref: "main" });
  expect(summary(change)).toEqual(FEATURE);
  expect(await readText(target, "policy")).toBe("2\n");
});

test("the remote's default branch wins over a local one that lags", async () => {
  const origin = repoWith({ a: "1\n" });
  const dir = clone(origin);
  commit(origin, { theirs: "t\n" });
  git(dir, "fetch", "-q");
  git(dir, "switch", "-qc", "feature", "origin/main");
  commit(dir, { mine: "m\n" });
  const { base, change } = await compare(dir);
  expect([base.ref, summary(change)]).toEqual(["origin/main", ["added mine +1 -0"]]);
});

test("with no default branch the base is HEAD", async () => {
  const dir = repoWith({ a: "1\n" });
  git(dir, "branch", "-m", "work");
  expect((await compare(dir)).base).toMatchObject({
    source: "head",
    reason: "HEAD, because no default branch was found",
  });
});

test("the index is judged with the branch, or alone against HEAD", async () => {
  const { dir } = forked();
  git(dir, "switch", "-q", "feature");
  write(dir, { staged: "s\n", unstaged: "u\n" });
  git(dir, "add", "staged");
  expect(await changed(dir, { staged: true })).toEqual([...FEATURE, "added staged +1 -0"]);
  expect(await changed(dir, { staged: true, base: "HEAD" })).toEqual(["added staged +1 -0"]);
});

test("what an unfinished merge brings from the target is not the change's", async () => {
  const { dir } = forked();
  commit(dir, { both: "main\n" });
  git(dir, "switch", "-q", "feature");
  commit(dir, { both: "feature\n" });
  run("git", ["merge", "main"], { cwd: dir });
  expect(await changed(dir)).toEqual(["modified both +4 -0", ...FEATURE]);
  await expect(compare(dir, { staged: true })).rejects.toMatchObject({ code: "INDEX_UNMERGED" });
});

test("a commit that the target already holds is not a quiet pass", async () => {
  const { change } = await compare(forked().dir, { head: "main" });
  expect(change.notMeasured).toEqual([
    { what: expect.any(String), reason: expect.stringContaining("already part of main") },
  ]);
});

test("bad requests are errors, and the repository still answers afterwards", async () => {
  const { dir } = forked();
  const orphan = git(dir, "commit-tree", "-m", "orphan", "HEAD^{tree}");
  const repository = await open(dir);
  for (const base of ["nope", "--output=x", "", "main\nmain", "@{upstream}", "HEAD:policy"]) {
    await expect(repository.compare({ base })).rejects.toMatchObject({ code: "UNKNOWN_REF" });
  }
  await expect(repository.compare({ base: orphan })).rejects.toMatchObject({ code: "NO_MERGE_BASE" });
  await expect(repository.compare({ head: "main", staged: true })).rejects.toMatchObject({
    code: "CONFLICTING_OPTIONS",
  });
  await expect(repository.compareTrees("--output=x", "y")).rejects.toMatchObject({ code: "UNKNOWN_REF" });
  expect(summary((await repository.compare({ head: "feature" })).change)).toEqual(FEATURE);
  await expect(openRepository(tempDir())).rejects.toMatchObject({ code: "NOT_A_REPOSITORY" });
  await expect(openRepository(`${dir}/policy`)).rejects.toMatchObject({ code: "DIRECTORY_MISSING" });
});

test("a shallow clone is an error whose command repairs it", async () => {
  const { dir: origin } = forked();
  const tip = clone(origin, "--depth=1");
  for (const request of [{}, { base: "origin/main" }, { head: "HEAD" }, { base: "HEAD^" }]) {
    await expect(compare(tip, request)).rejects.toMatchObject({ code: "SHALLOW_CLONE" });
  }
  write(tip, { policy: "3\n" });
  expect(await changed(tip)).toEqual(["modified policy +1 -1"]);

  for (const flag of ["--single-branch", "--no-single-branch"]) {
    const dir = clone(origin, "--depth=1", "--branch=feature", flag);
    const error = await compare(dir).catch((thrown) => thrown);
    expect(error.code).toBe("SHALLOW_CLONE");
    run("sh", ["-c", error.help.split("`")[1]], { cwd: dir });
    expect(await changed(dir)).toEqual(FEATURE);
  }
});

test("a partial clone fetches nothing", async () => {
  const { dir: origin } = forked();
  git(origin, "config", "uploadpack.allowFilter", "true");
  const dir = clone(origin, "--filter=blob:none");
  const before = fingerprint(dir);
  const { change } = await compare(dir, { base: "HEAD^" });
  expect(change.notMeasured).toEqual([{ what: "policy", reason: "its content is not in this clone" }]);
  const error = await compare(dir, { head: "origin/feature" }).catch((thrown) => thrown);
  expect(error.code).toBe("OBJECT_MISSING");
  expect(fingerprint(dir)).toEqual(before);
  run("sh", ["-c", error.help.split("`")[1]], { cwd: dir });
  expect(await changed(dir, { head: "origin/feature" })).toEqual(FEATURE);
});

describe.each([
  ["with git", cleanEnv],
  ["with no git binary", { ...cleanEnv, PATH: tempDir() }],
])("commits %s", (_, env) => {
  test("in a bare repository", async () => {
    const { dir, fork } = forked();
    git(dir, "tag", "-am", "v1", "v1", "feature");
    const bare = clone(dir, "--bare");
    const id = git(dir, "rev-parse", "feature");
    for (const [base, head] of [
      [`${id}^`, id],
      ["main", "feature"],
      ["HEAD~1", "v1"],
      [fork.slice(0, 8), "v1^0"],
    ]) {
      expect(await changed(bare, { base, head }, { env })).toEqual(FEATURE);
    }
    await expect(compare(bare, {}, { env })).rejects.toMatchObject({ code: "BARE_REPOSITORY" });
    await expect(compare(bare, { base: "nope", head: id }, { env })).rejects.toMatchObject({ code: "UNKNOWN_REF" });
  });

  test("after the target was merged in, from a linked worktree", async () => {
    const { dir } = forked();
    const linked = tempDir();
    git(dir, "worktree", "add", "-q", linked, "feature");
    git(linked, "merge", "-q", "main");
    commit(linked);
    commit(dir, { policy: "3\n" });
    const repository = await open(`${linked}/src`, { env });
    const { change, head } = await repository.compare({ base: "main", head: "HEAD" });
    expect(summary(change)).toEqual(FEATURE);
    expect(await repository.filesContaining(head.tree, ["A 21"])).toEqual(["src/b.ts"]);
  });

  test("with a blob that is gone", async () => {
    const { dir } = forked();
    const id = git(dir, "rev-parse", "HEAD:policy");
    fs.rmSync(`${dir}/.git/objects/${id.slice(0, 2)}/${id.slice(2)}`);
    const { change } = await compare(dir, { base: "HEAD^", head: "HEAD" }, { env });
    expect(change.notMeasured).toEqual([{ what: "policy", reason: "its content is not in this clone" }]);
    await expect(change.trees.head.read("policy")).rejects.toMatchObject({ code: "OBJECT_MISSING" });
  });
});

test("with no git binary the worktree is an error", async () => {
  await expect(compare(repoWith({}), {}, { env: { PATH: tempDir() } })).rejects.toMatchObject({
    code: "GIT_MISSING",
    message: "Git is not installed, and without it Proofmark cannot read the worktree.",
  });
});
