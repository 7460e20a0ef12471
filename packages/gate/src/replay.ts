import { blocks, counted, groupBy, ProofmarkError, shorten, utcDate } from "@proofmark/core";
import type { Comparison, PastCommit, Repository } from "@proofmark/diff-census";
import { checkComparison } from "./check";
import { type RepositoryOptions, withRepository } from "./open";
import type { Replay, ReplayedCommit } from "./replay-report";

export interface ReplayOptions extends RepositoryOptions {
  /** The newest commit. Default: HEAD. */
  ref?: string;
  /** How many first-parent commits. Default: 100. */
  last?: number;
  onProgress?: (done: number, total: number) => void;
}

const DEFAULT_COMMITS = 100;
const SUBJECT_LENGTH = 200;

/** The static check on each of the last commits, as of its own date. Runs none of the project's code. */
export async function replay(options: ReplayOptions = {}): Promise<Replay> {
  const { ref = "HEAD", last = DEFAULT_COMMITS, onProgress, signal } = options;
  return withRepository(options, async (repository) => {
    const past: PastCommit[] = [];
    for await (const commit of repository.history(ref)) if (past.push(commit) >= last) break;

    const commits: ReplayedCommit[] = [];
    let upcoming = past[0] && compare(repository, past[0]);
    for (const [index, commit] of past.entries()) {
      signal?.throwIfAborted();
      onProgress?.(index, past.length);
      const [comparison, next] = [await upcoming, past[index + 1]];
      // Git lists the next commit's files while this one's are parsed.
      upcoming = next && compare(repository, next);
      if (comparison) commits.push(await judge(commit, comparison));
    }
    onProgress?.(past.length, past.length);
    refuseIfNoneJudged(commits);
    return { schemaVersion: 1, ref, commits, totals: totalsOf(commits) };
  });
}

/** Never rejects, since nothing awaits it until its turn. */
async function compare(repository: Repository, { id, base }: PastCommit): Promise<Comparison | Error> {
  if (base === undefined) {
    return new ProofmarkError("SHALLOW_CLONE", "This is a shallow clone, and its history stops here.", {
      help: "Run `git fetch --unshallow`.",
    });
  }
  return repository.compare({ base, head: id }).catch((error: Error) => error);
}

async function judge({ id, time, subject }: PastCommit, comparison: Comparison | Error): Promise<ReplayedCommit> {
  const commit = { commit: id, date: utcDate(time), subject: shorten(subject, SUBJECT_LENGTH) };
  try {
    if (comparison instanceof Error) throw comparison;
    const { verdict, findings, notMeasured, counts } = await checkComparison(comparison, {
      static: true,
      measure: false,
      asOf: commit.date,
    });
    return { ...commit, verdict, findings, notMeasured, counts };
  } catch (error) {
    // A policy that was broken for a day should not end the whole replay.
    if (!(error instanceof ProofmarkError)) throw error;
    const { code, message, help } = error;
    return { ...commit, verdict: "not-judged", findings: [], notMeasured: [], error: { code, message, help } };
  }
}

function refuseIfNoneJudged(commits: readonly ReplayedCommit[]): void {
  const error = commits.every(({ verdict }) => verdict === "not-judged") && commits[0]?.error;
  if (error)
    throw new ProofmarkError(
      error.code,
      `None of ${counted(commits.length, "commit")} could be judged. ${error.message}`,
      error,
    );
}

function totalsOf(commits: readonly ReplayedCommit[]): Replay["totals"] {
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
