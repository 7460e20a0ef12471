import { createFinding, type Finding, type NotMeasured, orderFindings } from "@proofmark/core";
import type { Change, ChangedFile } from "@proofmark/diff-census";
import { SIGNALS } from "./signals";
import type { Observation } from "./signals/signal";
import { Subjects } from "./subjects/subjects";
import { compareTests } from "./tests/delta";
import { fatesOf, type TestFate } from "./tests/rewrites";
import { foundByBuildTool } from "./tests/running";
import { readVersions } from "./versions";

export interface QualityDelta {
  /** What the change introduces, at default severities. */
  findings: Finding[];
  /** Debt that is on both sides, as the finding that it would be if it were new, and where it stood in the base. */
  standing: { finding: Finding; base: { path: string; line: number } }[];
  notMeasured: NotMeasured[];
  /** What became of each test that the changed files held. */
  testFates(): TestFate[];
  /** The changed files that `counts.files` leaves out. */
  unanalyzed: ChangedFile[];
  /** Files analysed, and tests in them. */
  counts: { files: number; tests: number };
}

export interface QualityOptions {
  /** Whether `standing` must cover a source file with this base text. Saying no can spare its parse. Default: yes. */
  wantsStanding?: (text: string) => boolean;
}

/** Did the change weaken its own checks? Reads the changed files, and runs nothing. */
export async function compareQuality(change: Change, options: QualityOptions = {}): Promise<QualityDelta> {
  const versions = await readVersions(change, options.wantsStanding ?? (() => true));
  const tests = compareTests(versions, await foundByBuildTool(change));
  const evidence = { change, versions, tests, subjects: new Subjects(change, tests.base) };

  let observations: Observation[] = [];
  for (const signal of SIGNALS) observations = observations.concat(await signal(evidence));

  return {
    findings: orderFindings(observations.filter(({ standing }) => !standing).map(createFinding)),
    standing: observations.flatMap(({ standing, ...input }) =>
      standing ? [{ finding: createFinding(input), base: standing }] : [],
    ),
    notMeasured: versions.notMeasured,
    testFates: () => fatesOf(tests),
    unanalyzed: change.files.filter((file) => !versions.judged.has(file)),
    counts: {
      files: versions.judged.size,
      tests: tests.head.ofKind("test").length + tests.gone.length,
    },
  };
}
