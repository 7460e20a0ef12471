import type { Finding, NotMeasured } from "@proofmark/core";
import type { Change, ChangedFile, Side } from "@proofmark/diff-census";
import {
  type CitationFault,
  citationFindings,
  documentMatcher,
  isDocument,
  newFaults,
  plainPath,
} from "@proofmark/verification";
import type { Policies } from "../policy/choose";
import { changedText } from "../rules/changed-text";
import { UNMATCHED } from "./citation-documents";
import { type CitationSettings, exists, faultsOf, readDocument } from "./citation-reading";

interface Judged {
  findings: Finding[];
  notMeasured: NotMeasured[];
  documents: number;
}

/** Findings about the links that a change adds to documents under citation discipline. */
export async function judgeNewCitations(change: Change, policies: Policies, today: string): Promise<Judged> {
  const changed = change.files.filter(({ oldPath, newPath }) => isDocument(newPath ?? "") || isDocument(oldPath ?? ""));
  if (changed.length === 0 || !policies.target.verification.citation_discipline.enabled) {
    return { findings: [], notMeasured: [], documents: 0 };
  }
  const { settings, covers } = disciplineInForce(policies);
  const notMeasured = await missingPaths(change, settings.paths);

  let documents = 0;
  const faultsOn = async (file: ChangedFile, side: Side): Promise<CitationFault[]> => {
    const path = side === "head" ? file.newPath : file.oldPath;
    if (path === null || (side === "head" && !covers(path))) return [];
    const content = await changedText(change, file, side);
    const document = await readDocument(path, async () => content?.text, settings);
    const faults = await faultsOf(document, settings, today, side === "head" ? change.trees?.head : undefined);
    if (side === "base") return faults;
    notMeasured.push(...document.notMeasured);
    if (document.wasRead) documents++;
    if (content?.partial === undefined || !document.wasRead) return faults;
    // The lines around them may hold a fence, an escape, a date or a partner.
    notMeasured.push({ what: path, reason: `its citations cannot block: ${content.partial}` });
    return faults.flatMap((fault) => (fault.kind === "citation-secondary" ? { ...fault, severity: "important" } : []));
  };
  const sides = [];
  for (const file of changed.filter(({ oldPath, newPath }) => covers(newPath ?? "") || covers(oldPath ?? ""))) {
    sides.push({ base: await faultsOn(file, "base"), head: await faultsOn(file, "head") });
  }
  return { findings: citationFindings(newFaults(sides), settings.escape_comment_pattern), notMeasured, documents };
}

/** The target's settings. A change that brings the first config file can only add documents and secondary sources. */
function disciplineInForce({ target, head }: Policies): { settings: CitationSettings; covers(path: string): boolean } {
  const [settings, proposed] = [target.verification.citation_discipline, head.verification.citation_discipline];
  const covered = documentMatcher(settings.paths);
  if (target.verificationFile || !head.verificationFile || !proposed.enabled) return { settings, covers: covered };
  const added = documentMatcher(proposed.paths);
  return {
    settings: { ...settings, paths: proposed.paths, sources: { primary: [], secondary: proposed.sources.secondary } },
    covers: (path) => covered(path) || added(path),
  };
}

/** Only paths that are no globs: those would take a listing of the whole tree. */
async function missingPaths({ trees }: Change, paths: readonly string[]): Promise<NotMeasured[]> {
  const missing: NotMeasured[] = [];
  for (const what of paths.filter((path) => !/[*?![{(]/.test(path))) {
    if (trees && !(await exists(trees.head, plainPath(what)))) missing.push({ what, reason: UNMATCHED });
  }
  return missing;
}
