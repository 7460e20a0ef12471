import type { FileSource } from "@proofmark/core";

export interface CheckEvidence {
  id: string;
  command: string;
  hasTests: boolean;
  status: "passed" | "failed" | "not-run";
  detail?: string;
}

export interface ClaimWorkspace {
  /** The worktree on disk, ignored files included. */
  source: FileSource;
  /** Every file that git does not ignore. Costly, so called only after a miss. */
  files(): Promise<readonly string[]>;
  /** The files that hold any of the literals, in any case. Costly, so called at most once. */
  filesContaining(literals: readonly string[]): Promise<string[]>;
  /** On the PATH or in node_modules/.bin. */
  hasProgram(name: string): boolean;
  /** The project's configured checks on this very tree. Called only for a status claim. */
  evidence(): Promise<CheckEvidence[]>;
}
