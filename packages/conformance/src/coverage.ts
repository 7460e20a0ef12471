import { compareText, counted, createFinding, type Finding, groupBy } from "@proofmark/core";
import type { CoverageGap, ScopedFile, Selection } from "@proofmark/registry-discovery";

/** One blocking finding for each gap, at its first file. For `blockOnCoverageGap`. */
export function coverageGapFindings(gaps: readonly CoverageGap[]): Finding[] {
  return gaps.flatMap(({ language, paths, reason }) =>
    paths.slice(0, 1).map((path) =>
      createFinding({
        kind: "coverage-gap",
        severity: "blocking",
        path,
        line: 1,
        message: `no rule covers ${counted(paths.length, `changed ${language} file`)}: ${reason}`,
        help: "have the policy's owners first merge a registry whose scope covers them, or turn `blockOnCoverageGap` off",
        subject: language,
      }),
    ),
  );
}

/** A review with no rules finds nothing, so an empty selection is a gap even when no code changed. */
export function visibleGaps({ selected, coverageGaps }: Selection, files: readonly ScopedFile[]): CoverageGap[] {
  if (selected.length > 0 || coverageGaps.length > 0) return coverageGaps;
  const reason = "no rule was selected for this change";
  if (files.length === 0) return [{ language: "unknown", paths: [], reason }];
  return [...groupBy(files, ({ language }) => language)]
    .map(([language, group]) => ({ language, paths: group.map(({ path }) => path), reason }))
    .sort((a, b) => compareText(a.language, b.language));
}
