import { type Finding, printable } from "@proofmark/core";
import type { Report } from "../report";
import { type AcceptCommandOptions, acceptCommandIn } from "./accept-command";
import { checkLines, outputs } from "./checks";
import { type Colors, colorsFor, formatFindings, type TextOptions } from "./findings";
import { inert } from "./forge";
import { formatNotMeasured, page } from "./not-measured";
import { disagreementLines } from "./review";
import { sizeLines } from "./size";
import { comparisonLine, REPORT_MODE, verdictOf } from "./verdict";

/** The report for a terminal: findings, then the verdict, then what was and was not checked. */
export function formatText(report: Report, options: TextOptions & AcceptCommandOptions = {}): string {
  const colors = colorsFor(options);
  const summary = [
    verdictLine(report, colors),
    ...checkLines(report.checks),
    ...ruleLines(report),
    ...sizeLines(report),
    comparisonLine(report),
    ...formatNotMeasured(report.notMeasured),
  ];
  if (report.verdict === "blocked" && report.policy.mode === "report") {
    summary.push(REPORT_MODE);
  }
  const findings = formatFindings(report.findings, colors, {
    noteOn: (finding) => ruleNote(report, finding),
    acceptWith: (finding) => acceptCommandIn(report, finding, options),
  });
  return inert(
    page([
      ...outputs(report.checks, colors),
      ...findings,
      ...disagreementLines(report.review.disagreements),
      summary.join("\n"),
    ]),
  );
}

function verdictLine(report: Report, colors: Colors): string {
  const { outcome, label, detail } = verdictOf(report);
  const paint = { pass: colors.green, blind: colors.yellow, blocked: colors.red, empty: String }[outcome];
  return `${colors.bold(paint(`${label}:`))} ${detail}`;
}

function ruleLines({ rules, counts, review }: Report): string[] {
  const { measured, judged, waived, unanswered } = counts.rules;
  const by = review.reviewers.length > 0 ? ` by ${review.reviewers.join(", ")}` : "";
  const line = `Rules: ${measured} measured, ${judged} judged${by}, ${waived} waived, ${unanswered} unanswered.`;
  return rules.length > 0 ? [printable(line)] : [];
}

/** A violation's own words already name its rule. */
function ruleNote({ rules }: Report, { kind, ruleId }: Finding): [string, string][] {
  const rule = kind !== "rule-violated" && rules.find(({ id }) => id === ruleId);
  return rule ? [["rule", `${rule.id}, ${rule.title} (${rule.registry}:${rule.line})`]] : [];
}
