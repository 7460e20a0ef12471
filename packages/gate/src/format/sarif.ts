import type { Finding, FindingKind } from "@proofmark/core";
import { explain } from "../explain";
import type { Report } from "../report";
import {
  anchorsIn,
  byUrgency,
  excuseOf,
  type Failure,
  failureSentence,
  fitted,
  inertJson,
  leftOutSentence,
  oneLine,
  shownSeverity,
} from "./forge";
import { verdictOf, verdictParagraph } from "./verdict";

export interface SarifOptions {
  /** Proofmark's version, for the log's `tool`. */
  version?: string;
}

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";
const LEVELS = { blocking: "error", important: "warning", suggestion: "note" } as const;

/** GitHub keeps 5,000 results of a run, and refuses a file over 10 MB. */
const MAX_RESULTS = 5000;
const MAX_BYTES = 10_000_000;
const MAX_NOTIFICATIONS = 200;
const NAME_LENGTH = 255;
const TEXT_LENGTH = 1024;

/** Excuses that are written beside the code. The others are kept in files of their own. */
const IN_SOURCE = ["exception", "cite-allow"];

/** A SARIF 2.1.0 log of one run. Past GitHub's limits the least urgent findings go, and a notification says so. */
export function formatSarif(report: Report, options: SarifOptions = {}): string {
  const findings = byUrgency(report.findings);
  return fitted(MAX_RESULTS, MAX_BYTES, (room) => log(runOf(report, findings.slice(0, room), options)));
}

/** It has no `results`: an empty list would mean that every earlier alert has been fixed. */
export function sarifFailure(failure: Failure, options: SarifOptions): string {
  const toolExecutionNotifications = [notification("error", failureSentence(failure))];
  return log({ tool: toolOf([], options), invocations: [{ executionSuccessful: false, toolExecutionNotifications }] });
}

function log(run: object): string {
  return inertJson({ $schema: SCHEMA, version: "2.1.0", runs: [run] });
}

function toolOf(rules: readonly object[], { version }: SarifOptions) {
  return { driver: { name: "Proofmark", version, rules } };
}

function runOf(report: Report, findings: readonly Finding[], options: SarifOptions) {
  const anchorOf = anchorsIn(report);
  const declared = new Map(report.rules.map((rule) => [rule.id, rule]));
  const rules = new Map<string, { index: number; descriptor: object }>();
  const results = findings.map((finding) => {
    const { id, kind, severity, excusedBy } = finding;
    const ruleId = oneLine((kind === "rule-violated" && finding.ruleId) || kind, NAME_LENGTH);
    const source = kind === "rule-violated" ? declared.get(finding.ruleId ?? "") : undefined;
    const rule = rules.get(ruleId) ?? { index: rules.size, descriptor: descriptorOf(ruleId, kind, source) };
    rules.set(ruleId, rule);
    const { path, line = 1, note } = anchorOf(finding);
    const said = `${oneLine(finding.message, 600)}${note}`;
    const justification = excusedBy && excuseOf(excusedBy);
    return {
      ruleId,
      ruleIndex: rule.index,
      level: LEVELS[shownSeverity(finding, report)],
      message: message(
        excusedBy ? `Excused: ${said} (${justification})` : `${said.replace(/\.$/, "")}. Help: ${finding.help}`,
      ),
      locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(path) }, region: { startLine: line } } }],
      partialFingerprints: { "proofmarkFindingId/v1": id },
      suppressions: excusedBy
        ? [{ kind: IN_SOURCE.includes(excusedBy.by) ? "inSource" : "external", justification }]
        : [],
      properties: { kind, severity, side: finding.side },
    };
  });
  const descriptors = [...rules.values()].map(({ descriptor }) => descriptor);
  return {
    tool: toolOf(descriptors, options),
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications(report, results.length) }],
    results,
    properties: { verdict: report.verdict, mode: report.policy.mode, counts: report.counts },
  };
}

function descriptorOf(id: string, kind: FindingKind, rule: Report["rules"][number] | undefined) {
  const page = explain(kind);
  const [, summary = kind] = page.split("\n\n");
  return {
    id,
    shortDescription: message(rule?.title ?? summary),
    fullDescription: message(rule ? `${rule.title} (${rule.registry}:${rule.line})` : summary),
    // The page's links lead to its neighbours, which a viewer does not have.
    help: { text: page, markdown: page.replace(/\[([^\]\n]+)\]\((?!https?:)[^)\s]+\)/g, "$1") },
  };
}

function notifications(report: Report, shown: number) {
  const { notMeasured, findings } = report;
  const leftOut = (count: number, what: string) =>
    count > 0 ? [notification("warning", leftOutSentence(count, what))] : [];
  const { outcome } = verdictOf(report);
  return [
    notification(outcome === "blind" || outcome === "empty" ? "warning" : "note", verdictParagraph(report)),
    ...leftOut(findings.length - shown, "finding"),
    ...notMeasured
      .slice(0, MAX_NOTIFICATIONS)
      .map(({ what, reason }) => notification("warning", `Not measured: ${oneLine(what, 400)} (${reason})`)),
    ...leftOut(notMeasured.length - MAX_NOTIFICATIONS, "not-measured item"),
  ];
}

function notification(level: string, text: string) {
  return { level, message: message(text) };
}

/** In a SARIF message, braces are placeholders and square brackets are links. */
function message(text: string): { text: string } {
  for (let length = TEXT_LENGTH; ; length = Math.floor(length * 0.75)) {
    const escaped = oneLine(text, length)
      .replace(/[\\[\]]/g, "\\$&")
      .replace(/[{}]/g, "$&$&");
    if (escaped.length <= TEXT_LENGTH) return { text: escaped };
  }
}

function uriOf(path: string): string {
  // The round trip replaces lone surrogates, which cannot be encoded.
  return Buffer.from(path).toString().split("/").map(encodeURIComponent).join("/");
}
