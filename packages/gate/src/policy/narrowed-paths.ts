import { type FileSource, shorten } from "@proofmark/core";
import { ADR_FOLDERS, documentMatcher, type VerificationConfig } from "@proofmark/verification";
import type { ConfigEdit } from "./edit";

const NEVER_ENTERED = [".git", "node_modules"];

/** A first path replaces the usual folders. Whether that loses anything depends on what the repository has in them. */
export async function narrowedPaths(
  before: VerificationConfig,
  after: VerificationConfig,
  tree: FileSource,
): Promise<ConfigEdit[]> {
  const edits: ConfigEdit[] = [];
  for (const section of ["design", "citation_discipline"] as const) {
    const [old, now] = [before[section], after[section]];
    if (!old.enabled || !now.enabled || namesPlace(old.paths) || !namesPlace(now.paths)) continue;
    const wasCovered = documentMatcher([...(section === "design" ? ADR_FOLDERS : []), ...old.paths]);
    const isCovered = documentMatcher(now.paths);
    const lost = await firstFile(tree, "", (path) => wasCovered(path) && !isCovered(path));
    if (lost === undefined) continue;
    const subject = `${section}.paths`;
    const description = `${subject} replaces the usual folders, and leaves out ${shorten(lost, 200)}`;
    edits.push({ at: [section, "paths"], subject, value: now.paths, description, loosens: true });
  }
  return edits;
}

function namesPlace(paths: readonly string[]): boolean {
  return paths.some((path) => !path.startsWith("!"));
}

async function firstFile(
  tree: FileSource,
  folder: string,
  matches: (path: string) => boolean,
): Promise<string | undefined> {
  for (const { name, kind } of (await tree.list(folder)) ?? []) {
    const path = folder === "" ? name : `${folder}/${name}`;
    if (kind === "file" && matches(path)) return path;
    const found =
      kind === "directory" && !NEVER_ENTERED.includes(name) ? await firstFile(tree, path, matches) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}
