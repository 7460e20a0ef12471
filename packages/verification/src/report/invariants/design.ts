import type { VerificationConfig } from "../../config";
import { checkGates, citedLinks } from "../adr/gates";
import type { AdrSections } from "../adr/sections";
import { problem, type ReportProblem } from "../problem";
import { criticSourceProblems, criticsLinks, newSourceProblems } from "./critic-sources";
import type { Review } from "./review";

/** The counter-proposal's gates, and the Critic's sources, which are in the ADR as well as in the report. */
export function designProblems(
  review: Review,
  adr: AdrSections | undefined,
  config: VerificationConfig,
): ReportProblem[] {
  const { report } = review;
  if (!adr) {
    const unchecked = problem(
      "counter-proposal-unchecked",
      "MEDIUM",
      "The counter-proposal was not checked, because the ADR was not read.",
      "Give the ADR as the artifact.",
    );
    return [
      ...criticSourceProblems(review, new Set()),
      ...newSourceProblems(review, criticsLinks(report), []),
      unchecked,
    ];
  }
  const { failed, notes } = checkGates(adr, config);
  // The evidence gate asks for a new source, so that is not asked again.
  const cited = criticSourceProblems(review, new Set(citedLinks(adr)));
  const gates = failed.map((gate): ReportProblem => {
    // A report that asks for changes does not vouch for the counter-proposal.
    const isInvariant = gate.invariant === "counter-proposal-missing" || gate.invariant === "counter-proposal-sources";
    return { ...gate, severity: report.verdict === "PASS" || isInvariant ? "HIGH" : "MEDIUM" };
  });
  return [...cited, ...gates, ...notes];
}
