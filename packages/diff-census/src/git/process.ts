import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { type Environment, ProofmarkError, printable, shorten } from "@proofmark/core";
import { decodeLossless, encodeLossless } from "../lossless";
import { gitProgram } from "./program";

/** Where and how git is started. */
export interface Git {
  cwd: string;
  env: Environment;
}

interface RunOptions {
  /** Sent to standard input. In a list, each record is followed by a NUL. */
  input?: string | readonly string[];
  /** Exit codes that are answers and not failures. Default: 0. */
  accept?: readonly number[];
  /** Only records that pass are kept, so that a listing of the whole index need not fit in memory. */
  keep?: (record: string) => boolean;
}

export interface GitOutput {
  code: number;
  /** Standard output, split at NULs. */
  records: string[];
  stderr: string;
}

const MAX_STDERR_LENGTH = 64 * 1024;
const DISK_FULL = /No space left|Out of diskspace|quota exceeded|unable to write/i;

export function startGit({ cwd, env }: Git, args: readonly string[]): ChildProcessWithoutNullStreams {
  const child = spawn(gitProgram(env), args, { cwd, env, windowsHide: true });
  // When git stops reading, its exit code tells why.
  child.stdin.on("error", () => {});
  return child;
}

export function runGit(git: Git, args: readonly string[], options: RunOptions = {}): Promise<GitOutput> {
  const { input = [], accept = [0], keep = () => true } = options;
  const child = startGit(git, args);
  const records: string[] = [];
  let unfinished: Buffer = Buffer.alloc(0);
  let stderr = "";
  child.stdout.on("data", (chunk: Buffer) => {
    const bytes = Buffer.concat([unfinished, chunk]);
    const end = bytes.lastIndexOf(0);
    unfinished = bytes.subarray(end + 1);
    if (end < 0) return;
    for (const record of decodeLossless(bytes.subarray(0, end)).split("\0")) if (keep(record)) records.push(record);
  });
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    if (stderr.length < MAX_STDERR_LENGTH) stderr += text;
  });
  child.stdin.end(encodeLossless(typeof input === "string" ? input : input.map((record) => `${record}\0`).join("")));

  return new Promise((resolve, reject) => {
    child.on("error", (error) => reject(cannotStart(error)));
    child.on("close", (code) => {
      if (unfinished.length > 0) records.push(decodeLossless(unfinished));
      if (code !== null && accept.includes(code)) resolve({ code, records, stderr });
      else reject(gitFailed(args[0] ?? "", stderr));
    });
  });
}

export function gitFailed(command: string, stderr: string): ProofmarkError {
  const cause = printable(shorten(stderr.trim().replaceAll("\n", " "), 400)) || "it gave no reason";
  return new ProofmarkError("GIT_FAILED", `\`git ${command}\` failed: ${cause}`, {
    help: DISK_FULL.test(stderr)
      ? "Make room on the disks that hold TMPDIR and the repository, then run the command again."
      : "Check that `git status` and `git fsck` work in this repository, then run the command again.",
  });
}

export function cannotStart(error: NodeJS.ErrnoException): ProofmarkError {
  const code = error.code === "ENOENT" ? "GIT_MISSING" : "GIT_FAILED";
  return new ProofmarkError(code, `Cannot start git: ${error.code ?? error.message}.`, {
    help: "Install git 2.31 or later, and put it on the PATH.",
    cause: error,
  });
}
