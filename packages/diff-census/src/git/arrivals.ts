import fs from "node:fs";
import path from "node:path";
import type { Span } from "../comparison";
import type { Backend, TreeDifference } from "./backend";
import { readTrimmed } from "./discover";
import { type Git, runGit } from "./process";
import { findCommit } from "./revisions";

/** How the reflog describes making a commit, as opposed to moving to one. */
const MAKES_COMMIT =
  /^(commit|cherry-pick|revert|am|applypatch)\b|^[^:]*\((pick|reword|edit|squash|fixup|continue|merge)\):|: Merge made by/;
const MAX_ENTRIES = 2000;

/**
 * The work that a pull, merge, rebase or switch brought in since HEAD was `commit`, at `since`. Commits that were made
 * here meanwhile are not among it, pushed or not.
 */
export async function arrivals(git: Git, backend: Backend, commit: string, since: Date): Promise<Span[]> {
  const [start, head] = await Promise.all([findCommit(backend, commit), findCommit(backend, "HEAD")]);
  const merging = mergingSince(backend.gitDirectory, since);
  if (!start || !head || (start.id === head.id && merging.length === 0)) return [];
  const seconds = Math.floor(since.getTime() / 1000);
  const [own, all] = await Promise.all([reflog(git, "HEAD"), reflog(git, "--branches")]);
  // The log counts in seconds, so within the first one it is the entry that led to `commit` that ends it.
  const end = own.findIndex(({ id, time }) => time < seconds || (time === seconds && id === start.id));
  const recent = end < 0 ? own : own.slice(0, end);
  const made = new Set(
    [...recent, ...all.filter(({ time }) => time > seconds)]
      .filter(({ action }) => MAKES_COMMIT.test(action))
      .map(({ id }) => id),
  );
  // With no reflog, only what a remote has is known to be somebody else's.
  if (own.length === 0)
    for (const id of await lines(git, ["rev-list", `-${MAX_ENTRIES}`, "HEAD", "--not", "--remotes"])) made.add(id);

  const reached = new Set([head.id, ...merging]);
  for (const id of reached)
    if (made.has(id)) for (const parent of (await findCommit(backend, id))?.parents ?? []) reached.add(parent);
  const tips = [...reached].filter((id) => !made.has(id));
  const hasSwitched =
    recent.some(({ action }) => action.startsWith("checkout:")) &&
    !recent.some(({ action }) => /rebase/.test(action.split(":")[0] ?? ""));
  const hasLeft = hasSwitched && (await backend.mergeBase(start.id, [head.id])) !== start.id;
  const spans: Span[] = [];
  for (const [index, id] of tips.entries()) {
    const shared = hasLeft && index === 0 ? start.id : await backend.mergeBase(id, [start.id, ...tips.slice(0, index)]);
    const [from, to] = await Promise.all([findCommit(backend, shared ?? ""), findCommit(backend, id)]);
    if (to && from?.tree !== to.tree) spans.push({ from: from?.tree ?? backend.emptyTree, to: to.tree });
  }
  return spans;
}

/** The other parents of a merge that is not committed yet. An older one is in the worktree as `since` found it. */
function mergingSince(gitDirectory: string, since: Date): string[] {
  const file = path.join(gitDirectory, "MERGE_HEAD");
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  return stats?.isFile() && stats.mtime >= since ? (readTrimmed(file).match(/^[\da-f]{40,64}$/gm) ?? []) : [];
}

async function reflog(git: Git, of: string): Promise<{ id: string; time: number; action: string }[]> {
  const entries = await lines(git, [
    "log",
    "-g",
    `-${MAX_ENTRIES}`,
    "--no-show-signature",
    "--date=unix",
    "--format=%H %gd %gs",
    of,
    "--",
  ]);
  return entries.flatMap((line) => {
    const [, id, time, action = ""] = /^(\w+) \S*@\{(\d+)\} (.*)/.exec(line) ?? [];
    return id ? [{ id, time: Number(time), action }] : [];
  });
}

async function lines(git: Git, args: readonly string[]): Promise<string[]> {
  return ((await runGit(git, args, { accept: [0, 128] })).records[0] ?? "").split("\n").filter(Boolean);
}

/**
 * Lines for `update-index --index-info` that do to a tree what a span did, in the files where the tree is as the span
 * found them. `own` is how the tree differs from the span's start.
 */
export function cleanEdits(
  span: readonly TreeDifference[],
  own: readonly TreeDifference[],
  nullId: string,
): { edits: string[]; isWhole: boolean } {
  const [wanted, present] = [outcomesOf(span, nullId), outcomesOf(own, nullId)];
  const clean = [...wanted].filter(([path]) => !present.has(path));
  return {
    edits: clean.map(([path, entry]) => `${entry}\t${path}`).sort(),
    isWhole: [...wanted].every(([path, entry]) => (present.get(path) ?? entry) === entry),
  };
}

function outcomesOf(differences: readonly TreeDifference[], nullId: string): Map<string, string> {
  const removed = differences.flatMap(({ status, base }) =>
    base && status !== "copied" ? [[base.path, `0 ${nullId}`] as const] : [],
  );
  const written = differences.flatMap(({ head }) => (head ? [[head.path, `${head.mode} ${head.id}`] as const] : []));
  return new Map([...removed, ...written]);
}
