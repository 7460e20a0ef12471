import { problem, quoted, type ReportProblem } from "../problem";
import { isUnfilled } from "../values";
import type { Review } from "./review";

const COUNT_HELP = "Run the same tests on both, as `proofmark verify delta` does, and state how many agree.";

export function implementationProblems({ report: { implementation, verdict } }: Review): ReportProblem[] {
  if (!implementation) {
    return [problem("agreement-unstated", "HIGH", "The report has no level and no behavioural delta.", COUNT_HELP)];
  }
  const { level, levelReason, libraryConstraint, agreeing, differences, blocked = "" } = implementation;
  const problems: ReportProblem[] = [];
  if ((level === "2" || level === "3") && isUnfilled(levelReason)) {
    const help = "Say why a lower level would have shown no difference worth reporting.";
    problems.push(problem("level-unexplained", "HIGH", `Level ${level} was used, with no reason.`, help));
  }
  const isPinned =
    !isUnfilled(libraryConstraint) && !/^(?:none|no|not pinned|unpinned)\b/i.test(libraryConstraint.trim());
  if (isPinned && (level === "3" || level === "4-blocked")) {
    const message = `Level ${level[0]} takes another library, which the constraint ${quoted(libraryConstraint)} rules out.`;
    problems.push(problem("library-pin-ignored", "HIGH", message, "Compare at level 1 or 2, with the pinned library."));
  }
  if (level === "4-blocked" && isUnfilled(blocked)) {
    const help = "Name the alternative, why it would be a useful comparison, and what it needs.";
    problems.push(
      problem("blocked-note-missing", "HIGH", "Level 4 is blocked, and no note says what could not be tried.", help),
    );
  }
  if (differences.length > 0 && agreeing === undefined) {
    problems.push(
      problem("agreement-unstated", "LOW", "The report does not say how many of the other tests agree.", COUNT_HELP),
    );
  } else if (differences.length === 0 && !agreeing) {
    // A blocked note or a request for changes already admits that the two were not shown to agree.
    const severity = verdict === "PASS" && level !== "4-blocked" ? "HIGH" : "MEDIUM";
    problems.push(
      problem(
        "agreement-unstated",
        severity,
        "The report shows no test that differs, and counts none that agree.",
        COUNT_HELP,
      ),
    );
  }
  return problems;
}
