import { counted, printable, shorten } from "@proofmark/core";
import type { Report } from "../report";
import { someOf } from "./not-measured";

/** Below this, a function's growth is not worth a reader's glance. */
const NOTABLE_COMPLEXITY = 10;

/** The report's measures, in a line or two. */
export function sizeLines({ metrics, dependencies, analyzers }: Report): string[] {
  const { sourceNloc: nloc, complexity = [] } = metrics;
  const [grown] = complexity
    .filter(({ before, after }) => (after ?? 0) > Math.max(before ?? 0, NOTABLE_COMPLEXITY))
    .sort((a, b) => (b.after ?? 0) - (a.after ?? 0));
  const { lizard, jscpd } = analyzers;
  const size = [
    nloc &&
      nloc.before + nloc.after > 0 &&
      `${nloc.before} → ${counted(nloc.after, "line")} of code in the touched files`,
    grown && `complexity of ${shorten(grown.name, 60)} ${grown.before ?? 0} → ${grown.after}`,
    lizard?.status === "measured" &&
      `highest complexity by lizard ${lizard.before.maxComplexity} → ${lizard.after.maxComplexity}`,
    jscpd?.status === "measured" &&
      `duplicated lines by jscpd ${jscpd.before.duplicatedLines} → ${jscpd.after.duplicatedLines}`,
    ...Object.entries(analyzers).map(
      ([name, result]) => result?.status === "error" && `${name} failed: ${result.reason}`,
    ),
  ].filter(Boolean);
  const packages = (["added", "removed", "updated"] as const).flatMap((what) => {
    const names = [...new Set(dependencies[what]?.map(({ name }) => name))];
    return names.length > 0 ? `${what} ${someOf(names)}` : [];
  });
  return [
    ...(size.length > 0 ? [printable(`Size: ${size.join("; ")}.`)] : []),
    ...(packages.length > 0 ? [`Dependencies: ${packages.join("; ")}.`] : []),
  ];
}
