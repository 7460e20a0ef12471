import type { FileRole, FileSource, LanguageId, NotMeasured } from "@proofmark/core";
import type { Change } from "./change";
import type { Probe } from "./git/probe";
import type { Commit, Target } from "./git/revisions";
import type { Survey } from "./git/survey";

export interface CompareRequest {
  /** The target. The base is its merge base with the head. */
  base?: string;
  /** A base that the caller has settled on, in place of a merge base. */
  settled?: SettledBase;
  /** A snapshot to compare the worktree with, in place of any commit. `worktree` spares taking another of that. */
  baseline?: { tree: string; reason: string; worktree?: Snapshot | undefined };
  head?: string;
  staged?: boolean;
  patch?: Uint8Array;
}

export interface SettledBase {
  commit: string;
  /** The commit from which policy is read. */
  target: string;
  ref?: string | undefined;
  reason: string;
}

/** Questions about the commits that are here. Nothing is fetched. */
export interface CommitGraph {
  shallow: boolean;
  /** Its parents are named even where a shallow clone lacks them. */
  find(ref: string): Promise<Commit | undefined>;
  mergeBase(one: Commit, other: Commit): Promise<Commit | undefined>;
  defaultBranch(): Promise<Target | undefined>;
}

export interface ComparisonBase {
  source: "baseline" | "merge-base" | "head" | "empty" | "patch";
  tree: string | null;
  commit?: string;
  ref?: string;
  /** Why this base was chosen, as a phrase for the report. */
  reason: string;
}

export interface ComparisonHead {
  source: "worktree" | "index" | "commit" | "patch";
  tree: string | null;
  commit?: string;
  ref?: string;
}

export interface Comparison {
  change: Change;
  base: ComparisonBase;
  head: ComparisonHead;
  /** The tip of the target, from which policy is read. Undefined when there is no commit. */
  target: FileSource | undefined;
  /** Set when the head is the worktree. */
  worktree?: WorktreeState | undefined;
  /** Untracked files and folders beside a checked-out head. They do not keep its commands from running. */
  leftovers?: readonly string[] | undefined;
}

/** What was on disk beside a snapshot of the worktree. */
export interface WorktreeState {
  untracked: string[];
  /** Folders end with a slash, and stand for all that is in them. */
  ignored: string[];
  submodules: string[];
  /** False when the snapshot had to leave something out, such as a dirty submodule. */
  complete: boolean;
}

export interface Snapshot {
  tree: string;
  /** The commit that it is, or that was checked out. */
  commit?: string | undefined;
  source: FileSource;
  notMeasured: NotMeasured[];
  worktree?: WorktreeState | undefined;
  /** Set when its index was kept. */
  probe?: Probe | undefined;
}

/** What somebody did between two trees. */
export interface Span {
  from: string;
  to: string;
}

export interface PastCommit {
  id: string;
  /** What to compare it with: its first parent, or the empty tree. Undefined where a shallow clone stops. */
  base: string | undefined;
  /** When it was committed. */
  time: Date;
  subject: string;
}

export interface ListedFile {
  path: string;
  id: string;
  /** Judged by the path alone. */
  language: LanguageId;
  role: FileRole;
}

export interface RepositoryOptions {
  /** Default: this process's environment. */
  env?: Readonly<Record<string, string | undefined>>;
}

export interface Repository {
  /** The top of the worktree, or the git directory when there is no worktree. */
  root: string;
  bare: boolean;
  /** Each linked worktree has its own. */
  gitDirectory: string;
  commits: CommitGraph;
  /** The id of the tree with no files. As a `base`, it makes every file new. */
  emptyTree: string;
  compare(request: CompareRequest): Promise<Comparison>;
  /** The change between two tree ids, such as those of two snapshots. */
  compareTrees(base: string, head: string): Promise<Change>;
  /** With `keptIndex`, a file to write, it comes with a probe for `probeWorktree`. `known` is what that just saw. */
  snapshot(of: "worktree" | "index" | { ref: string }, keptIndex?: string, known?: Survey): Promise<Snapshot>;
  /** What pulls, merges, rebases and switches brought in since HEAD was `commit`. Commits made here are left out. */
  arrivals(commit: string, since: Date): Promise<Span[]>;
  /** A tree with a span's edits in it. Files that both changed stay as they are, and `isWhole` is then false. */
  absorb(tree: string, span: Span): Promise<{ tree: string; isWhole: boolean }>;
  /** Where git looks for its own hooks, by `core.hooksPath` or by default. */
  hooksDirectory(): Promise<string>;
  /** Keeps a snapshot in the folder `store`, past `close` and out of reach of `git gc`. */
  retain(tree: string, store: string): Promise<void>;
  /** Makes the snapshots in a store readable. The store is not written to. */
  borrow(store: string): void;
  /** Any tree, as files. Reading it throws `OBJECT_MISSING` when it is not here. */
  source(tree: string): FileSource;
  /** The id that a tree would have without these files and folders. */
  treeWithout(tree: string, paths: readonly string[]): Promise<string>;
  /** Writes a tree's files, or only `paths`, into a folder that exists. No filter or hook runs. */
  checkout(tree: string, directory: string, paths?: readonly string[]): Promise<void>;
  /** The rule that would make git ignore a new file, with its place. */
  ignoreRule(path: string): Promise<string | undefined>;
  /** A commit and its first parents, newest first. */
  history(ref: string): AsyncIterable<PastCommit>;
  /** Regular files, streamed. */
  listFiles(tree: string): AsyncIterable<ListedFile>;
  /** Text files that hold any of the literals, in any case. A file that cannot be read in full may be among them. */
  filesContaining(tree: string, literals: readonly string[]): Promise<string[]>;
  /** Ends git processes and removes temporary files. Nothing can be read afterwards. */
  close(): Promise<void>;
}
