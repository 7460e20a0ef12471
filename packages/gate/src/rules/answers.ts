import { type Criterion, criterionOf, NO_RULES, reviewFindings, unansweredFinding } from "@proofmark/conformance";
import { type Finding, groupBy, type NotMeasured } from "@proofmark/core";
import type { Discovery, Rule, SelectedRule, Selection } from "@proofmark/registry-discovery";
import { someOf } from "../format/not-measured";
import type { Report } from "../report";
import type { HeldReview } from "../review/hold";
import { isScanned } from "./scan";

interface Inputs {
  selection: Selection;
  /** The rules that a toolchain answered. */
  linted: ReadonlySet<string>;
  reviews: readonly HeldReview[];
  /** The change brings a review that is of another tree. */
  isOutdated?: boolean | undefined;
  /** A review that was named must be whole. One that is only required must answer what no tool did. */
  demand: "named" | "required" | "none";
}

interface Answers {
  rules: Report["rules"];
  counts: Report["counts"]["rules"];
  findings: Finding[];
  notMeasured: NotMeasured[];
}

const WHY_UNANSWERED: Readonly<Record<Rule["enforcement"], string>> = {
  judgement: "needs a reviewer's judgement",
  lint: "needs a linter, which did not answer it",
  format: "needs a formatter, which did not answer it",
  scan: "a scan rule with no pattern",
};

const OUTDATED =
  "the committed review is of another tree, since the change was edited or its target has moved; merge the target in before reviewing again";

/** Who answered each selected rule: a tool, a reviewer, or nobody. */
export function answerRules({ selection: { selected }, linted, reviews, demand, isOutdated }: Inputs): Answers {
  const current = new Map(selected.map((entry) => [entry.rule.id, criterionOf(entry)]));
  // A manifest is anybody's word, so a rule's severity is the policy's.
  const counted = reviews.map((review) => ({
    ...review,
    answers: review.answers.map((answer) => ({
      ...answer,
      asked: answer.rule,
      rule: current.get(answer.rule.id) ?? answer.rule,
    })),
  }));
  const given = groupBy(
    counted.flatMap(({ answers }) => answers),
    ({ rule }) => rule.id,
  );
  const result: Answers = {
    rules: [],
    counts: { measured: 0, judged: 0, waived: 0, unanswered: 0 },
    findings: reviewFindings(counted),
    notMeasured: reviews.flatMap(({ file, problems: [problem] }) =>
      problem ? { what: `the review ${file}`, reason: problem.message } : [],
    ),
  };
  for (const entry of selected) {
    const rule = criterionOf(entry);
    const answers = given.get(rule.id) ?? [];
    const verdicts = answers.filter(({ asked }) => !shortfall(asked, rule)).map(({ verdict }) => verdict);
    const answer = isScanned(entry.rule) || linted.has(rule.id) ? "measured" : reviewed(verdicts);
    result.counts[answer]++;
    result.rules.push(entryOf(entry, answer));
    const isOwed = demand === "named" ? verdicts.length === 0 : demand === "required" && answer === "unanswered";
    const why = () => (isOutdated && reviews.length === 0 ? OUTDATED : whyNot(rule, answers[0]?.asked, reviews));
    if (isOwed) result.findings.push(unansweredFinding(rule, why()));
    else if (answer === "unanswered")
      result.notMeasured.push({ what: rule.id, reason: WHY_UNANSWERED[rule.enforcement] });
  }
  for (const { file, answers } of reviews) {
    const isBare = answers.length > 0 && answers.every(({ citations }) => citations.length === 0);
    if (isBare)
      result.notMeasured.push({
        what: `the review ${file}`,
        reason: "it quotes nothing, so nothing shows that the change was read",
      });
  }
  if (demand === "required" && selected.length === 0)
    result.notMeasured.push({ what: "the required review", reason: NO_RULES });
  return result;
}

function reviewed(verdicts: readonly string[]): "judged" | "waived" | "unanswered" {
  if (verdicts.length === 0) return "unanswered";
  return verdicts.every((verdict) => verdict === "waived") ? "waived" : "judged";
}

/** How the rule that a reviewer was asked about is less than the one that applies. */
function shortfall(asked: Criterion, rule: Criterion): string | undefined {
  if (asked.title !== rule.title) return "the review's manifest words the rule differently";
  const covered = new Set(asked.paths);
  const missed = rule.paths.filter((path) => !covered.has(path));
  return missed.length > 0 ? `the review's manifest leaves out ${someOf(missed)}` : undefined;
}

function whyNot(rule: Criterion, asked: Criterion | undefined, reviews: readonly HeldReview[]): string {
  if (reviews.length === 0) return "the policy requires a review, and this tree has none";
  const problems = reviews.flatMap((review) => review.problems);
  const problem =
    problems.find(({ ruleId }) => ruleId === rule.id) ?? problems.find(({ ruleId }) => ruleId === undefined);
  if (problem?.code === "missing-rule") return "the review skips it";
  const rejected = problem && `the review was rejected: ${problem.message.replace(`${rule.id}: `, "")}`;
  return (asked && shortfall(asked, rule)) ?? rejected ?? "the review's manifest does not select it";
}

function entryOf(
  { rule, registry, paths }: SelectedRule,
  answer: Report["rules"][number]["answer"],
): Report["rules"][number] {
  const { id, title, severity, enforcement, line } = rule;
  const checked = answer === "measured" || answer === "judged";
  return { id, title, severity, enforcement, registry: registry.path, line, files: paths.length, checked, answer };
}

/** What no declared rule covers. With no registry that is everything, and one entry says so. */
export function uncovered({ rootsSearched, registries }: Discovery, { coverageGaps }: Selection): NotMeasured[] {
  if (registries.length === 0) {
    const hasRoot = rootsSearched.some(({ existed }) => existed);
    const reason = hasRoot ? "no skill declares a rule registry" : "no skills root, such as .claude/skills";
    return [{ what: "declared rules", reason }];
  }
  return [
    ...coverageGaps.flatMap(({ paths, reason }) => paths.map((what) => ({ what, reason }))),
    ...registries
      .filter(({ mode }) => mode === "reference-only")
      .map(({ path }) => ({ what: path, reason: "a registry with no scope selects no rules" })),
  ];
}
