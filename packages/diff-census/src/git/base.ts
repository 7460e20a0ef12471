import fs from "node:fs/promises";
import path from "node:path";
import { ProofmarkError } from "@proofmark/core";
import type { CommitGraph, CompareRequest, ComparisonBase, SettledBase } from "../comparison";
import type { Backend } from "./backend";
import { type Commit, defaultBranch, findCommit, quoted, requireCommit, shallowClone, type Target } from "./revisions";

export interface ChosenBase {
  base: ComparisonBase & { tree: string };
  /** The tip from which policy is read. */
  target: Commit | undefined;
}

/** `heads` is the head's commit and whatever is being merged into it; empty before the first commit. */
export async function chooseBase(backend: Backend, request: CompareRequest, heads: Commit[]): Promise<ChosenBase> {
  const { base: ref, settled } = request;
  if (settled) return settledBase(backend, settled);
  if (ref === backend.emptyTree) return emptyBase(backend, "the empty tree was given as the base");
  const target = ref === undefined ? await defaultBranch(backend) : { ref, commit: await requireCommit(backend, ref) };
  const shared = target && (await mergeBase(backend, target.commit, heads));
  if (target && shared) return mergeBaseWith(target, shared, ref === undefined);

  if (backend.shallow) {
    const cause = target ? `its merge base with ${quoted(target.ref)}` : "its default branch";
    throw shallowClone(backend, `${cause} was not fetched`);
  }
  if (ref !== undefined) {
    throw new ProofmarkError("NO_MERGE_BASE", `The head shares no history with ${quoted(ref)}.`, {
      help: "Give `--base` the branch that this change will be merged into.",
    });
  }
  return baseAtHead(backend, heads, target ? `it shares no history with ${target.ref}` : "no default branch was found");
}

/** The commits that the worktree and the index descend from. In an unfinished merge, those being merged count too. */
export async function checkedOutCommits(backend: Backend): Promise<Commit[]> {
  const merging = await fs.readFile(path.join(backend.gitDirectory, "MERGE_HEAD"), "utf8").catch(() => "");
  const commits = await Promise.all(["HEAD", ...merging.split("\n")].map((ref) => findCommit(backend, ref)));
  return commits.filter((commit) => commit !== undefined);
}

/** Whether a shallow clone's history stops at this commit. */
export async function isCutOff(backend: Backend, commit: Commit): Promise<boolean> {
  const [parent] = commit.parents;
  return backend.shallow && parent !== undefined && !(await findCommit(backend, parent));
}

export function commitGraph(backend: Backend): CommitGraph {
  return {
    shallow: backend.shallow,
    find: (ref) => findCommit(backend, ref),
    mergeBase: (one, other) => mergeBase(backend, one, [other]),
    defaultBranch: () => defaultBranch(backend),
  };
}

async function settledBase(backend: Backend, { commit, target, ref, reason }: SettledBase): Promise<ChosenBase> {
  const { id, tree } = await requireCommit(backend, commit);
  return {
    base: { source: "merge-base", tree, commit: id, ref: ref ?? id, reason },
    target: await requireCommit(backend, target),
  };
}

async function mergeBase(backend: Backend, target: Commit, heads: Commit[]): Promise<Commit | undefined> {
  if (heads.length === 0) return undefined;
  if (heads.some(({ id, parents }) => id === target.id || parents.includes(target.id))) return target;
  const id = await backend.mergeBase(
    target.id,
    heads.map((head) => head.id),
  );
  return id === undefined ? undefined : findCommit(backend, id);
}

function mergeBaseWith(target: Target, shared: Commit, isDefault: boolean): ChosenBase {
  const reason = `the merge base with ${target.ref}${isDefault ? ", the default branch" : ""}`;
  return {
    base: { source: "merge-base", tree: shared.tree, commit: shared.id, ref: target.ref, reason },
    target: target.commit,
  };
}

async function baseAtHead(backend: Backend, heads: Commit[], why: string): Promise<ChosenBase> {
  const current = await findCommit(backend, "HEAD");
  const shared = current && (await mergeBase(backend, current, heads));
  if (!shared) return emptyBase(backend, heads.length === 0 ? "there is no commit yet" : "it shares no history");
  if (shared.id !== current.id) return mergeBaseWith({ ref: "HEAD", commit: current }, shared, false);
  const reason = `HEAD, because ${why}`;
  return { base: { source: "head", tree: current.tree, commit: current.id, ref: "HEAD", reason }, target: current };
}

function emptyBase(backend: Backend, why: string): ChosenBase {
  return { base: { source: "empty", tree: backend.emptyTree, reason: `nothing, because ${why}` }, target: undefined };
}
