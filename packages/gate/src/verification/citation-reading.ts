import { type FileSource, ProofmarkError } from "@proofmark/core";
import {
  type CitationFault,
  type CitedDocument,
  citationFaults,
  filesAtBranches,
  isMarkdown,
  readCitations,
  unreadDocument,
  type VerificationConfig,
} from "@proofmark/verification";

export type CitationSettings = VerificationConfig["citation_discipline"];

/** `read` gives undefined for what is not text. */
export async function readDocument(
  path: string,
  read: () => Promise<string | undefined>,
  settings: CitationSettings,
): Promise<CitedDocument> {
  if (!isMarkdown(path)) return unreadDocument(path, "citations are read only in Markdown");
  try {
    const text = await read();
    if (text === undefined) return unreadDocument(path, "not a text file, so its citations were not read");
    return await readCitations(path, text, settings.escape_comment_pattern);
  } catch (error) {
    if (!(error instanceof ProofmarkError && error.code === "FILE_TOO_LARGE")) throw error;
    return unreadDocument(path, "too large, so its citations were not read");
  }
}

/** `tree` is the project's, where it is at hand. */
export async function faultsOf(
  document: CitedDocument,
  { sources }: CitationSettings,
  today: string,
  tree?: FileSource,
): Promise<CitationFault[]> {
  const ownFiles = new Set<string>();
  for (const path of new Set(filesAtBranches(document))) if (tree && (await exists(tree, path))) ownFiles.add(path);
  return citationFaults(document, { sources, today, ownFiles });
}

export async function exists(tree: FileSource, path: string): Promise<boolean> {
  const slash = path.lastIndexOf("/");
  const entries = await tree.list(path.slice(0, Math.max(0, slash)));
  return path === "" || (entries?.some(({ name }) => name === path.slice(slash + 1)) ?? false);
}
