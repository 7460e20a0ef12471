import { blocks, counted, type Finding, groupBy } from "@proofmark/core";
import type { Report } from "../report";
import { type AcceptCommandOptions, acceptCommandIn } from "./accept-command";
import { checkLines, endOf } from "./checks";
import { byUrgency, type Failure, inert } from "./forge";
import { code, fenced, prose } from "./markdown-text";
import { page } from "./not-measured";
import { sizeLines } from "./size";
import { checkTally, comparisonLine, REPORT_MODE, verdictOf } from "./verdict";

export interface MarkdownOptions extends AcceptCommandOptions {
  /** Lists are shortened to fit; the verdict and the counts never are. Default: what a GitHub comment holds. */
  maxBytes?: number;
}

/** Under a comment's 65,536 characters, with room for a bot's own lines. */
const COMMENT_BYTES = 65_000;
/** Items in a folded list, tried in turn until the page fits. */
const ROOMS = [50, 25, 10, 5, 2, 1, 0];
/** Items in a list that is not folded. */
const AT_A_GLANCE = 5;
const COMMAND_LENGTH = 2000;
const SECTIONS = ["Blocking", "Policy changes", "Excused", "Important"] as const;

/** The report for a pull request: the verdict, what needs a person, the counts, and then the details, folded. */
export function formatMarkdown(report: Report, options: MarkdownOptions = {}): string {
  const { maxBytes = COMMENT_BYTES } = options;
  const findings = byUrgency(report.findings);
  let text = "";
  for (const room of ROOMS) {
    text = inert(
      page([...glance(report, findings, Math.min(room, AT_A_GLANCE)), ...details(report, findings, room, options)]),
    );
    if (Buffer.byteLength(text) <= Math.min(maxBytes, COMMENT_BYTES)) break;
  }
  return text;
}

export function markdownFailure(failure: Failure): string {
  return inert(
    page([
      "## Proofmark: Could not judge",
      "There is no verdict on this change.",
      `Error ${code(failure.code)}: ${prose(failure.message, 1000)}`,
      `Help: ${prose(failure.help, 1000)}`,
    ]),
  );
}

function glance(report: Report, findings: readonly Finding[], room: number): string[] {
  const { outcome, label, detail } = verdictOf(report);
  const sections = groupBy(findings, sectionOf);
  const titled = <Item>(title: string, items: readonly Item[], show: (item: Item) => string) =>
    items.length > 0 ? `**${title} (${items.length})**\n\n${list(items, room, show)}` : "";
  const needs = [
    ...SECTIONS.map((title) => titled(title, sections.get(title) ?? [], findingLine)),
    titled(
      "Reviewers disagree",
      report.review.disagreements,
      ({ ruleId, answers }) => `${code(ruleId)} ${prose(answers.map((a) => `${a.reviewer}: ${a.verdict}`).join(", "))}`,
    ),
  ].filter(Boolean);
  const mode = outcome === "blocked" && report.policy.mode === "report" ? ` ${REPORT_MODE}` : "";
  return [
    `## Proofmark: ${label}`,
    detail.charAt(0).toUpperCase() + detail.slice(1) + mode,
    ...(needs.length > 0 ? ["### Needs a person", ...needs] : []),
    "### What was checked",
    countsTable(report),
    titled("Not measured", report.notMeasured, gapLine),
  ];
}

/** A suggestion needs nobody, so it is only in the details. */
function sectionOf(finding: Finding): (typeof SECTIONS)[number] | undefined {
  if (blocks(finding)) return "Blocking";
  if (finding.kind === "policy-changed") return "Policy changes";
  if (finding.excusedBy) return "Excused";
  return finding.severity === "important" ? "Important" : undefined;
}

function countsTable(report: Report): string {
  const { checks, counts, rules } = report;
  const suites = checks.flatMap(({ tests }) => tests ?? []);
  const total = (key: "passed" | "failed" | "skipped") => suites.reduce((sum, tests) => sum + tests[key], 0);
  const present = (numbers: Record<string, number>) =>
    Object.entries(numbers)
      .flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : []))
      .join(", ");
  const [passed, failed, skipped] = [total("passed"), total("failed"), total("skipped")];
  const cells = [
    checks.length > 0 ? checkTally(report) : "none declared",
    present({ passed, failed, skipped, "compared with the base": counts.testsCompared }) || "none counted",
    rules.length > 0 ? present(counts.rules) : "none apply",
    `${counts.filesAnalyzed} of ${counts.filesChanged} analyzed`,
  ];
  return `| Checks | Tests | Rules | Files |\n|---|---|---|---|\n| ${cells.join(" | ")} |`;
}

function details(report: Report, findings: readonly Finding[], room: number, options: MarkdownOptions): string[] {
  const groups = groupBy(findings, ({ severity, excusedBy }) => (excusedBy ? "excused" : severity));
  const outputs = report.checks.flatMap(({ id, output }) => (output ? { id, ...endOf(output) } : []));
  const shownOutputs = outputs.slice(0, Math.min(room, AT_A_GLANCE));
  const facts = [...checkLines(report.checks), ...sizeLines(report), comparisonLine(report)];
  return [
    ...[...groups].map(([name, group]) =>
      fold(counted(group.length, name === "suggestion" ? name : `${name} finding`), [
        group.length > AT_A_GLANCE ? kindTally(group) : "",
        list(group, room, (finding) => findingInFull(finding, acceptCommandIn(report, finding, options))),
      ]),
    ),
    shownOutputs.length > 0
      ? fold(`Output of ${counted(outputs.length, "check")}`, [
          ...shownOutputs.flatMap(({ id, title, lines }) => [`${title} check ${code(id)}:`, fenced(lines)]),
          more(outputs.length - shownOutputs.length),
        ])
      : "",
    report.notMeasured.length > AT_A_GLANCE
      ? fold(`${report.notMeasured.length} not measured`, [list(report.notMeasured, room, gapLine)])
      : "",
    room > 0 ? fold("About this run", [list(facts, facts.length, (fact) => prose(fact, 1000))]) : "",
  ];
}

function kindTally(findings: readonly Finding[]): string {
  const kinds = [...groupBy(findings, ({ kind }) => kind)];
  return `By kind: ${kinds.map(([kind, { length }]) => `${length} ${kind}`).join(", ")}.`;
}

function findingLine({ kind, path, line, side, message, excusedBy }: Finding): string {
  const place = `${code(`${path}:${line}`, 300)}${side === "base" ? " (before the change)" : ""}`;
  const until = excusedBy?.expiry ? ` until ${excusedBy.expiry}` : "";
  const excuse = excusedBy ? ` — *excused* ${prose(`by ${excusedBy.by}${until}: ${excusedBy.reason}`)}` : "";
  return `**${kind}** at ${place}: ${prose(message)}${excuse}`;
}

function findingInFull(finding: Finding, accept: string | undefined): string {
  const { excerpt, assertions, help, excusedBy, judgedBy } = finding;
  const quoted = (label: string, texts: readonly string[] = []) =>
    texts.slice(0, 3).map((text) => `${label}: ${code(text.trim())}`);
  return [
    findingLine(finding),
    ...quoted("Code", excerpt ? [excerpt] : []),
    ...quoted("Old", assertions?.before),
    ...quoted("New", assertions?.after),
    ...(judgedBy ? [`Judged by: ${prose(judgedBy.join(", "))}`] : []),
    ...(excusedBy ? [] : [`Help: ${prose(help, 500)}`]),
    ...(accept ? [`If intended: ${code(accept, COMMAND_LENGTH)}`] : []),
  ].join("\n  - ");
}

function gapLine({ what, reason }: Report["notMeasured"][number]): string {
  return `${code(what)}: ${prose(reason)}`;
}

function list<Item>(items: readonly Item[], room: number, show: (item: Item) => string): string {
  const lines = [...items.slice(0, room).map(show), more(items.length - room)].filter(Boolean);
  return lines.map((line) => `- ${line}`).join("\n");
}

function more(hidden: number): string {
  return hidden > 0 ? `… and ${hidden} more; the JSON report has all.` : "";
}

/** The summary is HTML, so it never holds a user's text. */
function fold(summary: string, paragraphs: readonly string[]): string {
  return [`<details><summary>${summary}</summary>`, ...paragraphs.filter(Boolean), "</details>"].join("\n\n");
}
