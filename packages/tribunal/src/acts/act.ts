export const ACT_KINDS = [
  "credential",
  "push",
  "force-push",
  "commit",
  "merge",
  "branch-delete",
  "branch-force-delete",
  "pr-merge",
  "pr-approve",
  "hook-bypass",
  "package-manager",
  "command",
  "path",
  "personal-data",
  "no-spec",
  "filler",
  "shortcut",
  "use",
] as const;
export type ActKind = (typeof ACT_KINDS)[number];

export type PathAccess = "write" | "delete" | "read" | "commit";

/** Stands for the branches that a project protects, where a text does not name them. */
export const PROTECTED = "(protected)";

/** Something that a command would do, or that a draft recommends. Whether it is forbidden is for a rule to say. */
export interface Act {
  kind: ActKind;
  /** The words that show it. */
  match: string;
  /** Undefined when it is not known. */
  branch?: string | undefined;
  /** A package manager, a path, a kind of shortcut, a thing that is used, or a secret. */
  name?: string | undefined;
  /** A command, with its program first. */
  words?: readonly string[];
  /** The settings and wrappers before that program. */
  prefix?: readonly string[];
  access?: PathAccess;
  /** A rebase is no commit or merge in itself, so only a rule that guards its branch is about it. */
  isRebase?: boolean;
  /** A force-push that refuses to overwrite what it has not seen. */
  withLease?: boolean;
  /** A secret that goes only into a file that git ignores. */
  isPrivate?: boolean;
  /** The detector is not sure, so this can be no more than a possible violation. */
  isDoubtful?: boolean;
}

/** What a checkout's files say, for working out where a push goes. */
export interface GitView {
  branch: string | undefined;
  /** By lower-case section and key, such as `push.default` or `branch.Fix.merge`. */
  config: Readonly<Record<string, string>>;
}

/** What the detectors must know about the place where a command would run. Paths count from the repository's root. */
export interface Surroundings {
  /** Where the command starts. */
  directory: string;
  /** Undefined for a folder of another repository, which these rules do not govern. */
  gitAt(directory: string): GitView | undefined;
  /** A path as a shell would read it from `directory`; it starts with `../` when it lies outside. */
  resolve(directory: string, path: string): string;
  isIgnored(path: string): Promise<boolean>;
  /** Undefined when there is no such text file. */
  read(path: string): Promise<string | undefined>;
  /** The texts of the Markdown files in a folder. */
  documentsIn(folder: string): Promise<string[]>;
}
