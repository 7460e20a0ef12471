export { changeBetween } from "./census/in-memory";
export {
  type Change,
  type ChangedFile,
  type ChangedLine,
  FILE_STATUSES,
  type FileContent,
  type FileStatus,
  pathOf,
  type Side,
} from "./change";
export { languageOf } from "./classify/language";
export { type RoleHints, roleOf } from "./classify/role";
export type {
  CommitGraph,
  CompareRequest,
  Comparison,
  ListedFile,
  PastCommit,
  Repository,
  RepositoryOptions,
  Snapshot,
  Span,
  WorktreeState,
} from "./comparison";
export { type Checkout, commonDirectory, findCheckout } from "./git/discover";
export { type CheckoutFacts, readCheckout } from "./git/files";
export { type Probe, type Probed, probeWorktree } from "./git/probe";
export { openRepository } from "./git/repository";
export type { Commit } from "./git/revisions";
export type { Survey } from "./git/survey";
export { comparePatch } from "./patch/compare";
export type { FilePatch, Hunk, HunkLine } from "./patch/file-patch";
export { parsePatch } from "./patch/parse";
