import { applyTriage, disagreementsOf } from "@proofmark/conformance";
import type { Finding, NotMeasured } from "@proofmark/core";
import { reviewerId } from "@proofmark/hosts";
import type { QualityDelta } from "@proofmark/quality-delta";
import type { CommandOptions } from "../checks/judge";
import type { PolicyInForce } from "../policy/choose";
import type { Report } from "../report";
import { reviewedPart, type Subject } from "../review/binding";
import { type Gathered, gatherReviews, type ReviewInputs } from "../review/gather";
import { type HeldReview, namesWithin } from "../review/hold";
import { answerRules, uncovered } from "./answers";
import { type AppliedRules, applyRules } from "./apply";
import type { MarkerRules } from "./markers";
import { judgeToolchains } from "./toolchains";

export interface RuleOptions extends CommandOptions, ReviewInputs {
  asOf?: string;
  /** Reviews that were validated already, in place of any others. */
  held?: HeldReview[];
}

interface JudgedRules extends AppliedRules, Pick<Report, "rules" | "review"> {
  counts: Report["counts"]["rules"];
  /** Applies the reviews' triage. The findings must have their final ids. */
  triage(findings: readonly Finding[]): Finding[];
}

/** All that markers, scans, toolchains and reviewers say about a change. */
export async function judgeRules(
  subject: Subject,
  { policy, markers, signals }: { policy: PolicyInForce; markers: MarkerRules; signals: QualityDelta },
  options: RuleOptions,
): Promise<JudgedRules> {
  const { discovery, config } = policy;
  const { required, reviewers } = config.review;
  const { held, triages, files, isOutdated }: Gathered = options.held
    ? { held: options.held, triages: [], files: options.held.map(({ file }) => file) }
    : await gatherReviews(subject, { ...options, static: options.static || options.recorded }, required);
  const { change } =
    discovery.registries.length > 0
      ? await reviewedPart(subject, namesWithin(subject.root, files))
      : subject.comparison;
  const applied = await applyRules(change, { registries: discovery.registries, markers, signals });
  const { selection } = applied;
  const tools = await judgeToolchains(selection.selected, subject, options);
  const unnamed = required ? "required" : "none";
  const answers = answerRules({
    selection,
    linted: tools.measured,
    reviews: held,
    isOutdated,
    demand: options.reviews?.length ? "named" : unnamed,
  });

  const measured = [...applied.findings, ...applied.excuse(tools.findings)];
  const placeOf = ({ kind, ruleId, path, line }: Finding) => JSON.stringify([kind, ruleId, path, line]);
  const taken = new Set(measured.map(placeOf));
  const gaps: NotMeasured[] =
    change.files.length > 0 ? [...tools.notMeasured, ...answers.notMeasured, ...uncovered(discovery, selection)] : [];
  const counted = held.filter(({ answers: valid }) => valid.length > 0);
  return {
    ...applied,
    findings: [...measured, ...applied.excuse(answers.findings.filter((finding) => !taken.has(placeOf(finding))))],
    notMeasured: [...applied.notMeasured, ...gaps, ...absentees(reviewers.map(reviewerId), counted)],
    rules: answers.rules,
    counts: answers.counts,
    review: {
      required,
      hasPanel: reviewers.length > 0,
      reviewers: counted.map(({ reviewer }) => reviewer),
      disagreements: disagreementsOf(held),
    },
    triage: (findings) => applyTriage(findings, triages),
  };
}

/** Those of the policy's panel who gave no review, where others of it did. */
function absentees(panel: readonly string[], reviews: readonly HeldReview[]): NotMeasured[] {
  const absent = panel.filter((id) => !reviews.some(({ reviewer }) => reviewer === id));
  if (absent.length === panel.length) return [];
  return absent.map((id) => ({
    what: `the review by ${id}`,
    reason: "it is on the panel, and none of its answers count",
  }));
}
