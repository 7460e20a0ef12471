import { RESEARCH_TIERS, type ResearchTier } from "../../config";
import { classifySource } from "../../sources/classify";
import { regulatorFault } from "../../sources/regulator";
import { type Invariant, problem, quoted, type ReportProblem } from "../problem";
import type { CriticSeverity, VerificationReport } from "../schema";
import { tierFor } from "../tier";
import { citationsIn, isUnfilled } from "../values";
import { PIN_HELP, PRIMARY_HELP, UNCLASSIFIED_HELP } from "./citation";
import { DATE_HELP, dayRead, isProjectFile } from "./critic-sources";
import { type Review, subjectOf } from "./review";

type Claim = NonNullable<VerificationReport["research"]>["claims"][number];

export function tierProblems(
  report: VerificationReport,
  tier: ResearchTier,
  earlier: ResearchTier | undefined,
): ReportProblem[] {
  const demanded = tier === "T1" ? undefined : tierFor(subjectOf(report));
  if (demanded) {
    const message = `The tier is ${tier}, but the research is about ${quoted(demanded.word)}, which needs T1.`;
    return [problem("tier-lowered", "HIGH", message, "Raise the tier to T1, and review it at that tier.")];
  }
  if (!earlier || RESEARCH_TIERS.indexOf(tier) <= RESEARCH_TIERS.indexOf(earlier)) return [];
  const help = `Keep ${earlier}: a tier may be raised, and never lowered.`;
  return [problem("tier-lowered", "HIGH", `The tier is ${tier}, and was ${earlier} in an earlier round.`, help)];
}

/** Faults in the claims' sources that the Critic let through. Under a PASS, one that would have changed the verdict is HIGH. */
export function claimProblems(review: Review): ReportProblem[] {
  const { report, today } = review;
  const claims = report.research?.claims ?? [];
  if (claims.length === 0 && !report.artifact?.sha256) {
    const message = "The report lists no claims and is bound to no artifact, so it verifies nothing.";
    return [problem("claims-missing", "HIGH", message, "List each claim with its source.")];
  }
  const subject = subjectOf(report);
  const flags = report.findings.map((finding) => ({ ...finding, ranges: claimRanges(finding.locator) }));
  const missed: CriticSeverity = report.verdict === "PASS" ? "HIGH" : "MEDIUM";
  return claims.flatMap((claim, index) => {
    const number = claim.number ?? index + 1;
    const about = flags.filter(({ ranges }) => ranges.some(([from, to]) => from <= number && number <= to));
    const severities = [claim.severity ?? [], about.map(({ severity }) => severity)].flat();
    if (severities.some((severity) => severity !== "LOW")) return [];
    const problems: ReportProblem[] = [];
    const fault = sourceFault(claim, subject, review);
    if (fault) {
      const [invariant, words, help] = fault;
      const isDoubt = invariant === "claim-source-unclassified";
      const message = `Claim #${number} ${words}${isDoubt ? "" : ", and the Critic did not flag it above LOW"}.`;
      problems.push(problem(invariant, isDoubt ? "MEDIUM" : missed, message, help));
    }
    const isDated = dayRead(`${claim.retrieved ?? ""} ${claim.source}`, today) !== undefined;
    if (!isDated && severities.length === 0 && citationsIn(claim.source).length > 0) {
      problems.push(
        problem("claim-source-undated", "LOW", `Claim #${number} has no retrieval date up to today.`, DATE_HELP),
      );
    }
    return problems;
  });
}

/** "Claim #2", "claims 1, 3" and "#2-4". */
function claimRanges(locator: string): [number, number][] {
  const numbers = /(?:\bclaims?|^) ?(#?\d(?:[\d #,&/–-]|and|claim)*)/i.exec(locator.slice(0, 200))?.[1] ?? "";
  return [...numbers.matchAll(/(\d+)(?: ?[–-] ?#?(\d+))?/g)].map(([, from, to = from]) => [Number(from), Number(to)]);
}

/** One good source is enough. */
function sourceFault({ source }: Claim, text: string, { extra }: Review): [Invariant, string, string] | undefined {
  const siblings = citationsIn(source);
  const classes = siblings.map((url) => ({ url, ...classifySource(url, extra) }));
  if (classes.some(({ tier, unpinned }) => tier === "primary" && !unpinned)) return undefined;
  const best = ["primary", "unclassified", "regulator", "secondary"].flatMap((tier) =>
    classes.filter((one) => one.tier === tier),
  )[0];
  if (!best) {
    // A claim about the project itself has nothing outside to cite.
    if (isProjectFile(source) && siblings.length === 0) return undefined;
    const words = isUnfilled(source) ? "has no source" : `has no outside address for its source, ${quoted(source)}`;
    return ["claim-source-missing", words, PRIMARY_HELP];
  }
  const rests = `rests on ${quoted(best.url)}, which is ${best.why}`;
  if (best.tier === "primary") return ["claim-source-unpinned", rests, PIN_HELP];
  if (best.tier === "unclassified") return ["claim-source-unclassified", rests, UNCLASSIFIED_HELP];
  const unpaired = best.tier === "regulator" ? `: ${regulatorFault(best.url, { siblings, text, extra })}` : "";
  return ["claim-source-secondary", rests + unpaired, PRIMARY_HELP];
}
