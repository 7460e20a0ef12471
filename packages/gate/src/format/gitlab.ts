import { sha256 } from "@proofmark/core";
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
} from "./forge";
import { verdictOf, verdictParagraph } from "./verdict";

const SEVERITY = { blocking: "blocker", important: "major", suggestion: "minor" } as const;

/** GitLab parses the whole report within one request, and may refuse one over 50 MB. These stay well below that. */
const MAX_ISSUES = 5000;
const MAX_BYTES = 10_000_000;

/** GitLab's Code Quality report. Each entry counts as a fault there, so a clean run is an empty list. */
export function formatGitlab(report: Report): string {
  const issues = issuesOf(report);
  const { outcome } = verdictOf(report);
  // A pass over nothing must not look like a clean run.
  const notes =
    outcome === "blind" || outcome === "empty" ? [issue("verdict", "info", verdictParagraph(report), outcome)] : [];
  return fitted(MAX_ISSUES, MAX_BYTES, (room) => {
    const hidden = issues.length - room;
    const cut = hidden > 0 ? [issue("left-out", "info", leftOutSentence(hidden, "finding"), "left-out")] : [];
    return inertJson([...issues.slice(0, room), ...cut, ...notes]);
  });
}

function issuesOf(report: Report) {
  const anchorOf = anchorsIn(report);
  const seen = new Map<string, number>();
  return byUrgency(report.findings).map((finding) => {
    const { id, kind, severity, message, excusedBy } = finding;
    const { path, line, note } = anchorOf(finding);
    // GitLab keeps one issue for each fingerprint, and two short ids can be the same.
    const identity = `${id} ${kind} ${finding.path}`;
    const earlier = seen.get(identity) ?? 0;
    seen.set(identity, earlier + 1);
    const said = oneLine(message, 1000) + note;
    const description = excusedBy ? `Excused: ${said} (${excuseOf(excusedBy)})` : said;
    return issue(kind, excusedBy ? "info" : SEVERITY[severity], description, `${earlier} ${identity}`, path, line);
  });
}

export function gitlabFailure(failure: Failure): string {
  return inertJson([issue("could-not-judge", "blocker", failureSentence(failure), failure.code)]);
}

function issue(name: string, severity: string, description: string, identity: string, path = ".", line = 1) {
  return {
    type: "issue",
    check_name: `proofmark/${name}`,
    description,
    severity,
    fingerprint: sha256(`proofmark ${identity}`),
    location: { path, lines: { begin: line } },
  };
}
