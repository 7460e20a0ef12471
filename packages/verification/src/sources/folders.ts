const NAMES = [
  "adr",
  "adrs",
  "ADR",
  "ADRs",
  "architecture-decisions",
  "architecture-decision-records",
  "decision-records",
];
/** `decisions` alone could be anything, so it counts only under these. */
const PARENTS = ["doc", "docs", "documentation", "architecture"];

/** Where ADRs usually are, as globs of folders for `globMatcher`. Each matches at the root and at any depth. */
export const ADR_FOLDERS: readonly string[] = [...NAMES, ...PARENTS.map((parent) => `${parent}/decisions`)].map(
  (folder) => `**/${folder}/`,
);
