import fs from "node:fs";
import path from "node:path";
import { counted, type Environment, findExecutable, maskSecrets, messageOf, runProcess } from "@proofmark/core";
import { type Check, DEFAULT_TIMEOUT_MS } from "./definition";
import { named, type TestCase } from "./junit";
import { watchReports } from "./reports";
import type { Outcome } from "./result";

export interface Place {
  root: string;
  env: Environment;
  signal?: AbortSignal | undefined;
}

export interface Execution {
  outcome: Outcome;
  /** Undefined when there is no report to read. */
  cases?: TestCase[];
}

/** A git hook or a test runner around us leaves these, and they would send the project's own git and tests astray. */
const MISLEADING = /^(GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|OBJECT_DIRECTORY|COMMON_DIR)|NODE_TEST_CONTEXT)$/;
const SHELL_FOUND_NO_PROGRAM = 127;
const FAILURES_LISTED = 50;
const DECLARES_TESTS = /^\s*(await )?(test|it|describe|suite)\(/m;

export function environmentFor({ env: own }: Check, { root, env }: Place): Environment {
  return { ...Object.fromEntries(Object.entries(env).filter(([name]) => !MISLEADING.test(name))), PWD: root, ...own };
}

/** The file that the check starts. Undefined when it is missing, or when a shell will decide. */
export function programOf(check: Check, place: Place): string | undefined {
  const [name] = typeof check.command === "string" ? [] : check.command;
  return name === "node" ? process.execPath : name && findExecutable(name, place.root, environmentFor(check, place));
}

export function spell(command: Check["command"]): string {
  const quoted = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return maskSecrets(typeof command === "string" ? command : command.map(quoted).join(" "));
}

/** Runs one check once, in `place.root`. */
export async function execute(check: Check, place: Place): Promise<Execution> {
  const { command, junit, timeoutMs = DEFAULT_TIMEOUT_MS } = check;
  const program = programOf(check, place);
  if (typeof command !== "string" && !program) {
    return { outcome: { status: "unavailable", detail: `${spell(command.slice(0, 1))} was not found` } };
  }
  let readReports: (() => Promise<TestCase[]>) | undefined;
  try {
    readReports = junit === undefined ? undefined : watchReports(place.root, junit);
  } catch (error) {
    return { outcome: { status: "error", detail: `its report cannot be written: ${messageOf(error)}` } };
  }
  const { exitCode, problem, output, durationMs } = await runProcess(
    typeof command === "string" ? command : [program ?? "", ...command.slice(1)],
    { cwd: place.root, env: environmentFor(check, place), timeoutMs, signal: place.signal },
  );
  const finish = (status: Outcome["status"], detail?: string): Outcome => ({
    status,
    ...(exitCode !== undefined && { exitCode }),
    durationMs,
    completedAt: new Date().toISOString(),
    ...(detail && { detail, output }),
  });
  if (problem) return { outcome: finish("error", `it ${problem}`) };
  if (typeof command === "string" && exitCode === SHELL_FOUND_NO_PROGRAM) {
    return { outcome: finish("unavailable", "the shell did not find a program") };
  }

  const exitFault = exitCode === 0 ? undefined : `it exited with ${exitCode}`;
  const cases = await readReports?.().catch((error) => messageOf(error).replace(/^It/, "it"));
  const fault = typeof cases === "object" ? (faultIn(cases, place.root) ?? exitFault) : (exitFault ?? cases);
  const outcome = finish(fault ? "failed" : "passed", fault);
  return typeof cases === "object" ? { outcome: { ...outcome, tests: tally(cases) }, cases } : { outcome };
}

/** The report counts over the exit code, which a test can forge. */
function faultIn(cases: readonly TestCase[], root: string): string | undefined {
  const { passed, failed } = tally(cases);
  if (failed > 0) return `${counted(failed, "test")} failed`;
  if (passed === 0) return "its report holds no test that ran";
  const cutShort = cases.find((one) => endedEarly(one, root));
  return cutShort && `${cutShort.file} ended before it reported any of its tests`;
}

/** node:test lists a file that reported nothing as one test that passed. For a plain script, that is right. */
function endedEarly({ name, file }: TestCase, root: string): boolean {
  const onDisk = file !== undefined && name === file && path.join(root, file);
  return Boolean(onDisk && fs.existsSync(onDisk) && DECLARES_TESTS.test(fs.readFileSync(onDisk, "utf8")));
}

function tally(cases: readonly TestCase[]): NonNullable<Outcome["tests"]> {
  const those = (wanted: TestCase["status"]) => cases.filter(({ status }) => status === wanted);
  return {
    passed: those("passed").length,
    failed: those("failed").length,
    skipped: those("skipped").length,
    failures: those("failed").slice(0, FAILURES_LISTED).map(named),
  };
}
