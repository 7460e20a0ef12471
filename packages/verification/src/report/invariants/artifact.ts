import { problem, quoted, type ReportProblem } from "../problem";
import type { VerificationReport } from "../schema";
import { isUnfilled } from "../values";

/** The digest decides and the path does not, so that a report outlives a rename. */
export function artifactProblems(
  report: VerificationReport,
  artifact: { path: string; sha256: string } | undefined,
): ReportProblem[] {
  const digest = report.artifact?.sha256.trim().toLowerCase() ?? "";
  if (isUnfilled(digest)) {
    const message = "The report gives no digest of its artifact, so an edit would go unnoticed.";
    return [
      problem(
        "artifact-unbound",
        "LOW",
        message,
        'Add the header lines "Artifact" and "Artifact SHA-256", or `artifact` in JSON.',
      ),
    ];
  }
  if (!artifact) {
    const message = "The report's digest was not compared with its artifact.";
    return [
      problem("artifact-unchecked", "LOW", message, "Give the artifact too, to see whether the report is stale."),
    ];
  }
  if (digest === artifact.sha256.toLowerCase()) return [];
  const message = `The report is stale: ${quoted(artifact.path)} is not what was reviewed.`;
  return [problem("artifact-stale", "HIGH", message, "Review the artifact again as it is now.")];
}
