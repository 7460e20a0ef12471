import type { NotMeasured } from "@proofmark/core";

export const GUIDE_KINDS = ["agents", "claude", "copilot", "cursor", "gemini", "import"] as const;

/** A file of instructions for coding agents that applies to a changed file. */
export interface ModuleGuide {
  /** Its real path: a link and its target are one guide. */
  path: string;
  kind: (typeof GUIDE_KINDS)[number];
  sha256: string;
  /** The changed files that it applies to, sorted. */
  paths: string[];
  /** From its frontmatter, where it limits itself to some files. */
  globs?: string[];
  /** The guide that first named it with `@path`. */
  importedBy?: string;
}

export interface ModuleGuides {
  /** Sorted by path. */
  guides: ModuleGuide[];
  notMeasured: NotMeasured[];
}
