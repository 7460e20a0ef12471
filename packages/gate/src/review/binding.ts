import { isByProduct } from "@proofmark/checks";
import type { CriteriaManifest, ReadText } from "@proofmark/conformance";
import { CACHE_DIRECTORY, type FileSource, ProofmarkError, readText, sha256 } from "@proofmark/core";
import { type Change, type Comparison, pathOf, type Repository } from "@proofmark/diff-census";
import { ACCEPTED_DIRECTORY } from "../acceptances/format";
import { someOf } from "../format/not-measured";
import { changedText } from "../rules/changed-text";
import { REPORTS_DIRECTORY } from "../verification/subject";
import { COMMITTED_REVIEWS, MANIFEST_PLACES } from "./documents";

/** One change, with all that is needed to tie a manifest to it. */
export interface Subject {
  comparison: Comparison;
  /** Undefined in a bare repository. */
  root?: string | undefined;
  /** Undefined for a patch that is judged outside one. */
  repository?: Repository | undefined;
  patch?: Uint8Array | undefined;
  /** Set when the base is this session's baseline. */
  session?: string | undefined;
}

export const USUAL_PATCH = ".review-diff.txt";
const OWN_PATHS = [
  ACCEPTED_DIRECTORY,
  CACHE_DIRECTORY,
  COMMITTED_REVIEWS,
  REPORTS_DIRECTORY,
  ...MANIFEST_PLACES,
  USUAL_PATCH,
  "agent-state.json",
];
const MAY_BE_OUTPUT = /\.(json|md|txt)$/i;
/** A prompt, a review, a manifest or a report. An empty file is one that a shell has just opened for our output. */
const IS_OUTPUT = /^\s*$|"manifestSha256"\s*:\s*"[0-9a-f]{64}"|^\{\s*"schemaVersion": 1,[\s\S]*"notMeasured"/i;

/**
 * The change and the head's tree without what reviewing it leaves behind, so that writing a manifest or a review, or
 * accepting a finding, does not move the tree. `named` are more such files.
 */
export async function reviewedPart(
  { comparison: { change, head, worktree }, repository }: Subject,
  named: readonly string[] = [],
): Promise<{ change: Change; tree: string | null }> {
  const own = new Set([...OWN_PATHS, ...named]);
  for (const path of worktree?.untracked ?? []) {
    const text = MAY_BE_OUTPUT.test(path) ? await textIn(change.trees?.head, path) : undefined;
    if (isByProduct(path) || (text !== undefined && IS_OUTPUT.test(text))) own.add(path);
  }
  const isOwn = (path: string) => own.has(path) || own.has(path.split("/", 2).join("/"));
  return {
    change: { ...change, files: change.files.filter((file) => !isOwn(pathOf(file))) },
    tree: head.tree && repository ? await repository.treeWithout(head.tree, [...own]) : null,
  };
}

/** Any file of the head. Of a patch that does not hold a whole file, its added lines are read in their places. */
export function headReader(change: Change): ReadText {
  const changed = new Map(change.files.map((file) => [file.newPath, file]));
  return async (path) => {
    const file = changed.get(path);
    return file ? (await changedText(change, file, "head"))?.text : textIn(change.trees?.head, path);
  };
}

export async function digestOfText(read: ReadText, path: string): Promise<string | undefined> {
  const text = await read(path);
  return text === undefined ? undefined : sha256(text);
}

/** How the head differs from the one that a manifest was written for; undefined when it does not. */
export async function howMoved(
  manifest: CriteriaManifest,
  subject: Subject,
  named: readonly string[],
): Promise<string | undefined> {
  if (subject.patch && manifest.diffSha256)
    return sha256(subject.patch) === manifest.diffSha256 ? undefined : "this is another patch";
  const { tree } = await reviewedPart(subject, named);
  if (tree !== null && tree === manifest.head.tree) return undefined;

  const read = headReader(subject.comparison.change);
  const differing: string[] = [];
  for (const file of manifest.files)
    if ((await digestOfText(read, file.path)) !== file.sha256) differing.push(file.path);
  const hint = manifest.diffSha256 ? " (if its patch is not applied here, give it with --diff)" : "";
  if (differing.length > 0) return `${someOf(differing)} changed${hint}`;
  return tree === null || manifest.head.tree === null ? undefined : "a file that it does not list was added or changed";
}

async function textIn(source: FileSource | undefined, path: string): Promise<string | undefined> {
  try {
    return source && (await readText(source, path));
  } catch (error) {
    if (error instanceof ProofmarkError && error.code === "FILE_TOO_LARGE") return undefined;
    throw error;
  }
}
