import { groupBy } from "@proofmark/core";
import { pathOf } from "@proofmark/diff-census";
import type { QualityDelta } from "@proofmark/quality-delta";
import type { Report } from "./report";

/** Accounts once for each changed file that was not searched for signals. */
export function countOtherFiles({ unanalyzed, notMeasured }: QualityDelta): Report["counts"]["otherFiles"] {
  const listed = new Set(notMeasured.map(({ what }) => what));
  const groups = groupBy(unanalyzed, (file) => (listed.has(pathOf(file)) ? "notMeasured" : file.role));
  return Object.fromEntries([...groups].map(([name, { length }]) => [name, length]));
}
