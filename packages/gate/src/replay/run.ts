import { ProofmarkError, shorten, utcDate } from "@proofmark/core";
import type { Comparison, PastCommit, Repository } from "@proofmark/diff-census";
import { version as ownVersion } from "../../package.json";
import { checkComparison } from "../check";
import { exceptionsIn } from "../exceptions";
import { type RepositoryOptions, withRepository } from "../open";
import { commitSchema, type Replay, type ReplayedCommit } from "../replay-report";
import { partOf, requireValidShard, type Shard } from "./shard";
import { refuseIfNoneJudged, totalsOf } from "./totals";

export interface ReplayOptions extends RepositoryOptions {
  /** The newest commit. Default: HEAD. */
  ref?: string;
  /** How many first-parent commits. Default: 100. */
  last?: number;
  /** Judge only this part of them. `mergeReplay` joins the parts. */
  shard?: Shard;
  /** What a shard is stamped with. Default: this package's version. */
  version?: string;
  onProgress?: (done: number, total: number) => void;
}

const DEFAULT_COMMITS = 100;
const SUBJECT_LENGTH = 200;

/** The static check on each of the last commits, as of its own date. Runs none of the project's code. */
export async function replay(options: ReplayOptions = {}): Promise<Replay> {
  const { ref = "HEAD", last = DEFAULT_COMMITS, shard, version = ownVersion, onProgress, signal } = options;
  if (shard) requireValidShard(shard);
  return withRepository(options, async (repository) => {
    const range: PastCommit[] = [];
    for await (const commit of repository.history(ref)) if (range.push(commit) >= last) break;
    const past = shard ? partOf(range, shard) : range;

    const commits: ReplayedCommit[] = [];
    let upcoming = past[0] && compare(repository, past[0]);
    for (const [index, commit] of past.entries()) {
      signal?.throwIfAborted();
      onProgress?.(index, past.length);
      const [comparison, next] = [await upcoming, past[index + 1]];
      // Git lists the next commit's files while this one's are parsed.
      upcoming = next && compare(repository, next);
      if (comparison) commits.push(inSchemaOrder(await judge(commit, comparison)));
    }
    onProgress?.(past.length, past.length);
    // A shard may hold just the one commit that cannot be judged, so only the whole is refused.
    if (!shard) refuseIfNoneJudged(commits);
    const tip = range[0]?.id ?? ref;
    return {
      schemaVersion: 1,
      ref,
      ...(shard && { shard: { index: shard.index, of: shard.of, tip, range: range.length, version } }),
      commits,
      totals: totalsOf(commits),
      ...((shard?.index ?? 1) === 1 && { exceptions: await exceptionsAt(repository, tip) }),
    };
  });
}

/** Reading a shard puts its keys in this order, and a merged replay must equal a whole one byte for byte. */
function inSchemaOrder(commit: ReplayedCommit): ReplayedCommit {
  return commitSchema.safeParse(commit).data ?? commit;
}

/** Leaves out whatever depends on today's date, so that the same commits always give the same replay. */
async function exceptionsAt(repository: Repository, tip: string): Promise<NonNullable<Replay["exceptions"]>> {
  try {
    const { exceptions, notMeasured } = await exceptionsIn(repository, await repository.snapshot({ ref: tip }));
    return {
      markers: exceptions.map(({ path, line, ruleIds, expiry, reason }) => ({ path, line, ruleIds, expiry, reason })),
      notMeasured: notMeasured.map(({ what, reason }) => ({ what, reason })),
    };
  } catch (error) {
    if (!(error instanceof ProofmarkError)) throw error;
    return { markers: [], notMeasured: [], error: error.message };
  }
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
