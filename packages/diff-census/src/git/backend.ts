import type { NotMeasured } from "@proofmark/core";
import type { FileStatus } from "../change";
import type { Span, WorktreeState } from "../comparison";
import type { Probe } from "./probe";
import type { Survey } from "./survey";

export interface GitObject {
  id: string;
  type: string;
  size: number;
  /** Only the start, for a blob past `MAX_FILE_BYTES`. */
  bytes: Buffer;
}

export interface TreeEntry {
  mode: string;
  id: string;
}

export interface TreeDifference {
  status: FileStatus;
  base?: TreeEntry & { path: string };
  head?: TreeEntry & { path: string };
  /** Undefined when git took the file for binary. */
  counts?: { added: number; deleted: number };
}

export interface Captured {
  tree: string;
  notMeasured: NotMeasured[];
  /** Untracked paths that an ignore rule hides and that look like work, each with that rule. */
  ignored: { path: string; file: string; pattern: string }[];
  worktree?: WorktreeState;
  probe?: Probe;
}

/** What the git binary and isomorphic-git each provide. */
export interface Backend {
  root: string;
  bare: boolean;
  gitDirectory: string;
  emptyTree: string;
  shallow: boolean;
  /** Whether objects were left on the remote on purpose. */
  partial: boolean;
  remotes: readonly string[];
  /** By id or by revision. Undefined when there is no such object here. */
  read(name: string): Promise<GitObject | undefined>;
  /** With several heads, the merge base with a merge of them all. */
  mergeBase(target: string, heads: readonly string[]): Promise<string | undefined>;
  /** Undefined when the backend cannot do it, and the trees must be walked. */
  diffTrees(base: string, head: string): Promise<TreeDifference[] | undefined>;
  /** Every file that may hold one of the literals. Undefined when the backend cannot narrow them down. */
  search(tree: string, literals: readonly string[]): Promise<string[] | undefined>;
  capture(of: "worktree" | "index", keptIndex?: string, known?: Survey): Promise<Captured>;
  arrivals(commit: string, since: Date): Promise<Span[]>;
  absorb(tree: string, span: Span): Promise<{ tree: string; isWhole: boolean }>;
  hooksDirectory(): Promise<string>;
  retain(tree: string, store: string): Promise<void>;
  borrow(store: string): void;
  checkout(tree: string, directory: string, paths?: readonly string[]): Promise<void>;
  ignoreRule(path: string): Promise<string | undefined>;
  close(): Promise<void>;
}

export const EMPTY_TREES = {
  sha1: "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
  sha256: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
} as const;
