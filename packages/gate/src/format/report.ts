import { blocks, counted, type Finding, printable } from "@proofmark/core";
import type { Report } from "../report";
import { checkLines, outputs } from "./checks";
import { type Colors, colorsFor, formatFindings, type TextOptions } from "./findings";
import { formatNotMeasured, page } from "./not-measured";
import { disagreementLines } from "./review";
import { sizeLines } from "./size";

const HEAD_NAMES = { worktree: "the worktree", index: "the index", commit: "a commit", patch: "a patch" } as const;

/** The report for a terminal: findings, then the verdict, then what was and was not checked. */
export function formatText(report: Report, options: TextOptions = {}): string {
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
    summary.push("The policy's mode is `report`, so the exit code is 0.");
  }
  const findings = formatFindings(report.findings, colors, (finding) => ruleNote(report, finding));
  return page([
    ...outputs(report.checks, colors),
    ...findings,
    ...disagreementLines(report.review.disagreements),
    summary.join("\n"),
  ]);
}

function verdictLine(report: Report, colors: Colors): string {
  const hasRun = report.checks.some(({ status }) => status === "passed");
  if (report.files.length === 0 && report.findings.length === 0) {
    const hint = report.base.source === "baseline" ? "" : " For committed work, name its target with --base REF.";
    return `${colors.bold("No change:")} nothing was compared.${hint}`;
  }
  const sawAnything = hasRun || report.counts.filesAnalyzed > 0 || report.rules.some(({ checked }) => checked);
  const pass = sawAnything ? colors.green("Pass:") : colors.yellow("Pass, with no code analyzed:");
  const verdict = report.verdict === "pass" ? pass : colors.red("Blocked:");
  return `${colors.bold(verdict)} ${tally(report.findings)}. ${coverage(report)}.`;
}

function tally(findings: readonly Finding[]): string {
  const open = findings.filter(({ excusedBy }) => !excusedBy);
  const countOf = (severity: string) => open.filter((finding) => finding.severity === severity).length;
  const parts = [
    counted(findings.filter(blocks).length, "blocking finding"),
    counted(countOf("important"), "important finding"),
    counted(countOf("suggestion"), "suggestion"),
    `${findings.length - open.length} excused`,
  ];
  return parts.filter((part) => !part.startsWith("0 ")).join(", ") || "no findings";
}

function coverage({ counts, rules }: Report): string {
  const checked = rules.filter((rule) => rule.checked).length;
  return [
    `Analyzed ${counts.filesAnalyzed} of ${counted(counts.filesChanged, "changed file")}`,
    counts.testsCompared > 0 && counted(counts.testsCompared, "test"),
    counts.documentsRead > 0 && `the links of ${counted(counts.documentsRead, "document")}`,
    counts.exceptionsAudited > 0 && counted(counts.exceptionsAudited, "exception"),
    rules.length > 0 && `${checked} of ${counted(rules.length, "rule")}`,
  ]
    .filter(Boolean)
    .join(", ");
}

function ruleLines({ rules, counts, review }: Report): string[] {
  const { measured, judged, waived, unanswered } = counts.rules;
  const by = review.reviewers.length > 0 ? ` by ${review.reviewers.join(", ")}` : "";
  const line = `Rules: ${measured} measured, ${judged} judged${by}, ${waived} waived, ${unanswered} unanswered.`;
  return rules.length > 0 ? [printable(line)] : [];
}

function comparisonLine({ base, head, policy }: Report): string {
  const headName = head.source === "commit" ? (head.ref ?? head.commit?.slice(0, 8)) : undefined;
  const baseName = base.commit ? `${base.commit.slice(0, 8)}, ${base.reason}` : base.reason;
  const bootstrap = policy.source === "bootstrap" ? " Policy: this change's own, which can only tighten." : "";
  return printable(`Head: ${headName ?? HEAD_NAMES[head.source]}. Base: ${baseName.replace(/\.$/, "")}.${bootstrap}`);
}

/** A violation's own words already name its rule. */
function ruleNote({ rules }: Report, { kind, ruleId }: Finding): [string, string][] {
  const rule = kind !== "rule-violated" && rules.find(({ id }) => id === ruleId);
  return rule ? [["rule", `${rule.id}, ${rule.title} (${rule.registry}:${rule.line})`]] : [];
}
