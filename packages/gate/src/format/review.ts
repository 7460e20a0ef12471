import type { Disagreement, Triage } from "@proofmark/conformance";
import { counted, type Finding, printable, type TokenUse } from "@proofmark/core";
import type { PanelMember, ReviewRun } from "../review/run";
import type { ReviewSummary, Validation } from "../review/validate";
import { type AcceptCommandOptions, acceptCommand } from "./accept-command";
import { colorsFor, formatFindings, type TextOptions } from "./findings";
import { formatNotMeasured, page } from "./not-measured";

const PROBLEMS_SHOWN = 20;

export function formatValidation(
  { valid, rules, reviews, disagreements, notMeasured }: Validation,
  options: TextOptions = {},
): string {
  const { bold, green, red } = colorsFor(options);
  const described = reviews.map(({ file, reviewer, problems, counts }) =>
    [
      printable(`${file}, by ${reviewer}: ${problems.length > 0 ? "rejected" : tally(counts)}.`),
      ...problemLines(problems),
    ].join("\n"),
  );
  const hasQuotes = reviews.some(({ counts }) => counts.quotes > 0);
  const verdict = valid
    ? `${bold(green("Valid:"))} ${counted(rules, "rule")} answered, ${hasQuotes ? "and every quote is real. That does not show that the answers are right" : "with no quote. Nothing shows that the change was read"}.`
    : `${bold(red("Rejected:"))} ${reviews.filter((review) => !review.valid).length} of ${counted(reviews.length, "review")}. Have the reviewer correct what is listed, then validate again.`;
  return page([
    ...described,
    ...disagreementLines(disagreements),
    [verdict, ...formatNotMeasured(notMeasured)].join("\n"),
  ]);
}

export function formatReviewRun(run: ReviewRun, options: TextOptions & AcceptCommandOptions = {}): string {
  const colors = colorsFor(options);
  const { verdict, reviewers, rules, parts } = run;
  const answered = reviewers.filter(({ status }) => status === "answered").length;
  const word = {
    pass: colors.green("Reviewed:"),
    blocked: colors.red("Blocked:"),
    "not-measured": colors.yellow("Not reviewed:"),
  }[verdict];
  const split = parts > 1 ? `, in ${parts} parts` : "";
  const summary = [
    `${colors.bold(word)} ${answered} of ${counted(reviewers.length, "reviewer")} answered ${counted(rules, "rule")}${split}.`,
    ...reviewers.flatMap(memberLines),
    ...formatNotMeasured(run.notMeasured.filter(({ what }) => !what.startsWith("the review by "))),
  ];
  const findings = formatFindings(run.findings, colors, { acceptWith: (finding) => acceptCommand(finding, options) });
  return page([...findings, ...disagreementLines(run.disagreements), summary.join("\n")]);
}

export function formatTriage(triage: Triage, options: TextOptions = {}): string {
  const { bold, green, red, yellow } = colorsFor(options);
  const { verdict, approved, accepted, deferred, rejected, refused } = triage;
  const row = ({ id, severity, kind, path, line, message, judgedBy, reason }: Finding & { reason?: string }) => {
    const by = judgedBy ? `judged by ${judgedBy.join(", ")}` : "measured";
    return printable(`  ${id} ${severity}[${kind}] ${path}:${line}: ${message} [${by}]${reason ? `: ${reason}` : ""}`);
  };
  const section = (title: string, rows: readonly string[]) =>
    rows.length > 0 ? [bold(title), ...rows].join("\n") : "";
  const open = verdict === "blocked" ? red("Blocked:") : yellow("Not approved:");
  const isMeasured = deferred.some(({ judgedBy, excusedBy }) => !judgedBy && !excusedBy);
  const summary = [
    `${bold(approved ? green("Approved:") : open)} ${accepted.length} accepted, ${deferred.length} deferred, ${rejected.length} rejected.`,
    ...(isMeasured
      ? ["A measured finding still counts in `proofmark check`, until it is fixed, excepted or accepted there."]
      : []),
    ...formatNotMeasured(triage.notMeasured),
  ];
  return page([
    section("Accepted, to be fixed:", accepted.map(row)),
    section("Deferred:", deferred.map(row)),
    section("Rejected:", rejected.map(row)),
    section(
      "Decisions that were refused:",
      refused.map(({ id, decision, why }) => `  ${id} was not ${decision}: ${printable(why)}`),
    ),
    ...disagreementLines(triage.disagreements),
    summary.join("\n"),
  ]);
}

export function disagreementLines(disagreements: readonly Disagreement[]): string[] {
  return disagreements.map(({ ruleId, answers }) =>
    [
      `Reviewers disagree about ${ruleId}:`,
      ...answers.map(({ reviewer, verdict, reason }) => `  ${reviewer}: ${verdict}${reason && ` (${reason})`}`),
    ]
      .map(printable)
      .join("\n"),
  );
}

function memberLines(member: PanelMember): string[] {
  const spent = ` (${[counted(member.requests, "request"), ...tokenUse(member.tokens)].join("; ")})`;
  const line = (outcome: string) => printable(`  ${member.reviewer}: ${outcome}${spent}`);
  if (member.status === "answered") return [line(tally(member.counts))];
  if (member.status === "failed") return [line(`not measured, ${member.fault}: ${member.detail}`)];
  return [
    line("not measured, its answer was rejected twice"),
    ...problemLines(member.problems).map((text) => `  ${text}`),
  ];
}

function tokenUse(tokens: TokenUse | undefined): string[] {
  return tokens ? [`${tokens.input} tokens in, ${tokens.output} out`] : [];
}

function tally({ quotes, ...verdicts }: ReviewSummary["counts"]): string {
  const given = Object.entries(verdicts).flatMap(([verdict, count]) => (count > 0 ? `${count} ${verdict}` : []));
  return `${given.join(", ")}; ${counted(quotes, "quote")} found`;
}

function problemLines(problems: ReviewSummary["problems"]): string[] {
  const lines = problems.slice(0, PROBLEMS_SHOWN).map(({ code, message }) => `  ${code}: ${printable(message)}`);
  return problems.length > PROBLEMS_SHOWN
    ? [...lines, `  … and ${problems.length - PROBLEMS_SHOWN} more; --json has all.`]
    : lines;
}
