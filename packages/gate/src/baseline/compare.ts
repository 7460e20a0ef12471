import { ProofmarkError, writeStored } from "@proofmark/core";
import type { CompareRequest, Comparison, Repository } from "@proofmark/diff-census";
import type { Report } from "../report";
import type { SessionOptions } from "./commands";
import { damaged, Homes } from "./homes";
import { currentSession } from "./session-key";
import type { Baseline, BaselineStore } from "./store";

/** The worktree against the session's baseline. Undefined when the request names its own sides, or there is none. */
export async function compareInSession(
  repository: Repository,
  { base, head, staged, patch, session: named, env }: CompareRequest & SessionOptions,
): Promise<{ comparison: Comparison; baseline: Baseline } | undefined> {
  if (base !== undefined || head !== undefined || staged || patch) {
    if (named === undefined) return undefined;
    throw new ProofmarkError("CONFLICTING_OPTIONS", "`--session` compares the worktree with that session's baseline.", {
      help: "Leave out `--base`, `--head`, `--staged` and `--diff`, or leave out `--session`.",
    });
  }
  const session = currentSession(named, env);
  const active = repository.bare ? undefined : await new Homes(repository).find(session);
  if (!active && named === undefined) return undefined;
  if (!active) {
    throw new ProofmarkError("BASELINE_MISSING", `Session ${session} has no baseline in this worktree.`, {
      help: "Leave out `--session` to compare with the merge base, or take one with `proofmark begin`.",
    });
  }
  const { baseline, store } = active;
  if (!baseline) throw damaged(session, "is damaged, or was written by a later version");
  return { comparison: await compareWithBaseline(repository, store, baseline), baseline };
}

export async function compareWithBaseline(
  repository: Repository,
  store: BaselineStore,
  baseline: Baseline,
): Promise<Comparison> {
  const { session, tree, takenAt } = baseline;
  repository.borrow(store.objectsOf(baseline));
  const reason = `the baseline of session ${session}, taken at ${takenAt.slice(0, 19)}Z`;
  return repository.compare({ baseline: { tree, reason } }).catch((error) => {
    const isLost = error instanceof ProofmarkError && error.code === "OBJECT_MISSING";
    throw isLost ? damaged(session, "has lost some of its files") : error;
  });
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
