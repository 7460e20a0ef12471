export { type CitedDocument, readCitations, unreadDocument } from "./document";
export { type CitationFault, citationFaults, filesAtBranches } from "./faults";
export { citationFindings, newFaults } from "./findings";
export { checkLiveness } from "./liveness";
export type { ProbeOptions } from "./probe";
export { documentMatcher, isDocument, isMarkdown, plainPath, SPEC_FOLDERS } from "./scope";
