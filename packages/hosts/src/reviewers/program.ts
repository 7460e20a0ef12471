import fs from "node:fs";
import path from "node:path";
import {
  createScratch,
  type Environment,
  findExecutable,
  type ProcessResult,
  type ReviewerAnswer,
  type ReviewerRequest,
  runProcess,
} from "@proofmark/core";
import { failed, timedOut } from "./answer";

interface Launch {
  args?: readonly string[];
  variables?: Environment;
  /** Default: the request's prompt and folder. */
  input?: string;
  cwd?: string;
}

export interface Program {
  command: readonly string[];
  /** `put` writes a file in a private folder that lasts for the run, and returns its path. */
  launch(put: (name: string, text: string) => string): Launch;
  read(result: ProcessResult): ReviewerAnswer;
}

/** Runs a host or a command, with the prompt on its stdin. */
export async function askProgram(
  program: Program,
  request: ReviewerRequest,
  env: Environment,
): Promise<ReviewerAnswer> {
  const { timeoutMs, signal } = request;
  const [name = "", ...leading] = program.command;
  const file = findExecutable(name, request.cwd, env);
  if (!file) return failed("unavailable", `\`${name}\` is not installed, or is not on the PATH`);
  const scratch = createScratch();
  try {
    const launch = program.launch((relative, text) => writeFile(path.join(scratch.path, relative), text));
    const result = await runProcess([file, ...leading, ...(launch.args ?? [])], {
      cwd: launch.cwd ?? request.cwd,
      env: { ...env, ...launch.variables, PROOFMARK_NESTED: "1" },
      input: launch.input ?? request.prompt,
      keepStdout: true,
      timeoutMs,
      signal,
    });
    const answer = program.read(result);
    if (result.problem === undefined) return answer;
    const { tokens, tools } = answer;
    if (!result.problem.startsWith("timed out")) return { ...failed("error", `it ${result.problem}`), tokens, tools };
    // A host may spend all its time on retries, and their cause says more than the clock.
    const hasCause = answer.status === "failed" && answer.fault !== "error";
    return hasCause ? answer : { ...timedOut(timeoutMs), tokens, tools };
  } finally {
    scratch.remove();
  }
}

/** The exit code, and the last words on stderr. */
export function endingOf({ exitCode, output }: ProcessResult): string {
  const lines = output.split("\n").filter((line) => /\w/.test(line) && !/^\s+at /.test(line));
  const said = lines.slice(-3).join(" ");
  return `it exited with ${exitCode ?? "no code"}${said ? `: ${said}` : ""}`;
}

function writeFile(file: string, text: string): string {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
  return file;
}
