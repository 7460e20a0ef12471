import type { Change, Side } from "@proofmark/diff-census";

export interface ConfigText {
  path: string;
  side: Side;
  text: string;
}

/** A changed file. A side is missing when the file was added or deleted, or was renamed from or to another kind. */
export interface ConfigFile {
  before: ConfigText | undefined;
  after: ConfigText | undefined;
}

/** One way in which a check now lets more through. */
export interface Weakening {
  file: ConfigText;
  line: number;
  /** Names the setting or the step. With `value`, it makes the finding's id. */
  setting: string;
  value: string;
  message: string;
  /** Only when a test, type or lint check can no longer fail, existing tests are deselected, or a coverage floor or strict mode drops. */
  blocks: boolean;
}

export interface ConfigContext {
  change: Change;
  /** Any file of either tree, changed or not. Undefined when it is missing, or when there is no tree. */
  read(path: string, side: Side): Promise<ConfigText | undefined>;
  /**
   * Up to `limit` files (3 by default) under `directory` that pass the test and were there before the change as well as after it.
   * Undefined when that cannot be told: there is no tree, or it is too large to search.
   */
  existing(directory: string, test: (path: string) => boolean, limit?: number): Promise<string[] | undefined>;
  notMeasured(what: string, reason: string): void;
}

/** Knows one tool's configuration. It parses, and never runs anything. */
export interface ConfigReader {
  reads(path: string): boolean;
  /** Gets all its changed files at once, so that what moves from one to another is no loss. */
  compare(files: readonly ConfigFile[], context: ConfigContext): Promise<Weakening[]>;
}
