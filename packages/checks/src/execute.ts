import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import {
  counted,
  type Environment,
  findExecutable,
  maskSecrets,
  messageOf,
  projectEnvironment,
  runProcess,
} from "@proofmark/core";
import { type Check, DEFAULT_TIMEOUT_MS, hasCommand } from "./definition";
import { type JunitReport, named, type TestCase } from "./junit";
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
  report?: JunitReport;
}

/** A git hook or a test runner around us leaves these, and they would send the project's own git and tests astray. */
const MISLEADING = /^(GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|OBJECT_DIRECTORY|COMMON_DIR)|NODE_TEST_CONTEXT)$/;
const SHELL_FOUND_NO_PROGRAM = 127;
const FAILURES_LISTED = 50;
const DECLARES_TESTS = /^\s*(await )?(test|it|describe|suite)\(/m;

export function environmentFor({ env: own, passEnv }: Check, { root, env }: Place): Environment {
  const inherited = Object.entries(projectEnvironment(env, passEnv)).filter(([name]) => !MISLEADING.test(name));
  return { ...Object.fromEntries(inherited), PWD: root, ...own };
}

/** The file that the check starts. Undefined when it is missing, or when a shell will decide. */
export function programOf(check: Check, place: Place): string | undefined {
  const [name] = typeof check.command === "string" ? [] : check.command;
  return name === "node" ? process.execPath : name && findExecutable(name, place.root, environmentFor(check, place));
}

/** Whether its program, if it has one, is there. A shell finds that out only by running. */
export function isStartable(check: Check, root: string, env: Environment = process.env): boolean {
  return !hasCommand(check) || typeof check.command === "string" || programOf(check, { root, env }) !== undefined;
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
  let readReports: (() => Promise<JunitReport>) | undefined;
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
    ...(detail && { detail: detail + noteOnWithheld(output, check, place), output }),
  });
  if (problem) return { outcome: finish("error", `it ${problem}`) };
  if (typeof command === "string" && exitCode === SHELL_FOUND_NO_PROGRAM) {
    return { outcome: finish("unavailable", "the shell did not find a program") };
  }

  const exitFault = exitCode === 0 ? undefined : `it exited with ${exitCode}`;
  const report = await readReports?.().catch((error) => messageOf(error).replace(/^It/, "it"));
  const judged = (fault: string | undefined) => finish(fault ? "failed" : "passed", fault);
  if (typeof report !== "object") return { outcome: judged(exitFault ?? report) };

  const { cases } = report;
  const silent = cases.find((one) => reportedNothing(one, place.root));
  const unnamed = silent !== undefined && childOutputIsLost();
  const cutShort = silent && !unnamed ? `${silent.file} ended before it reported any of its tests` : undefined;
  const tests = { ...tally(cases), ...(unnamed && { unnamed }) };
  return { outcome: { ...judged(faultIn(tests) ?? cutShort ?? exitFault), tests }, report };
}

/** A program that asks for a variable which its user did set would otherwise be a riddle. */
function noteOnWithheld(output: string, { env: own, passEnv }: Check, { env }: Place): string {
  const given = { ...projectEnvironment(env, passEnv), ...own };
  const words = new Set(output.split(/\W+/));
  const missed = Object.keys(env).filter((name) => words.has(name) && !(name in given));
  return missed.length > 0 ? `; it mentions ${missed.join(", ")}, which it did not inherit (see \`passEnv\`)` : "";
}

/** The report counts over the exit code, which a test can forge. */
function faultIn({ passed, failed }: NonNullable<Outcome["tests"]>): string | undefined {
  if (failed > 0) return `${counted(failed, "test")} failed`;
  return passed === 0 ? "its report holds no test that ran" : undefined;
}

/** So it is in Codex's sandbox, where node:test therefore hears only the exit code of each file. */
function childOutputIsLost(): boolean {
  return spawnSync(process.execPath, ["-p", "1"], { env: {} }).stdout?.toString().trim() !== "1";
}

/** node:test lists a file that reported nothing as one test that passed. For a plain script, that is right. */
export function reportedNothing({ name, file }: TestCase, root: string): boolean {
  const onDisk = file !== undefined && name === file && path.join(root, file);
  return Boolean(onDisk && fs.existsSync(onDisk) && DECLARES_TESTS.test(fs.readFileSync(onDisk, "utf8")));
}

export function tally(cases: readonly TestCase[]): NonNullable<Outcome["tests"]> {
  const those = (wanted: TestCase["status"]) => cases.filter(({ status }) => status === wanted);
  return {
    passed: those("passed").length,
    failed: those("failed").length,
    skipped: those("skipped").length,
    failures: those("failed").slice(0, FAILURES_LISTED).map(named),
  };
}
