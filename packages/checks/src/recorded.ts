import { CACHE_DIRECTORY } from "@proofmark/core";
import type { Comparison, Repository, Snapshot } from "@proofmark/diff-census";
import type { Check } from "./definition";
import { readEvidence } from "./evidence";
import { needsBaseTests } from "./rerun";
import { planReruns } from "./rerun/plan";
import type { CheckResult, Outcome } from "./result";
import { idleOutcome, resultOf } from "./selection";
import { treeKey } from "./tree-key";

/**
 * What earlier runs recorded for exactly this tree; `not-run` where they recorded nothing. It starts no command, and
 * does not depend on the environment.
 */
export async function recordedChecks(
  checks: readonly Check[],
  repository: Repository,
  { base, head, worktree, change }: Comparison,
): Promise<CheckResult[]> {
  const isTracked = Boolean(await change.trees?.head.list(CACHE_DIRECTORY));
  const [baseKey, headKey] = await Promise.all(
    [base, head].map(({ tree }) => (tree === null ? undefined : treeKey(repository, { tree, worktree }, checks))),
  );
  const recordOf = (check: Check, key: string | undefined) =>
    key === undefined || isTracked ? undefined : readEvidence(repository.root, check, key);

  async function outcomeOf(check: Check): Promise<Outcome> {
    const idle = idleOutcome(check, change);
    if (idle) return idle;
    const record = recordOf(check, headKey);
    if (!record) {
      return { status: "not-run", detail: isTracked ? `git tracks ${CACHE_DIRECTORY}` : "it has not run on this tree" };
    }
    const { baseTests: _, newTests: __, failsOnBase: ___, ...ofTreeAlone } = record.outcome;
    const isSameBase = record.base === base.tree;
    const outcome = isSameBase ? record.outcome : ofTreeAlone;
    if (outcome.status !== "passed") {
      const before = recordOf(check, baseKey)?.outcome;
      return before && failsAlike(outcome, before) ? { ...outcome, failsOnBase: true } : outcome;
    }
    const lacksReruns = !isSameBase && check.junit !== undefined && needsBaseTests(check, await planReruns(change));
    return lacksReruns ? { status: "not-run", detail: "it ran against another base" } : outcome;
  }
  return Promise.all(checks.map(async (check) => resultOf(check, await outcomeOf(check))));
}

/** The last result of each check on a snapshot, whatever it was compared with. */
export async function recordedOnTree(
  checks: readonly Check[],
  repository: Repository,
  snapshot: Snapshot,
): Promise<CheckResult[]> {
  const key = (await snapshot.source.list(CACHE_DIRECTORY)) ? undefined : await treeKey(repository, snapshot, checks);
  return checks.map((check) =>
    resultOf(check, (key && readEvidence(repository.root, check, key)?.outcome) || { status: "not-run" }),
  );
}

function failsAlike(now: Outcome, before: Outcome): boolean {
  const inherited = new Set(before.tests?.failures.map(({ name }) => name));
  const failures = now.tests?.failures ?? [];
  return now.status === before.status && now.status !== "stale" && failures.every(({ name }) => inherited.has(name));
}
