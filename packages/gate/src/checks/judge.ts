import { type Check, type CheckResult, type CheckRun, recordedChecks, runChecks, skipChecks } from "@proofmark/checks";
import {
  counted,
  createFinding,
  type Environment,
  type Finding,
  type NotMeasured,
  ProofmarkError,
} from "@proofmark/core";
import type { Comparison, Repository } from "@proofmark/diff-census";
import { isAgent } from "../baseline/session-key";
import { isCi } from "../ci/environment";
import { someOf } from "../format/not-measured";
import { type Policy, placeOfCheck } from "../policy/read";
import { POLICY_FILE } from "../policy/schema";
import { importResults } from "./imports";

export interface CommandOptions {
  /** Run none of the project's commands, and write nothing in the repository. */
  static?: boolean;
  /** Run none, and count what earlier runs recorded for this very tree. A required check with no record blocks. */
  recorded?: boolean;
  /** Also run the new tests on the base's code. */
  proveTests?: boolean;
  /** `ID=PATH`: that check is not run, and its result is read from JUnit or SARIF files. PATH may be a folder or a glob. */
  results?: readonly string[];
  env?: Environment;
  signal?: AbortSignal;
  onProgress?: (status: string) => void;
}

export interface JudgedChecks extends CheckRun {
  findings: Finding[];
  /** Where each check is declared. */
  placeOf(id: string): { path: string; line: number };
}

type Declared = Pick<Policy, "config" | "files">;
type Options = CommandOptions & { repository?: Repository; session?: string | undefined };

const HELP: Readonly<Record<CheckResult["status"], string>> = {
  passed: "",
  failed: "fix what it reports, or say so if it failed before this change too",
  error: "find out why it does not finish; if it only needs longer, raise its `timeoutMs`",
  unavailable: "install it, or correct the check in the policy",
  stale: "leave the worktree alone while checks run; if a check writes those files, have git ignore them",
  "not-run": "run `proofmark check`",
};

/** An agent is told to leave the policy alone, so it is never sent there. */
const HELP_FOR_AGENT: typeof HELP = {
  ...HELP,
  error: "find out why it does not finish; if it only needs longer, hand off and tell the user",
  unavailable: "install what is missing; if you cannot, hand off and tell the user",
};

export async function judgeChecks(declared: Declared, comparison: Comparison, options: Options): Promise<JudgedChecks> {
  const { results, notMeasured } = await gather(declared.config.checks, comparison, options);
  const placeOf = (id: string) => placeOfCheck(declared.files, id) ?? { path: POLICY_FILE, line: 1 };
  // Nobody at a stop, and no replay of history, can bring the results of a check that runs elsewhere.
  const awaitsImports = isCi(options.env) && !options.recorded && options.repository !== undefined;
  const isDue = ({ status, required, unaffected, command }: CheckResult): boolean =>
    status === "not-run"
      ? required && !unaffected && (command === undefined ? awaitsImports : Boolean(options.recorded))
      : status !== "passed";
  const gaps = results.flatMap((result) => gapsIn(result, isDue(result)));
  const ranBlind = results.find(({ id, status, imported }) => status === "passed" && !imported && /test/i.test(id));
  if (ranBlind && declared.config.checks.every(({ junit }) => junit === undefined)) {
    gaps.push({ what: `which tests check ${ranBlind.id} ran, if any`, reason: "it names no `junit` report" });
  }
  if (options.proveTests && !results.some(({ newTests }) => newTests)) {
    gaps.push({ what: "whether the new tests fail on the base", reason: "no check with a `junit` report ran" });
  }
  const help = options.recorded || isAgent(options.env) ? HELP_FOR_AGENT : HELP;
  return {
    results,
    placeOf,
    findings: results.filter(isDue).map((result) => failure(result, placeOf(result.id), helpFor(result, help))),
    notMeasured: [...notMeasured, ...gaps],
  };
}

async function gather(checks: readonly Check[], comparison: Comparison, options: Options): Promise<CheckRun> {
  const imports = await importResults(options.results ?? [], checks, { ...options, comparison });
  // An imported check stays in the list, since its report's path is part of what the others' evidence is keyed by.
  const local = checks.map((check) => (imports.has(check.id) ? { ...check, command: [] } : check));
  const downloads = [...imports.values()].flatMap((one) => one.downloads).concat(comparison.leftovers ?? []);
  const run = await resultsOf(local, comparison, { ...options, downloads });
  return {
    results: run.results.map((result) => imports.get(result.id)?.result ?? result),
    notMeasured: [...run.notMeasured, ...[...imports.values()].flatMap((one) => one.notMeasured)],
  };
}

async function resultsOf(
  checks: readonly Check[],
  comparison: Comparison,
  options: Options & { downloads: readonly string[] },
): Promise<CheckRun> {
  const { repository, env = process.env, signal, onProgress, downloads, session = "" } = options;
  const skipped = (detail: string) => ({ results: skipChecks(checks, comparison.change, detail), notMeasured: [] });
  if (options.static || checks.length === 0) return skipped("project commands were not run");
  if (options.recorded && repository)
    return { results: await recordedChecks(checks, repository, comparison), notMeasured: [] };

  const cacheScope = isCi(env) ? undefined : session;
  const request = { comparison, env, signal, onProgress, cacheScope, downloads, proveNewTests: options.proveTests };
  const run = repository && (await runChecks(checks, { ...request, repository }));
  if (run) return run;
  const unrun = skipped("commands run only where the worktree is the head");
  const ids = unrun.results
    .filter(({ required, unaffected, command }) => required && !unaffected && command)
    .map(({ id }) => id);
  if (ids.length === 0 || options.recorded) return unrun;
  const message = `${counted(ids.length, "required check")} (${someOf(ids)}) cannot run, because the worktree is not the head that was named.`;
  throw new ProofmarkError("CHECK_NOT_RUN", message, {
    help: "Check that head out with nothing else changed, or pass --static to judge the rest.",
  });
}

function failure(result: CheckResult, place: { path: string; line: number }, help: string): Finding {
  const { id, required, status, detail, tests, failsOnBase } = result;
  const names = tests?.failures.map(({ name }) => name) ?? [];
  const which = names.length > 0 ? ` (${someOf(names)})` : "";
  return createFinding({
    kind: "check-failed",
    severity: required ? "blocking" : "important",
    ...place,
    subject: id,
    value: status,
    message: `the check "${id}" ${status === "not-run" ? "has no result" : "did not pass"}: ${detail}${which}${failsOnBase ? "; it fails on the base too" : ""}`,
    help,
  });
}

function helpFor({ id, status, command, imported }: CheckResult, help: typeof HELP): string {
  if (imported) return "fix what its jobs report, and have each of them upload a whole report that git does not track";
  if (command === undefined) return `download its jobs' reports, and pass them with \`--results ${id}=PATH\``;
  return `${help[status]}. Its command is \`${command}\``;
}

function gapsIn(
  { id, status, detail = "", unaffected, tests, baseTests, newTests }: CheckResult,
  isFinding: boolean,
): NotMeasured[] {
  const gaps: NotMeasured[] = [];
  if (status === "not-run" && !unaffected && !isFinding) gaps.push({ what: `check ${id}`, reason: detail });
  if (tests?.unnamed)
    gaps.push({
      what: `the tests of check ${id} by name`,
      reason: "in this sandbox, node:test reports only whole files",
    });
  if (baseTests?.status === "not-measured")
    gaps.push({ what: `the base's tests, in check ${id}`, reason: baseTests.reason });
  if (newTests?.status === "not-measured")
    gaps.push({ what: `the new tests on the base, in check ${id}`, reason: newTests.reason });
  const reran = baseTests?.status === "measured" ? baseTests : undefined;
  if (reran?.baseUnknown) gaps.push({ what: `which failures of check ${id} are inherited`, reason: reran.baseUnknown });
  const flaky = [...(tests?.flaky ?? []), ...(reran?.flaky ?? [])].map(({ name }) => ({
    what: name,
    reason: "a flaky test: it failed and then passed on the same code",
  }));
  return [...gaps, ...flaky];
}
