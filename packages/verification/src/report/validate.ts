import { type ResearchTier, roundCap, type VerificationConfig } from "../config";
import { linksOf, readAdrSections } from "./adr/sections";
import { artifactProblems } from "./invariants/artifact";
import { criticSourceProblems, criticsLinks, newSourceProblems } from "./invariants/critic-sources";
import { designProblems } from "./invariants/design";
import { implementationProblems } from "./invariants/implementation";
import { agentProblems, toolProblems } from "./invariants/independence";
import { claimProblems, tierProblems } from "./invariants/research";
import type { Review } from "./invariants/review";
import {
  escalationProblems,
  type RecordedRound,
  recordProblems,
  roundProblems,
  verdictProblems,
} from "./invariants/rounds";
import { readOutline } from "./outline";
import type { ReportProblem } from "./problem";
import { refusingArtifact } from "./refuse";
import { CRITIC_SEVERITIES, type VerificationReport } from "./schema";
import { citationsIn } from "./values";

interface ReportContext {
  config: VerificationConfig;
  /** As it is now. `text` shows the Generator's sources and, in an ADR, the counter-proposal. */
  artifact?: { path: string; sha256: string; text?: string | undefined } | undefined;
  /** From the audit chain, this round included. Where it has none, the report's own count is taken. */
  recordedRounds?: number | undefined;
  /** The audit chain's latest round on this very text. */
  recorded?: RecordedRound | undefined;
  earlierTier?: ResearchTier | undefined;
  today: string;
}

/** The invariants that a report breaks, the worst first. It is valid when none is CRITICAL or HIGH. */
export async function validateVerificationReport(
  written: VerificationReport,
  context: ReportContext,
): Promise<ReportProblem[]> {
  const { config, artifact, recordedRounds, today } = context;
  const report = withOwnDomainOnly(written);
  const cap = roundCap(config, report.domain, report.research?.tier);
  const review: Review = {
    report,
    round: recordedRounds || report.round,
    // A Critic that a tier does not need is no fault, but its rounds are bounded all the same.
    cap: cap || config.research.max_iterations,
    needsCritic: cap > 0,
    extra: config.citation_discipline.sources,
    today,
  };
  const problems = [
    ...artifactProblems(report, artifact),
    ...(review.needsCritic ? [...agentProblems(review), ...toolProblems(review)] : []),
    ...(await domainProblems(review, context)),
    ...roundProblems(review),
    ...verdictProblems(review),
    ...recordProblems(report, context.recorded),
    ...escalationProblems(review),
  ];
  const distinct = new Map(problems.map((problem) => [problem.message, problem]));
  return CRITIC_SEVERITIES.flatMap((severity) => [...distinct.values()].filter((one) => one.severity === severity));
}

function withOwnDomainOnly({ research, implementation, design, ...report }: VerificationReport): VerificationReport {
  return { ...report, [report.domain]: { research, implementation, design }[report.domain] };
}

async function domainProblems(
  review: Review,
  { config, artifact, earlierTier }: ReportContext,
): Promise<ReportProblem[]> {
  const { report } = review;
  const text = artifact?.text;
  if (report.domain === "design")
    return designProblems(review, text === undefined ? text : await readAdrSections(text), config);
  const cited = criticSourceProblems(review, new Set());
  if (report.domain === "implementation") return [...cited, ...implementationProblems(review)];

  const generators = [
    ...(report.research?.claims ?? []).flatMap(({ source }) => citationsIn(source)),
    ...(text === undefined ? [] : linksOf((await readOutline(text, refusingArtifact("the artifact"))).blocks)),
  ];
  return [
    ...tierProblems(report, report.research?.tier ?? config.research.default_tier, earlierTier),
    ...cited,
    ...(review.needsCritic ? newSourceProblems(review, criticsLinks(report), generators) : []),
    ...claimProblems(review),
  ];
}
