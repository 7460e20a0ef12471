import fs from "node:fs";
import path from "node:path";
import { commit, git, repoWith, tempDir, write } from "@test/sandbox";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { open, summary } from "./support";

describe.each(["hard links", "no hard links"])("a retained snapshot, with %s", (links) => {
  it.each(["loose", "packed"])("outlives all that it borrowed from %s objects", async (kind) => {
    const dir = repoWith({ committed: "one\n" });
    if (kind === "packed") git(dir, "gc", "-q");
    write(dir, { staged: "two\n" });
    git(dir, "add", "staged");
    write(dir, { untracked: "three\n" });
    const [store, first] = [tempDir(), await open(dir)];
    const link = vi.spyOn(fs, "linkSync");
    if (links === "no hard links") {
      link.mockImplementation(() => {
        throw Object.assign(new Error("cross-device"), { code: "EXDEV" });
      });
    }
    await first.retain((await first.snapshot("index")).tree, store);
    const { tree } = await first.snapshot("worktree");
    await first.retain(tree, store);
    link.mockRestore();
    await first.close();

    write(dir, { committed: null, staged: null, untracked: null, other: "" });
    git(dir, "add", "-A");
    git(dir, "commit", "-q", "--amend", "-m", "rewritten");
    git(dir, "reflog", "expire", "--expire=now", "--all");
    git(dir, "gc", "-q", "--prune=now");
    const second = await open(dir);
    const baseline = { tree, reason: "" };
    await expect(second.compare({ baseline })).rejects.toMatchObject({ code: "OBJECT_MISSING" });
    const third = await open(dir);
    third.borrow(store);
    expect(summary((await third.compare({ baseline })).change)).toEqual([
      "deleted committed +0 -1",
      "added other +0 -0",
      "deleted staged +0 -1",
      "deleted untracked +0 -1",
    ]);
  });
});

it("retains in a new store what only a borrowed one held", async () => {
  const dir = repoWith({});
  write(dir, { dirty: "x\n" });
  const stores = [tempDir(), tempDir()];
  let tree;
  for (const store of stores) {
    const repository = await open(dir);
    repository.borrow(stores[0]);
    tree = (await repository.snapshot("worktree")).tree;
    await repository.retain(tree, store);
  }
  const reader = await open(dir);
  reader.borrow(stores[1]);
  expect(Buffer.from(await reader.source(tree).read("dirty")).toString()).toBe("x\n");
});

it("computes the tree that git would write without some paths", async () => {
  const files = ["a", "a.b", "d/e", "d/f/g", "d/f/é", "d-x/h"];
  const dir = repoWith(Object.fromEntries(files.map((name) => [name, name])));
  const [repository, tree] = [await open(dir), git(dir, "rev-parse", "HEAD^{tree}")];
  await fc.assert(
    fc.asyncProperty(fc.subarray([...files, "d", "d/f", "none", "d/none"], { minLength: 1 }), async (paths) => {
      git(dir, "read-tree", tree);
      git(dir, "rm", "-rq", "--cached", "--ignore-unmatch", "--", ...paths);
      expect(await repository.treeWithout(tree, paths)).toBe(git(dir, "write-tree"));
    }),
    { numRuns: 25 },
  );
});

it("checks a tree out elsewhere, whole or in part, and leaves the worktree alone", async () => {
  const dir = repoWith({ "a/b": "old", c: "old" });
  const old = git(dir, "rev-parse", "HEAD^{tree}");
  commit(dir, { "a/b": "new", c: "new" });
  const [repository, copy] = [await open(dir), tempDir()];
  await repository.checkout(git(dir, "rev-parse", "HEAD^{tree}"), copy);
  await repository.checkout(old, copy, ["a/b"]);
  expect(["a/b", "c"].map((name) => fs.readFileSync(path.join(copy, name), "utf8"))).toEqual(["old", "new"]);
  expect(git(dir, "status", "--porcelain")).toBe("");
});
