import { didYouMean, groupBy, shorten } from "@proofmark/core";
import type { CriteriaManifest } from "../manifest-schema";
import { type Citation, Quotes, type ReadText, spellingsOf } from "./evidence";
import type { Remark, Review, Verdict } from "./schema";

export type Criterion = CriteriaManifest["rules"][number];

/** What a review is held to. */
export interface Criteria {
  manifestSha256: string;
  rules: readonly Criterion[];
  read: ReadText;
  /** How the files differ from those that the manifest was written for, if they do. */
  moved?: string | undefined;
}

export interface ReviewProblem {
  code:
    | "unreadable"
    | "other-manifest"
    | "tree-moved"
    | "no-rules"
    | "missing-rule"
    | "duplicate-rule"
    | "unknown-rule"
    | "missing-evidence"
    | "missing-reason"
    | "out-of-scope"
    | "quote-not-found";
  /** Set when it spoils only the answer to this rule. Any other problem voids the whole review. */
  ruleId?: string;
  message: string;
}

export interface Answer extends Pick<Verdict, "verdict" | "reason"> {
  rule: Criterion;
  citations: Citation[];
}

export interface ValidatedReview {
  reviewer: string;
  problems: ReviewProblem[];
  /** Those that hold, with the true place of each quote. */
  answers: Answer[];
  remarks: (Pick<Remark, "message" | "severity"> & { rule?: Criterion | undefined; citation?: Citation | undefined })[];
}

/** A hint compares an ID with every rule's. */
const MAX_HINTS = 20;

export const NO_RULES = "no rule was selected, so a review has nothing to answer: this is a gap, not a clean review";

export function voided(reviewer: string, problems: ReviewProblem[]): ValidatedReview {
  return { reviewer, problems, answers: [], remarks: [] };
}

export async function validateReview(review: Review, criteria: Criteria): Promise<ValidatedReview> {
  const reviewer = shorten(review.reviewer, 100) || "unnamed";
  const unbound = bindingProblem(review, criteria);
  if (unbound) return voided(reviewer, [unbound]);

  const result = voided(reviewer, []);
  const quotes = new Quotes(criteria.read);
  const rules = new Map(criteria.rules.map((rule) => [rule.id.toLowerCase(), rule]));
  const verdicts = groupBy(review.verdicts, ({ ruleId }) => ruleId.toLowerCase());
  for (const [key, rule] of rules) {
    const answer = await answerTo(rule, verdicts.get(key) ?? [], quotes);
    if (Array.isArray(answer)) result.problems.push(...answer);
    else result.answers.push(answer);
  }
  const named = new Set([...review.verdicts, ...review.findings].flatMap(({ ruleId }) => ruleId || []));
  const unknown = [...named].filter((id) => !rules.has(id.toLowerCase()));
  for (const [at, id] of unknown.entries()) result.problems.push(unknownRule(id, at < MAX_HINTS ? criteria.rules : []));

  for (const { message, severity, ruleId = "", path, line = 1, quote } of review.findings) {
    const citation = path ? await quotes.find({ path, line, quote: quote || undefined }) : undefined;
    if (typeof citation === "string")
      result.problems.push({ code: "quote-not-found", message: `a finding: ${citation}` });
    else result.remarks.push({ message, severity, rule: rules.get(ruleId.toLowerCase()), citation });
  }
  return result.problems.every(({ ruleId }) => ruleId) ? result : voided(reviewer, result.problems);
}

function bindingProblem(review: Review, { manifestSha256, moved, rules }: Criteria): ReviewProblem | undefined {
  if (review.manifestSha256 !== manifestSha256) {
    return {
      code: "other-manifest",
      message: `it answers another manifest, or this one before it was reformatted; the digest of this one is ${manifestSha256}`,
    };
  }
  if (moved) return { code: "tree-moved", message: `the tree has moved since the manifest was written: ${moved}` };
  return rules.length === 0 ? { code: "no-rules", message: NO_RULES } : undefined;
}

function unknownRule(id: string, rules: readonly Criterion[]): ReviewProblem {
  const hint = didYouMean(
    id,
    rules.map((rule) => rule.id),
  );
  return {
    code: "unknown-rule",
    message: `${JSON.stringify(shorten(id, 60))} is not a selected rule${hint && `. ${hint.trim()}`}`,
  };
}

function outOfScope(path: string, { paths }: Criterion): string {
  const lower = path.toLowerCase();
  const other = paths.find((one) => one.length === path.length && one.toLowerCase() === lower);
  return `${shorten(path, 200)} is not a changed file in its scope${other ? `; ${other} is, and letter case counts` : ""}`;
}

async function answerTo(
  rule: Criterion,
  verdicts: readonly Verdict[],
  quotes: Quotes,
): Promise<Answer | ReviewProblem[]> {
  const problem = (code: ReviewProblem["code"], fault: string) => ({
    code,
    ruleId: rule.id,
    message: `${rule.id}${fault}`,
  });
  const [given, second] = verdicts;
  if (!given) return [problem("missing-rule", " has no answer")];
  if (second) return [problem("duplicate-rule", ` is answered ${verdicts.length} times`)];

  const { verdict, reason, evidence } = given;
  const needsEvidence = verdict === "pass" || verdict === "violated";
  if (needsEvidence && evidence.length === 0) return [problem("missing-evidence", `: \`${verdict}\` needs evidence`)];
  if (!needsEvidence && !/[\p{L}\p{N}]/u.test(reason))
    return [problem("missing-reason", `: \`${verdict}\` needs a reason`)];

  const [citations, problems]: [Citation[], ReviewProblem[]] = [[], []];
  for (const item of evidence) {
    const path = spellingsOf(item.path).find((spelling) => rule.paths.includes(spelling));
    const found = path && (await quotes.find({ ...item, path }));
    if (!found) problems.push(problem("out-of-scope", `: ${outOfScope(item.path, rule)}`));
    else if (typeof found === "string") problems.push(problem("quote-not-found", `: ${found}`));
    else citations.push(found);
  }
  return problems.length > 0 ? problems : { rule, verdict, reason, citations };
}
