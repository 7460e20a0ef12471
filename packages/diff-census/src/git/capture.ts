import fs from "node:fs";
import { type NotMeasured, ProofmarkError } from "@proofmark/core";
import { tooLarge } from "../census/delta";
import { folderOf } from "../classify/words";
import type { Backend, Captured } from "./backend";
import type { Settings } from "./environment";
import { withoutFilterNoise } from "./filtered";
import { explainIgnored } from "./ignored";
import { type Git, gitFailed, runGit } from "./process";
import { type Edit, type IndexFlags, onDisk, readIndexFlags, readStatus, statOf } from "./status";
import { dirtySubmodules } from "./submodules";

export interface Workbench {
  /** Uses a private copy of the index, and writes objects to the private store. */
  git: Git;
  /** Uses the user's own index, only to read it. */
  original: Git;
  /** Bound to no repository. */
  unbound: Git;
  settings: Settings;
  read: Backend["read"];
  /** An id of all zeros. */
  nullId: string;
}

/** A larger file would take seconds to store, and could not be judged anyway. */
const MAX_STORED_BYTES = 32 * 1024 * 1024;

export async function captureIndex({ git }: Workbench): Promise<Captured> {
  return { tree: await writeTree(git), notMeasured: [], ignored: [] };
}

export async function captureWorktree(bench: Workbench): Promise<Captured> {
  const { git, settings } = bench;
  const [firstLook, flags] = await Promise.all([readStatus(git), readIndexFlags(git)]);
  const status = (await clearFlags(git, flags, settings.sparse)) ? await readStatus(git) : firstLook;
  const [stored, ignored, submodules] = await Promise.all([
    storeEdits(bench, status.edits),
    explainIgnored(git, status.ignored),
    dirtySubmodules(bench.unbound, flags.submodules),
  ]);
  const notMeasured = [...status.notMeasured, ...stored.notMeasured, ...submodules];
  const worktree = {
    untracked: status.edits.filter(({ indexed }) => !indexed).map(({ path }) => path),
    ignored: status.ignored,
    submodules: flags.submodules,
    complete: notMeasured.length === 0,
  };
  return { tree: stored.tree, notMeasured, ignored, worktree };
}

/** Makes git look at the files that it was told not to look at. Returns whether there were any. */
async function clearFlags(git: Git, flags: IndexFlags, sparse: boolean): Promise<boolean> {
  // Outside a sparse checkout's cone a missing file is not a deletion.
  const skipped = sparse ? present(git.cwd, flags.skipped) : flags.skipped;
  // One call cannot clear both flags.
  await updateIndex(git, ["--no-assume-unchanged", "--stdin"], flags.assumedUnchanged);
  await updateIndex(git, ["--no-skip-worktree", "--stdin"], skipped);
  return flags.assumedUnchanged.length + skipped.length > 0;
}

function present(root: string, paths: readonly string[]): string[] {
  const folders = new Set([...new Set(paths.map(folderOf))].filter((folder) => statOf(root, folder)));
  return paths.filter((path) => folders.has(folderOf(path)) && statOf(root, path));
}

async function storeEdits(bench: Workbench, found: Edit[]): Promise<{ tree: string; notMeasured: NotMeasured[] }> {
  const { git, original, read, settings, nullId } = bench;
  const { edits, notMeasured } = await withoutFilterNoise(original, read, settings.filters, found);
  const removals: string[] = [];
  const updates: string[] = [];
  for (const edit of edits) {
    const stats = edit.deleted ? undefined : statOf(git.cwd, edit.path);
    const isSubmodule = stats?.isDirectory() && edit.indexed?.mode === "160000";
    const reason = stats?.isFile() ? obstacle(git.cwd, edit.path, stats) : undefined;
    if (reason) notMeasured.push({ what: edit.path, reason });
    else if (stats?.isFile() || stats?.isSymbolicLink() || isSubmodule) updates.push(edit.path);
    else removals.push(`0 ${nullId}\t${edit.path}`);
  }
  await updateIndex(git, ["--index-info"], removals);
  const warnings = await updateIndex(git, ["--add", "--remove", "--replace", "--stdin"], updates);
  for (const [, what = ""] of warnings.matchAll(/^Ignoring path (.*)$/gm)) {
    notMeasured.push({ what, reason: "git cannot store a file of this name" });
  }
  return { tree: await writeTree(git), notMeasured };
}

function obstacle(root: string, path: string, stats: fs.BigIntStats): string | undefined {
  if (stats.size > MAX_STORED_BYTES) return tooLarge(Number(stats.size));
  try {
    fs.accessSync(onDisk(root, path), fs.constants.R_OK);
    return undefined;
  } catch {
    return "the file cannot be read";
  }
}

/** Paths go through standard input, where they are literal and have no limit. Returns git's warnings. */
async function updateIndex(git: Git, flags: readonly string[], input: readonly string[]): Promise<string> {
  return input.length === 0 ? "" : (await runGit(git, ["update-index", "-z", ...flags], { input })).stderr;
}

async function writeTree(git: Git): Promise<string> {
  const { code, records, stderr } = await runGit(git, ["write-tree", "--missing-ok"], { accept: [0, 128] });
  if (code === 0) return (records[0] ?? "").trim();
  if (!stderr.includes("unmerged")) throw gitFailed("write-tree", stderr);
  throw new ProofmarkError("INDEX_UNMERGED", "The index holds unresolved merge conflicts.", {
    help: "Resolve them and `git add` the files, or leave out `--staged` to judge the worktree.",
  });
}
