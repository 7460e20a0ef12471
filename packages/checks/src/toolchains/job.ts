import path from "node:path";
import { type FileSource, findExecutable, runProcess, shorten } from "@proofmark/core";
import { DEFAULT_TIMEOUT_MS } from "../definition";
import { environmentFor, type Place } from "../execute";
import type { Job } from "./adapter";
import { foldersAbove } from "./config";

const PROJECT_BINS = ["node_modules/.bin", ".venv/bin", "venv/bin", ".venv/Scripts", "venv/Scripts"];
/** In characters. cmd.exe takes 8,191 in all. */
const MAX_ARGUMENTS = process.platform === "win32" ? 6000 : 100_000;

/** The project's own copy, from `home` upwards, and else the PATH's. Nothing is downloaded. */
export function locate(names: readonly string[], home: string, { root, env }: Place): string | undefined {
  const bins = foldersAbove(path.posix.join(home, "file")).flatMap((folder) =>
    PROJECT_BINS.map((bin) => path.join(root, folder, bin)),
  );
  const PATH = [...bins, env.PATH ?? env.Path ?? ""].join(path.delimiter);
  return names.map((name) => findExecutable(name, root, { ...env, PATH })).find(Boolean);
}

/** Splits arguments so that each part fits on a command line. */
export function inBatches(words: readonly string[]): string[][] {
  const batches: string[][] = [];
  let room = 0;
  for (const word of words) {
    if (word.length >= room) {
      batches.push([]);
      room = MAX_ARGUMENTS;
    }
    batches.at(-1)?.push(word);
    room -= word.length + 1;
  }
  return batches;
}

export function createJob(
  place: Place,
  parts: { tree: FileSource; home: string; program: string; files: string[]; wanted: string[]; scratch: string },
): Job {
  const { root, signal } = place;
  const cwd = path.join(root, parts.home);
  const inherited = environmentFor(
    { id: "toolchain", required: true, command: [parts.program] },
    { ...place, root: cwd },
  );
  return {
    ...parts,
    root,
    absolute: (file) => path.join(root, file),
    relative: (printed) => path.relative(root, path.resolve(cwd, printed)).replaceAll(path.sep, "/"),
    async start(args, { program = parts.program, accept = [0, 1], input, env: own } = {}) {
      const env = { ...inherited, NO_COLOR: "1", FORCE_COLOR: undefined, CLICOLOR_FORCE: undefined, ...own };
      const options = { cwd, env, signal, input, keepStdout: true, timeoutMs: DEFAULT_TIMEOUT_MS };
      const result = await runProcess([program, ...args], options);
      if (result.exitCode === undefined) throw new Error(`${path.basename(program)} ${result.problem}`);
      if (accept !== "any" && !accept.includes(result.exitCode)) throw failure(result);
      return result;
    },
  };
}

/** For a run that left no report. */
export function failure({ exitCode, output }: { exitCode: number | undefined; output: string }, what = ""): Error {
  const said = shorten(output.replace(/[\s━]+/g, " ").trim(), 300);
  return new Error(`it exited with ${exitCode}${what && ` and ${what}`}${said && `: ${said}`}`);
}
