import type { FileRole, FileSource, LanguageId, NotMeasured } from "@proofmark/core";
import type { Change } from "./change";

export interface CompareRequest {
  /** The target. The base is its merge base with the head. */
  base?: string;
  head?: string;
  staged?: boolean;
  patch?: Uint8Array;
}

export interface ComparisonBase {
  source: "merge-base" | "head" | "empty" | "patch";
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
}

export interface Snapshot {
  tree: string;
  source: FileSource;
  notMeasured: NotMeasured[];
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
  /** A directory that keeps the objects of snapshots past `close`. Default: a temporary one. */
  objectStore?: string;
}

export interface Repository {
  /** The top of the worktree, or the git directory when there is no worktree. */
  root: string;
  bare: boolean;
  compare(request: CompareRequest): Promise<Comparison>;
  /** The change between two tree ids, such as those of two snapshots. */
  compareTrees(base: string, head: string): Promise<Change>;
  snapshot(of: "worktree" | "index" | { ref: string }): Promise<Snapshot>;
  /** Copies all that a snapshot borrows from the repository into `objectStore`, out of reach of `git gc`. */
  retain(tree: string): Promise<void>;
  /** A commit and its first parents, newest first. */
  history(ref: string): AsyncIterable<PastCommit>;
  /** Regular files, streamed. */
  listFiles(tree: string): AsyncIterable<ListedFile>;
  /** Text files that hold any of the literals, in any case. A file that cannot be read in full may be among them. */
  filesContaining(tree: string, literals: readonly string[]): Promise<string[]>;
  /** Ends git processes and removes temporary files. Nothing can be read afterwards. */
  close(): Promise<void>;
}
