import { blocks, counted, type FileRole, type Finding, printable } from "@proofmark/core";
import type { Report } from "../report";

const HEAD_NAMES = { worktree: "the worktree", index: "the index", commit: "a commit", patch: "a patch" } as const;

const OTHER_FILES: Readonly<Record<FileRole, string>> = {
  docs: "document",
  config: "config file",
  lockfile: "lockfile",
  generated: "generated file",
  vendored: "vendored file",
  snapshot: "snapshot",
  fixture: "fixture",
  source: "non-code source file",
  test: "non-code test file",
  other: "other file",
};

export const REPORT_MODE = "The policy's mode is `report`, so the exit code is 0.";

interface Verdict {
  /** `blind` and `empty` are passes over nothing: no code was analyzed, or nothing had changed. */
  outcome: "pass" | "blocked" | "blind" | "empty";
  label: string;
  /** It holds nothing that the change wrote. */
  detail: string;
}

/** The verdict in the words that every format uses. */
export function verdictOf(report: Report): Verdict {
  if (report.verdict === "pass" && report.files.length === 0 && report.findings.length === 0) {
    const hint = report.base.source === "baseline" ? "" : " For committed work, name its target with --base REF.";
    return { outcome: "empty", label: "No change", detail: `nothing was compared.${hint}` };
  }
  const detail = `${tally(report.findings)}. ${coverage(report)}.${otherFiles(report)}`;
  if (report.verdict === "blocked") return { outcome: "blocked", label: "Blocked", detail };
  const hasRun = report.checks.some(({ status }) => status === "passed");
  const sawAnything = hasRun || report.counts.filesAnalyzed > 0 || report.rules.some(({ checked }) => checked);
  if (sawAnything) return { outcome: "pass", label: "Pass", detail };
  return { outcome: "blind", label: "Pass, with no code analyzed", detail };
}

/** The verdict and its extent, for a format that has room for one paragraph. */
export function verdictParagraph(report: Report): string {
  const { outcome, label, detail } = verdictOf(report);
  const { checks, notMeasured, policy } = report;
  return [
    `${label}: ${detail}`,
    checks.length > 0 && `Checks: ${checkTally(report)}.`,
    notMeasured.length > 0 && `Not measured: ${counted(notMeasured.length, "item")}.`,
    outcome === "blocked" && policy.mode === "report" && REPORT_MODE,
  ]
    .filter(Boolean)
    .join(" ");
}

export function checkTally({ checks }: Report): string {
  const passed = checks.filter(({ status }) => status === "passed").length;
  const unaffected = checks.filter((check) => check.unaffected).length;
  const unrun = checks.filter(({ status }) => status === "not-run").length - unaffected;
  return [
    `${passed} of ${checks.length} passed`,
    unrun > 0 && `${unrun} not run`,
    unaffected > 0 && `${unaffected} not affected`,
  ]
    .filter(Boolean)
    .join(", ");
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

function otherFiles({ counts: { otherFiles: counts = {} } }: Report): string {
  const parts = Object.entries(OTHER_FILES).flatMap(([role, noun]) => {
    const count = counts[role as FileRole];
    return count ? counted(count, noun) : [];
  });
  if (counts.notMeasured) parts.push(`${counts.notMeasured} listed as not checked`);
  return parts.length > 0 ? ` The rest: ${parts.join(", ")}.` : "";
}

export function comparisonLine({ base, head, policy }: Report): string {
  const headName = head.source === "commit" ? (head.ref ?? head.commit?.slice(0, 8)) : undefined;
  const baseName = base.commit ? `${base.commit.slice(0, 8)}, ${base.reason}` : base.reason;
  const bootstrap = policy.source === "bootstrap" ? " Policy: this change's own, which can only tighten." : "";
  return printable(`Head: ${headName ?? HEAD_NAMES[head.source]}. Base: ${baseName.replace(/\.$/, "")}.${bootstrap}`);
}
