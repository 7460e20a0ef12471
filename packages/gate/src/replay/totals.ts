import { blocks, counted, groupBy, ProofmarkError } from "@proofmark/core";
import type { Replay, ReplayedCommit } from "../replay-report";

export function refuseIfNoneJudged(commits: readonly ReplayedCommit[]): void {
  const error = commits.every(({ verdict }) => verdict === "not-judged") && commits[0]?.error;
  if (error)
    throw new ProofmarkError(
      error.code,
      `None of ${counted(commits.length, "commit")} could be judged. ${error.message}`,
      error,
    );
}

export function totalsOf(commits: readonly ReplayedCommit[]): Replay["totals"] {
  const findings = commits.flatMap(({ commit, findings: own }) => own.map((finding) => ({ commit, finding })));
  const byKind = [...groupBy(findings, ({ finding }) => finding.kind)].map(([kind, group]) => {
    const commitsWith = (found: typeof group): number => new Set(found.map(({ commit }) => commit)).size;
    const blocked = commitsWith(group.filter(({ finding }) => blocks(finding)));
    return [kind, { findings: group.length, commits: commitsWith(group), blocked }] as const;
  });
  const sum = (count: (commit: ReplayedCommit) => number | undefined): number =>
    commits.reduce((total, commit) => total + (count(commit) ?? 0), 0);
  return {
    commits: commits.length,
    blocked: sum(({ verdict }) => Number(verdict === "blocked")),
    notJudged: sum(({ verdict }) => Number(verdict === "not-judged")),
    filesChanged: sum(({ counts }) => counts?.filesChanged),
    filesAnalyzed: sum(({ counts }) => counts?.filesAnalyzed),
    byKind: Object.fromEntries(byKind.sort(([, a], [, b]) => b.blocked - a.blocked || b.findings - a.findings)),
  };
}

export interface Gap {
  reason: string;
  commits: number;
  /** What went unmeasured, each named once. */
  names: string[];
}

/** What was not measured, by reason. The one that touches most commits comes first. */
export function gapsOf(commits: readonly ReplayedCommit[]): Gap[] {
  const entries = commits.flatMap(({ commit, notMeasured }) => notMeasured.map((entry) => ({ commit, ...entry })));
  // Line numbers would make each parse error a reason of its own.
  const byReason = groupBy(entries, ({ reason }) =>
    reason.replace(/^lines? .* could not be parsed.*/, "some lines could not be parsed"),
  );
  const gaps = [...byReason].map(([reason, group]) => ({
    reason,
    commits: new Set(group.map(({ commit }) => commit)).size,
    names: [...new Set(group.map(({ what }) => what))],
  }));
  return gaps.sort((a, b) => b.commits - a.commits);
}

/** The earliest and the latest day. Commit dates need not follow the order of history. */
export function daysOf(commits: readonly ReplayedCommit[]): [first: string, last: string] {
  const dates = commits.map(({ date }) => date).sort();
  return [dates[0] ?? "", dates.at(-1) ?? ""];
}
