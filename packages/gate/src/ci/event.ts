import { ProofmarkError, printable, shorten } from "@proofmark/core";

/** What a CI job was started for. Commits are full ids, and branches are names without `refs/heads/`. */
export type ForgeEvent = RequestEvent | QueueEvent | PushEvent | RunEvent;

interface Common {
  /** As a phrase, such as "the pull request". */
  title: string;
  /** The commit to judge. */
  head?: string | undefined;
}

/** A pull or merge request. `head` is its author's last commit. */
export interface RequestEvent extends Common {
  kind: "request";
  branch: string | undefined;
  /** A fork's branch of the target's name may be what `origin` holds, and its author decides what is in it. */
  isFork: boolean;
  /** The target's tip when the event was sent. */
  tip?: string | undefined;
  /** Where the request left the target. */
  forkPoint?: string | undefined;
  /** The forge's trial merge. */
  merge?: string | undefined;
  /** The job checks out the target unless it is told otherwise. */
  startsOnTarget?: boolean;
}

/** A commit that the forge built on top of `onto`, for the branch to move to. */
export interface QueueEvent extends Common {
  kind: "queue";
  branch: string | undefined;
  isFork: boolean;
  onto: string | undefined;
  /** If it is a merge, the forge made it, and so its first parent is the base. */
  isOwnMerge: boolean;
}

export interface PushEvent extends Common {
  kind: "push";
  /** Undefined for a tag. */
  branch: string | undefined;
  defaultBranch: string | undefined;
  /** Undefined when the push made the branch. */
  before: string | undefined;
  /** The first of the pushed commits, where the forge lists them all. */
  oldest?: string | undefined;
}

/** Started by hand, by the clock, or by anything else that names no change. */
export interface RunEvent extends Common {
  kind: "run";
  defaultBranch: string | undefined;
}

export interface Forge {
  name: string;
  workspace: string | undefined;
  /** The commit that the job is for, as the environment gives it. */
  commit: string | undefined;
  /** How to get the whole history. */
  deepen: string;
  /** Throws when a value is not of its kind. */
  event(): ForgeEvent;
}

export const OBJECT_ID = /^([0-9a-f]{40}|[0-9a-f]{64})$/;
/** What git forbids in a ref's name, which covers all that would make it a revision expression. */
const NOT_A_NAME = /[^!-~\u0080-\uffff]|[~^:?*[\\]|\.\.|@\{|\/\/|^\/|[/.]$|(^|\/)\.|\.lock(\/|$)/;

/** Undefined for no value, and for the zeros that stand for no commit. */
export function commitId(value: unknown, where: string): string | undefined {
  if (isAbsent(value)) return undefined;
  if (typeof value !== "string" || !OBJECT_ID.test(value)) throw invalid(value, where, "a commit's full id");
  return /^0+$/.test(value) ? undefined : value;
}

export function branchName(value: unknown, where: string): string | undefined {
  if (isAbsent(value)) return undefined;
  if (typeof value !== "string" || NOT_A_NAME.test(value)) throw invalid(value, where, "a branch's name");
  return value;
}

export function unusableEvent(message: string): ProofmarkError {
  return new ProofmarkError("CI_EVENT_INVALID", message, {
    help: "Leave the forge's variables as it sets them, or name the change with `--base REF --head REF`.",
  });
}

function isAbsent(value: unknown): boolean {
  return value === undefined || value === null || value === "";
}

function invalid(value: unknown, where: string, kind: string): ProofmarkError {
  const given = typeof value === "object" ? "a list or an object" : printable(shorten(JSON.stringify(value), 80));
  return unusableEvent(`${where} is ${given}, which is not ${kind}.`);
}
