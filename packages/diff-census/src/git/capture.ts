import fs from "node:fs";
import { type NotMeasured, ProofmarkError, together } from "@proofmark/core";
import { tooLarge } from "../census/delta";
import { folderOf } from "../classify/words";
import type { Backend, Captured } from "./backend";
import type { Settings } from "./environment";
import { withoutFilterNoise } from "./filtered";
import { type Grafting, graft } from "./graft";
import { explainIgnored } from "./ignored";
import { type Git, gitFailed, runGit } from "./process";
import { type Edit, type IndexFlags, onDisk, readIndexFlags, readStatus, type Status, statOf } from "./status";
import { dirtySubmodules } from "./submodules";
import { type Survey, worthKeeping } from "./survey";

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
  /** Of the user's index, when it was copied. */
  indexStamp: string;
  /** Whether the private index must end up equal to the snapshot. */
  keepsIndex: boolean;
  indexBytes: number;
  grafting: Grafting;
}

/** A larger file would take seconds to store, and could not be judged anyway. */
const MAX_STORED_BYTES = 32 * 1024 * 1024;
/** Past these, reading the files costs more than rewriting the whole index. */
const MAX_GRAFTED_BYTES = 4 * 1024 * 1024;
const MAX_GRAFTED_FILES = 250;
/** Once an index this small holds the edits, git writes its tree sooner than a graft does. */
const SMALL_INDEX_BYTES = 1024 * 1024;

type Surveyed = Captured & { survey?: Survey };

export async function captureIndex({ git }: Workbench): Promise<Surveyed> {
  return { tree: await writeTree(git), notMeasured: [], ignored: [] };
}

/** `known` is trusted while the user's index is the one that it speaks of. */
export async function captureWorktree(bench: Workbench, known?: Survey): Promise<Surveyed> {
  const { git, indexStamp } = bench;
  const holds = known?.indexStamp === indexStamp && !(await hasBecomeIgnored(git, known.status.edits));
  const { status, submodules, isPlain } = holds ? { ...known, isPlain: true } : await look(bench);
  const [stored, ignored, dirty] = await together([
    storeEdits(bench, status, isPlain),
    explainIgnored(git, status.ignored),
    dirtySubmodules(bench.unbound, submodules),
  ]);
  const notMeasured = [...status.notMeasured, ...stored.notMeasured, ...dirty];
  const worktree = {
    untracked: status.edits.filter(({ indexed }) => !indexed).map(({ path }) => path),
    ignored: status.ignored,
    submodules,
    complete: notMeasured.length === 0,
  };
  const survey = isPlain ? worthKeeping({ status, submodules, indexStamp }) : undefined;
  return { tree: stored.tree, notMeasured, ignored, worktree, ...(survey && { survey }) };
}

/** A plain index has no conflict, and no entry that git was told not to look at. */
async function look({ git, settings }: Workbench): Promise<{ status: Status; submodules: string[]; isPlain: boolean }> {
  const [firstLook, flags] = await together([readStatus(git), readIndexFlags(git)]);
  const status = (await clearFlags(git, flags, settings.sparse)) ? await readStatus(git) : firstLook;
  const isPlain = !status.hasConflicts && flags.assumedUnchanged.length + flags.skipped.length === 0;
  return { status, submodules: flags.submodules, isPlain };
}

async function hasBecomeIgnored(git: Git, edits: readonly Edit[]): Promise<boolean> {
  const input = edits.filter(({ indexed }) => !indexed).map(({ path }) => `./${path}`);
  const ask = ["check-ignore", "-z", "--no-index", "--stdin"];
  return input.length > 0 && (await runGit(git, ask, { input, accept: [0, 1, 128] })).code !== 1;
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

async function storeEdits(
  bench: Workbench,
  status: Status,
  isPlain: boolean,
): Promise<{ tree: string; notMeasured: NotMeasured[] }> {
  const { git, original, read, settings } = bench;
  const { edits, notMeasured } = await withoutFilterNoise(original, read, settings.filters, status.edits);
  const removals: Edit[] = [];
  const updates: Edit[] = [];
  let bytes = 0;
  for (const edit of edits) {
    const stats = edit.deleted ? undefined : statOf(git.cwd, edit.path);
    const isSubmodule = stats?.isDirectory() && edit.indexed?.mode === "160000";
    const reason = stats?.isFile() ? obstacle(git.cwd, edit.path, stats) : undefined;
    if (reason) notMeasured.push({ what: edit.path, reason });
    else (stats?.isFile() || stats?.isSymbolicLink() || isSubmodule ? updates : removals).push(edit);
    if (!reason) bytes += Number(stats?.size ?? 0);
  }
  const isWorthIt = !(bench.keepsIndex && updates.length > 0 && bench.indexBytes < SMALL_INDEX_BYTES);
  const isLight = isPlain && isWorthIt && bytes <= MAX_GRAFTED_BYTES && updates.length <= MAX_GRAFTED_FILES;
  // First, so that a file which is edited meanwhile shows as moved in the next probe.
  const kept = bench.keepsIndex ? await storeInIndex(bench, removals, updates) : undefined;
  const grafted = isLight ? await graft(bench.grafting, status, { removals, updates }) : undefined;
  const warnings = grafted?.warnings ?? kept ?? (await storeInIndex(bench, removals, updates));
  for (const [, what = ""] of warnings.matchAll(/^Ignoring path (.*)$/gm)) {
    notMeasured.push({ what, reason: "git cannot store a file of this name" });
  }
  return { tree: grafted?.tree ?? (await writeTree(git)), notMeasured };
}

/** Returns git's warnings. */
async function storeInIndex({ git, nullId }: Workbench, removals: Edit[], updates: Edit[]): Promise<string> {
  const gone = removals.map(({ path }) => `0 ${nullId}\t${path}`);
  const paths = updates.map(({ path }) => path);
  await updateIndex(git, ["--index-info"], gone);
  return updateIndex(git, ["--add", "--remove", "--replace", "--stdin"], paths);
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
