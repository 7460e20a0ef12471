import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import spawn from "cross-spawn";
import type { Environment } from "./executable";
import { OutputTail } from "./output-tail";
import { openInput, openOutputPipe } from "./stdio";
import { killTree, processesOf, RUN_VARIABLE, signalGroup, startGuard } from "./tree";

interface ProcessOptions {
  cwd: string;
  env: Environment;
  timeoutMs: number;
  /** On abort the whole process tree ends, and the call rejects. */
  signal?: AbortSignal | undefined;
  /** What it reads on stdin. Default: nothing. */
  input?: string | undefined;
  /** Keep stdout whole and unmasked, apart from `output`. A process that prints more than 64 MiB is ended. */
  keepStdout?: boolean | undefined;
}

export interface ProcessResult {
  /** Undefined when it did not exit by itself. `problem` then says why. */
  exitCode: number | undefined;
  problem: string | undefined;
  /** The end of stdout and stderr together, with secrets masked. */
  output: string;
  /** With `keepStdout`; else empty. */
  stdout: string;
  durationMs: number;
}

/** How long a process gets to tidy up, and its output to drain. */
const GRACE_MS = 1000;
const MAX_STDOUT_MIB = 64;

/** Runs a list without a shell, or a string with one. Nothing in its process group outlives it. */
export async function runProcess(command: readonly string[] | string, options: ProcessOptions): Promise<ProcessResult> {
  const { cwd, timeoutMs, signal } = options;
  signal?.throwIfAborted();
  const [program = "", ...args] = typeof command === "string" ? [command] : command;
  const mark = randomUUID();
  const env = { ...options.env, [RUN_VARIABLE]: `${options.env[RUN_VARIABLE] ?? ""} ${mark}`.trim() };
  const pipe = openOutputPipe();
  const stdoutPipe = options.keepStdout ? openOutputPipe() : pipe;
  const stdin = options.input === undefined ? undefined : openInput(options.input);
  const guard = startGuard(mark);
  const started = performance.now();
  const child = spawn(program, args, {
    cwd,
    env,
    shell: typeof command === "string",
    stdio: [stdin ?? "ignore", stdoutPipe?.writeEnd ?? "pipe", pipe?.writeEnd ?? "pipe"],
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  const { pid } = child;
  if (pid !== undefined) guard.watch(pid);
  const tail = new OutputTail();
  for (const fd of new Set([stdin, pipe?.writeEnd, stdoutPipe?.writeEnd])) if (fd !== undefined) fs.closeSync(fd);
  const streams = [...new Set([pipe?.reader, stdoutPipe?.reader, child.stdout, child.stderr])].flatMap(
    (one) => one ?? [],
  );
  const kept = options.keepStdout ? (stdoutPipe?.reader ?? child.stdout) : undefined;
  for (const stream of streams) if (stream !== kept) stream.on("data", (chunk: Buffer) => tail.add(chunk));
  const stdout: Buffer[] = [];
  const flooded = new Promise<string>((resolve) => {
    let size = 0;
    kept?.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_STDOUT_MIB * 2 ** 20) stdout.push(chunk);
      else resolve(`printed more than ${MAX_STDOUT_MIB} MiB`);
    });
  });
  const closed = Promise.all(streams.map((stream) => new Promise((resolve) => stream.once("close", resolve))));
  const ended = new Promise<number | string>((resolve) => {
    child.once("error", (error: NodeJS.ErrnoException) => resolve(`could not be started (${error.code})`));
    child.once("exit", (code, by) => resolve(code ?? `was ended by ${by}`));
  });

  const end =
    (await within(timeoutMs, Promise.race([ended, flooded]), signal)) ?? `timed out after ${timeoutMs / 1000} s`;
  const durationMs = Math.round(performance.now() - started);
  if (pid !== undefined) {
    const isRunning = child.exitCode === null && child.signalCode === null;
    await (isRunning ? endTree(pid, mark, ended) : signalGroup(pid, "SIGKILL"));
    // A daemon that it started may hold the pipes open for ever.
    await within(GRACE_MS, closed);
  }
  guard.release();
  for (const stream of streams) stream.destroy();
  signal?.throwIfAborted();
  const [exitCode, problem] = typeof end === "number" ? [end, undefined] : [undefined, end];
  return { exitCode, problem, output: tail.text(options.env), stdout: Buffer.concat(stdout).toString(), durationMs };
}

async function endTree(leader: number, mark: string, ended: Promise<unknown>): Promise<void> {
  const members = processesOf(leader, mark);
  signalGroup(leader, "SIGTERM");
  await within(process.platform === "win32" ? 0 : GRACE_MS, ended);
  killTree(leader, [...members, ...processesOf(leader, mark)]);
}

/** Undefined when the time ran out, or the signal aborted, first. */
async function within<T>(ms: number, work: Promise<T>, signal?: AbortSignal): Promise<T | undefined> {
  const done = new AbortController();
  const stop = () => done.abort();
  signal?.addEventListener("abort", stop);
  try {
    return await Promise.race([work, sleep(ms, undefined, { signal: done.signal }).catch(() => undefined)]);
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}
