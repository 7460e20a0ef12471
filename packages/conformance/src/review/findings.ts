import { createFinding, type Finding, groupBy, SEVERITIES, shorten, squeezed } from "@proofmark/core";
import type { Citation } from "./evidence";
import type { Disagreement } from "./triage";
import type { Answer, Criterion, ValidatedReview } from "./validate";

const TEXT_LENGTH = 400;

/** Each violation, waiver and remark, once, with all who raised it. One reviewer's violation is not outvoted. */
export function reviewFindings(reviews: readonly ValidatedReview[]): Finding[] {
  const raised = reviews.flatMap(({ reviewer, answers, remarks }) =>
    [...answers.flatMap(findingsOf), ...remarks.map(remarkFinding)].map((finding) => ({ reviewer, finding })),
  );
  return [...groupBy(raised, ({ finding }) => `${finding.id} ${finding.line}`).values()].flatMap((same) => {
    const judgedBy = [...new Set(same.map(({ reviewer }) => reviewer))];
    const bySeverity = same.map(({ finding }) => finding).sort((a, b) => rank(a) - rank(b));
    return bySeverity.slice(0, 1).map((finding) => ({ ...finding, judgedBy }));
  });
}

/** Rules that one reviewer holds broken, or waives, and another does not. */
export function disagreementsOf(reviews: readonly ValidatedReview[]): Disagreement[] {
  const all = reviews.flatMap(({ reviewer, answers }) => answers.map((answer) => ({ reviewer, ...answer })));
  const standOf = ({ verdict }: Answer) => (verdict === "not-applicable" ? "pass" : verdict);
  return [...groupBy(all, ({ rule }) => rule.id)]
    .filter(([, answers]) => new Set(answers.map(standOf)).size > 1)
    .map(([ruleId, answers]) => ({
      ruleId,
      answers: answers.map(({ reviewer, verdict, reason }) => ({
        reviewer,
        verdict,
        reason: shorten(reason, TEXT_LENGTH),
      })),
    }));
}

export function unansweredFinding(rule: Criterion, why: string): Finding {
  return createFinding({
    kind: "rule-unanswered",
    severity: "blocking",
    path: rule.registry,
    line: rule.line,
    ruleId: rule.id,
    subject: rule.id,
    message: `${rule.id} is not answered: ${why}`,
    help: "have the change reviewed as it is now, with `proofmark review run` or `proofmark review prompt`",
  });
}

/** `why` is the tool's or the reviewer's own account. */
export function violationFinding(rule: Criterion, { path, line, text }: Citation, why: string): Finding {
  return createFinding({
    kind: "rule-violated",
    severity: rule.severity,
    path,
    line,
    ruleId: rule.id,
    message: `this line breaks ${rule.id}: ${shorten(rule.title, 200)}${why && ` (${shorten(why.replace(/\.$/, ""), TEXT_LENGTH)})`}`,
    help: `change the code to follow the rule (${rule.registry}:${rule.line})`,
    excerpt: text,
    subject: rule.id,
    value: squeezed(text),
  });
}

function findingsOf({ rule, verdict, reason, citations }: Answer): Finding[] {
  if (verdict === "violated") return citations.map((citation) => violationFinding(rule, citation, reason));
  if (verdict !== "waived") return [];
  const excusedBy = { by: "waiver", reason: shorten(reason, TEXT_LENGTH) };
  return [{ ...unansweredFinding(rule, "a reviewer waived it"), excusedBy }];
}

function remarkFinding({ rule, citation, message, severity }: ValidatedReview["remarks"][number]): Finding {
  const at = citation ?? { path: rule?.paths[0] ?? ".", line: 1, text: "" };
  if (rule) return violationFinding(rule, at, message);
  return createFinding({
    kind: "reviewer-remark",
    // Only a declared rule can block.
    severity: severity === "blocking" ? "important" : severity,
    path: at.path,
    line: at.line,
    message: shorten(message, TEXT_LENGTH),
    help: "fix it, or settle it with `proofmark review triage`",
    excerpt: at.text,
    subject: message,
    value: squeezed(at.text),
  });
}

function rank({ severity }: Finding): number {
  return SEVERITIES.indexOf(severity);
}
