import type { Breach } from "@proofmark/tribunal";
import type { Report } from "../report";

/** What the record keeps of a report: what was found and where, and none of the code. */
export function verdictFacts({
  verdict,
  session,
  base,
  head,
  findings,
  checks,
  notMeasured,
}: Report): Record<string, unknown> {
  const loud = findings.filter(({ severity }) => severity !== "suggestion");
  return {
    session,
    verdict,
    base: base.tree,
    head: head.tree,
    findings: loud.map(({ id, kind, severity, path, excusedBy }) => ({
      id,
      kind,
      severity,
      path,
      excused: excusedBy?.reason,
    })),
    checks: checks.map(({ id, status }) => ({ id, status })),
    not_measured: notMeasured.length,
  };
}

/** The rules, and never the command or the message. */
export function vetoFacts(breaches: readonly Breach[]): Record<string, unknown> {
  return {
    rules: breaches
      .filter(({ force }) => force !== "warn")
      .map(({ ban: { act, rule } }) => ({ act, file: rule.file, line: rule.lines[0] })),
  };
}
