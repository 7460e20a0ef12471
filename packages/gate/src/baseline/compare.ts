import { didYouMean, ProofmarkError, writeStored } from "@proofmark/core";
import type { CompareRequest, Comparison, Repository, Snapshot } from "@proofmark/diff-census";
import { isCi } from "../ci/environment";
import type { Report } from "../report";
import { absorbAll } from "./absorb";
import type { SessionOptions } from "./commands";
import { damaged, Homes } from "./homes";
import { currentSession, isAgent } from "./session-key";
import type { Baseline, BaselineStore } from "./store";

/** Undefined when the request names its own sides, or the session has no baseline. */
export async function activeBaseline(
  repository: Repository,
  { base, head, staged, patch, session: named, env }: CompareRequest & SessionOptions,
): Promise<{ baseline: Baseline; store: BaselineStore } | undefined> {
  if (base !== undefined || head !== undefined || staged || patch) {
    if (named === undefined) return undefined;
    throw new ProofmarkError("CONFLICTING_OPTIONS", "`--session` compares the worktree with that session's baseline.", {
      help: "Leave out `--base`, `--head`, `--staged` and `--diff`, or leave out `--session`.",
    });
  }
  const session = currentSession(named, env);
  const active = repository.bare ? undefined : await new Homes(repository).findTrusted(session, env);
  // A job's verdict must not hang on a baseline that it did not ask for, unless it is that of the agent who asks.
  if (named === undefined && isCi(env) && !(isAgent(env) && active?.baseline?.follows)) return undefined;
  if (!active && named === undefined) return undefined;
  if (!active) {
    const known = new Homes(repository).main.sessions();
    const hint = didYouMean(known.find((key) => key.endsWith(`-${session}`)) ?? session, known);
    throw new ProofmarkError("BASELINE_MISSING", `Session ${session} has no baseline in this worktree.`, {
      help: `${hint}Leave out \`--session\` to compare with the merge base, or take one with \`proofmark begin\`.`,
    });
  }
  const { baseline, store } = active;
  if (!baseline) throw damaged(session, "is damaged, or was written by a later version");
  return { baseline, store };
}

/** `others` are what somebody else did in files that the base could not take in. */
export async function compareWithBaseline(
  repository: Repository,
  store: BaselineStore,
  baseline: Baseline,
  worktree?: Snapshot,
): Promise<{ comparison: Comparison; others: Comparison[] }> {
  const { session, commit, takenAt } = baseline;
  repository.borrow(store.objectsOf(baseline));
  try {
    await repository.source(baseline.tree).list("");
    const arrived = baseline.follows && commit ? await repository.arrivals(commit, new Date(takenAt)) : [];
    const { tree, others = [] } = await absorbAll(repository, baseline, arrived);
    const since = arrived.length > 0 ? ", with what was pulled or checked out since" : "";
    const reason = `the baseline of session ${session}, taken at ${takenAt.slice(0, 19)}Z${since}`;
    const comparison = await repository.compare({ baseline: { tree, reason, worktree } });
    const changes = await Promise.all(others.map(({ from, to }) => repository.compareTrees(from, to)));
    return { comparison, others: changes.map((change) => ({ ...comparison, change, target: change.trees?.base })) };
  } catch (error) {
    const isLost = error instanceof ProofmarkError && error.code === "OBJECT_MISSING";
    throw isLost ? damaged(session, "has lost some of its files") : error;
  }
}

/** The report, with the place where it was kept. A place that cannot be written costs no verdict. */
export function keepReport(repository: Repository, session: string, report: Report): Report {
  try {
    const reportPath = new Homes(repository).writable().reportOf(session);
    writeStored(reportPath, report);
    return { ...report, reportPath };
  } catch {
    return report;
  }
}
