import { blocks, counted, groupBy, printable } from "@proofmark/core";
import type { Replay, ReplayedCommit } from "../replay-report";
import { type Colors, colorsFor, type TextOptions } from "./findings";
import { page } from "./not-measured";

const REASONS_SHOWN = 3;
const GAPS_SHOWN = 5;

/** Totals by kind, then each commit that would have been blocked, then what was not checked. */
export function formatReplay(replay: Replay, options: TextOptions = {}): string {
  const colors = colorsFor(options);
  const stopped = replay.commits.filter(({ verdict }) => verdict !== "pass");
  return page([...table(replay.totals), ...stopped.map((commit) => describe(commit, colors)), summary(replay, colors)]);
}

function table({ byKind }: Replay["totals"]): string[] {
  const rows = Object.entries(byKind).map(([kind, total]) => [kind, total.findings, total.commits, total.blocked]);
  const line = ([kind, ...counts]: (string | number)[]): string =>
    String(kind).padEnd(26) + counts.map((count) => String(count).padStart(10)).join("");
  return rows.length === 0 ? [] : [[["Kind", "Findings", "Commits", "Blocked"], ...rows].map(line).join("\n")];
}

function describe({ commit, date, subject, findings, error }: ReplayedCommit, colors: Colors): string {
  const reasons = findings.filter(blocks).map(({ kind, path, line, message }) => `${kind} ${path}:${line}: ${message}`);
  const more = reasons.length > REASONS_SHOWN ? [`… and ${reasons.length - REASONS_SHOWN} more`] : [];
  const details = error ? [`${error.message} ${error.help}`] : [...reasons.slice(0, REASONS_SHOWN), ...more];
  const label = error ? colors.yellow("not judged") : colors.red("blocked");
  const heading = `${label} ${commit.slice(0, 10)} ${date} ${printable(subject)}`;
  return [heading, ...details.map((detail) => `  ${printable(detail)}`)].join("\n");
}

function summary({ commits, totals }: Replay, colors: Colors): string {
  const judged = totals.commits - totals.notJudged;
  const share = `${((100 * totals.blocked) / judged).toFixed(1)}%`;
  const unjudged = totals.notJudged > 0 ? ` ${totals.notJudged} more could not be judged.` : "";
  const example = commits.find(({ verdict }) => verdict === "blocked")?.commit.slice(0, 10);
  return [
    `${colors.bold(`${totals.blocked} of ${counted(judged, "commit")} (${share}) would have been blocked.`)}${unjudged}`,
    `Analyzed ${totals.filesAnalyzed} of ${counted(totals.filesChanged, "changed file")}, from ${commits.at(-1)?.date} to ${commits[0]?.date}.`,
    ...gaps(commits),
    ...(example ? [`To see one in full: proofmark check --static --base ${example}^ --head ${example}`] : []),
  ].join("\n");
}

function gaps(commits: readonly ReplayedCommit[]): string[] {
  const entries = commits.flatMap(({ commit, notMeasured }) => notMeasured.map(({ reason }) => ({ commit, reason })));
  // Line numbers would make each parse error a reason of its own.
  const byReason = groupBy(entries, ({ reason }) =>
    reason.replace(/^lines? .* could not be parsed.*/, "some lines could not be parsed"),
  );
  const counts = [...byReason].map(([reason, group]) => ({
    reason,
    count: new Set(group.map(({ commit }) => commit)).size,
  }));
  const shown = counts.sort((a, b) => b.count - a.count).slice(0, GAPS_SHOWN);
  return [
    ...(shown.length > 0 ? ["Not checked:"] : []),
    ...shown.map(({ reason, count }) => `  - in ${counted(count, "commit")}: ${printable(reason)}`),
    ...(counts.length > GAPS_SHOWN
      ? [`  … and ${counted(counts.length - GAPS_SHOWN, "more reason")}; --json has all.`]
      : []),
  ];
}
