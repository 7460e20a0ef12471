import { blocks, counted, printable } from "@proofmark/core";
import { daysOf, gapsOf } from "../replay/totals";
import type { Replay, ReplayedCommit } from "../replay-report";
import { type Colors, colorsFor, type TextOptions } from "./findings";
import { page } from "./not-measured";

const REASONS_SHOWN = 3;
const GAPS_SHOWN = 5;

/** Totals by kind, then each commit that would have been blocked, then what was not checked. */
export function formatReplay(replay: Replay, options: TextOptions = {}): string {
  const colors = colorsFor(options);
  const stopped = replay.commits.filter(({ verdict }) => verdict !== "pass");
  return page([
    ...table(replay.totals),
    ...stopped.map((commit) => describe(commit, colors)),
    summary(replay, colors),
    shardNote(replay),
  ]);
}

function shardNote({ shard, totals }: Replay): string {
  if (!shard) return "";
  const part = `This is shard ${shard.index}/${shard.of}: ${totals.commits} of ${counted(shard.range, "commit")}.`;
  return `${part} Save each shard with --json, and join them with --merge.`;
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
  if (judged === 0) return "No commit was judged.";
  const share = `${((100 * totals.blocked) / judged).toFixed(1)}%`;
  const unjudged = totals.notJudged > 0 ? ` ${totals.notJudged} more could not be judged.` : "";
  const shown =
    commits.find(({ verdict }) => verdict === "blocked") ?? commits.find(({ findings }) => findings.length > 0);
  const example = shown?.commit.slice(0, 10);
  return [
    `${colors.bold(`${totals.blocked} of ${counted(judged, "commit")} (${share}) would have been blocked.`)}${unjudged}`,
    `Analyzed ${totals.filesAnalyzed} of ${counted(totals.filesChanged, "changed file")}, from ${daysOf(commits).join(" to ")}.`,
    ...gaps(commits),
    ...(example ? [`To see one in full: proofmark check --static --base ${example}^ --head ${example}`] : []),
  ].join("\n");
}

function gaps(commits: readonly ReplayedCommit[]): string[] {
  const counts = gapsOf(commits);
  const shown = counts.slice(0, GAPS_SHOWN);
  return [
    ...(shown.length > 0 ? ["Not checked:"] : []),
    ...shown.map(({ reason, commits: count }) => `  - in ${counted(count, "commit")}: ${printable(reason)}`),
    ...(counts.length > GAPS_SHOWN
      ? [`  … and ${counted(counts.length - GAPS_SHOWN, "more reason")}; --json has all.`]
      : []),
  ];
}
