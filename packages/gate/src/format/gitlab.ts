import { createHash } from "node:crypto";
import { blocks } from "@proofmark/core";
import type { Report } from "../report";
import { anchorsIn, byUrgency, type Failure, failureSentence, inertJson, oneLine } from "./forge";
import { verdictOf, verdictParagraph } from "./verdict";

const SEVERITY = { blocking: "blocker", important: "major", suggestion: "minor" } as const;

/** GitLab's Code Quality report: the open findings. The format has no place for excuses or for what was checked. */
export function formatGitlab(report: Report): string {
  const anchorOf = anchorsIn(report);
  const seen = new Map<string, number>();
  const issues = byUrgency(report.findings)
    .filter(({ excusedBy }) => !excusedBy)
    .map((finding) => {
      const { id, kind, severity, message } = finding;
      const { path, line, note } = anchorOf(finding);
      // GitLab keeps one issue for each fingerprint, and two short ids can be the same.
      const identity = `${id} ${kind} ${finding.path}`;
      const earlier = seen.get(identity) ?? 0;
      seen.set(identity, earlier + 1);
      return issue(kind, SEVERITY[severity], oneLine(message, 1000) + note, `${earlier} ${identity}`, path, line);
    });
  const { outcome } = verdictOf(report);
  // Neither a block nor a pass over nothing may look like a clean run.
  if (outcome === "blocked" ? !report.findings.some(blocks) : outcome !== "pass") {
    issues.push(issue("verdict", outcome === "blocked" ? "blocker" : "info", verdictParagraph(report), outcome));
  }
  return inertJson(issues);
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
    fingerprint: createHash("sha256").update(`proofmark ${identity}`).digest("hex"),
    location: { path, lines: { begin: line } },
  };
}
