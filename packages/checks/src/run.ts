import path from "node:path";
import {
  CACHE_DIRECTORY,
  type Environment,
  messageOf,
  type NotMeasured,
  openCache,
  ProofmarkError,
  withLock,
} from "@proofmark/core";
import type { Comparison, Repository } from "@proofmark/diff-census";
import { cacheKey, missingInput } from "./cache";
import { type Check, DEFAULT_TIMEOUT_MS } from "./definition";
import { readEvidence, writeEvidence } from "./evidence";
import { execute, type Place } from "./execute";
import { needsBaseTests, rerun } from "./rerun";
import { planReruns } from "./rerun/plan";
import type { CheckResult, Outcome } from "./result";
import { idleOutcome, resultOf, skipChecks } from "./selection";
import { movedPaths, type TreeState, treeKey } from "./tree-key";

export interface RunOptions {
  repository: Repository;
  comparison: Comparison;
  /** Default: this process's environment. */
  env?: Environment;
  /** On abort, every process that was started ends, and the call rejects. */
  signal?: AbortSignal | undefined;
  onProgress?: ((status: string) => void) | undefined;
  /** A cached pass counts only under the same scope, such as a session. Without one, nothing is reused. */
  cacheScope?: string | undefined;
  /** Also run the new tests on the base's code. */
  proveNewTests?: boolean | undefined;
  /** Untracked files and folders that hold other jobs' results. They do not make the worktree another tree. */
  downloads?: readonly string[] | undefined;
}

export interface CheckRun {
  results: CheckResult[];
  notMeasured: NotMeasured[];
}

/** Names the worktree whose checks are running, for the commands that they start. */
const RUNNING_IN = "PROOFMARK_CHECKING";
const MOVED_LISTED = 100;
const PROGRESS_MS = 1000;

/**
 * Runs the checks in the worktree, one after another, and records each result for its tree. Undefined when the
 * worktree is not the comparison's head, since a result would then be about other code.
 */
export async function runChecks(checks: readonly Check[], options: RunOptions): Promise<CheckRun | undefined> {
  const { repository, comparison, signal, onProgress } = options;
  const { head, worktree, change } = comparison;
  if (checks.every((check) => idleOutcome(check, change)))
    return { results: skipChecks(checks, change, "it had nothing to run"), notMeasured: [] };
  if (head.tree === null || repository.bare) return undefined;
  refuseRecursion(options);
  const start = worktree ? { tree: head.tree, worktree } : await repository.snapshot("worktree");
  if ((await movedPaths(repository, [{ tree: head.tree }, start], checks, options.downloads)).length > 0)
    return undefined;

  const work = () => runInTurn(checks, start, options);
  let lock: string;
  try {
    lock = path.join(openCache(repository.root), "checks.lock");
  } catch {
    // A worktree that cannot be written can still be checked.
    return work();
  }
  const waitMs = checks.reduce((sum, { timeoutMs = DEFAULT_TIMEOUT_MS }) => sum + timeoutMs, DEFAULT_TIMEOUT_MS);
  return withLock(lock, work, {
    waitMs,
    signal,
    onWait: () => onProgress?.("Waiting for another check in this worktree"),
  });
}

function refuseRecursion({ repository, env = process.env }: RunOptions): void {
  if (env[RUNNING_IN] !== repository.root) return;
  throw new ProofmarkError(
    "CHECK_RECURSIVE",
    "One of this repository's checks runs `proofmark check`, which would run it again.",
    {
      help: "Add --static to that command, or take it out of the check.",
    },
  );
}

async function runInTurn(checks: readonly Check[], start: TreeState, options: RunOptions): Promise<CheckRun> {
  const { repository, comparison, env = process.env, signal } = options;
  const place = { root: repository.root, env: { ...env, [RUNNING_IN]: repository.root }, signal };
  const tree = await treeKey(repository, start, checks);
  const run: CheckRun = { results: [], notMeasured: [] };
  for (const [index, check] of checks.entries()) {
    const idle = idleOutcome(check, comparison.change);
    if (idle) {
      run.results.push(resultOf(check, idle));
      continue;
    }
    const { key, reused } = await lookUp(check, place, start, tree, options);
    const label = `${check.id} (${index + 1} of ${checks.length})`;
    let outcome = reused ?? (await withTicker(label, options, (show) => runOne(check, place, start, show, options)));
    const after = reused ? start : await repository.snapshot("worktree");
    const moved = reused ? [] : await movedPaths(repository, [start, after], checks, options.downloads);
    if (moved.length > 0) {
      outcome = stale(outcome, moved);
      // What passed earlier passed on a tree that is gone.
      run.results = run.results.map((result) => (result.status === "passed" ? stale(result, moved) : result));
    }
    run.results.push(resultOf(check, outcome));
    try {
      const evidence = { outcome, base: comparison.base.tree, cacheKey: key };
      if (!reused) writeEvidence(place.root, check, tree, evidence);
      // A stop sees the tree that the run left, and must say why running it again will not help.
      const left = moved.length > 0 ? await treeKey(repository, after, checks) : undefined;
      if (left && !readEvidence(place.root, check, left)) writeEvidence(place.root, check, left, evidence);
    } catch (error) {
      run.notMeasured.push({ what: "the record of these checks", reason: messageOf(error) });
    }
  }
  return run;
}

async function lookUp(
  check: Check,
  place: Place,
  { tree: head, worktree }: TreeState,
  tree: string,
  { repository, comparison, cacheScope, proveNewTests }: RunOptions,
): Promise<{ key?: string | undefined; reused?: Outcome }> {
  const missing = missingInput(check, place.root);
  if (missing) return { reused: { status: "unavailable", detail: `its cache input ${missing} is missing` } };
  if (!check.cache || cacheScope === undefined || !worktree?.complete) return {};
  // A record that came with the repository is anybody's word.
  if (await repository.source(head).list(CACHE_DIRECTORY)) return {};
  const key = cacheKey(check, place, cacheScope);
  const record = readEvidence(place.root, check, tree);
  const isWhole = check.junit === undefined || (record?.base === comparison.base.tree && !proveNewTests);
  const isHit = record?.outcome.status === "passed" && record.cacheKey === key && isWhole;
  return isHit ? { key, reused: { ...record.outcome, cached: true } } : { key };
}

async function runOne(
  check: Check,
  place: Place,
  { tree, worktree }: TreeState,
  onProgress: (status: string) => void,
  { repository, comparison: { base, change }, proveNewTests = false }: RunOptions,
): Promise<Outcome> {
  const { outcome, report } = await execute(check, place);
  if (!report || !worktree || base.tree === null || base.source === "empty") return outcome;
  const plan = await planReruns(change);
  if (!needsBaseTests(check, plan) && !proveNewTests) return outcome;
  const bench = { ...place, repository, trees: { base: base.tree, head: tree }, worktree, plan, onProgress };
  return { ...outcome, ...(await rerun(check, bench, report.cases, proveNewTests)) };
}

/** Says what is running, and for how long it has been. */
async function withTicker<T>(
  label: string,
  { onProgress }: RunOptions,
  work: (show: (status: string) => void) => Promise<T>,
): Promise<T> {
  const started = Date.now();
  let current = label;
  const show = (status = current): void => {
    current = status;
    onProgress?.(`Running ${status}, ${Math.round((Date.now() - started) / 1000)} s`);
  };
  show();
  const timer = setInterval(show, PROGRESS_MS);
  try {
    return await work(show);
  } finally {
    clearInterval(timer);
  }
}

function stale<T extends Outcome>(outcome: T, moved: readonly string[]): T {
  const more = moved.length > 3 ? ` and ${moved.length - 3} more` : "";
  const detail = `${moved.slice(0, 3).join(", ")}${more} changed while the checks ran`;
  const also = outcome.detail ? `; ${outcome.detail}` : "";
  return { ...outcome, status: "stale", detail: detail + also, movedPaths: moved.slice(0, MOVED_LISTED) };
}
