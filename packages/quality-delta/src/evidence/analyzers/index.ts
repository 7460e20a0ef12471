import fs from "node:fs";
import path from "node:path";
import {
  createScratch,
  type Environment,
  findExecutable,
  messageOf,
  projectEnvironment,
  runProcess,
  shorten,
} from "@proofmark/core";
import type { Change, Side } from "@proofmark/diff-census";
import type { Analyzers } from "../schema";
import { readSources } from "../sources";
import type { Analyzer } from "./analyzer";
import { jscpd } from "./jscpd";
import { lizard } from "./lizard";

export interface AnalyzerOptions {
  /** Whether to run lizard and jscpd where they are installed. Default: false. */
  runAnalyzers?: boolean;
  /** The worktree, whose `node_modules` and `.venv` are searched before the PATH. */
  root?: string | undefined;
  env?: Environment;
  signal?: AbortSignal | undefined;
}

type Result<Measures> =
  | { status: "measured"; before: Measures; after: Measures }
  | { status: "unavailable" | "not-run" | "error"; reason: string };

/** A folder for each side that has files. */
type Folders = Partial<Record<Side, string>>;

const TIMEOUT_MS = 60_000;
const LOCAL_FOLDERS = ["node_modules/.bin", ".venv/bin", ".venv/Scripts"];

/** On copies of the touched source files, before and after. A tool that is missing or fails is never a clean result. */
export async function runAnalyzers(change: Change, options: AnalyzerOptions): Promise<Analyzers> {
  const programs = [lizard, jscpd].map(({ program }) => locate(program, options));
  const scratch = options.runAnalyzers && programs.some(Boolean) ? createScratch() : undefined;
  try {
    const folders = scratch && (await writeSides(change, scratch.path));
    const [complexity, clones] = await Promise.all([
      analyze(lizard, programs[0], folders, options),
      analyze(jscpd, programs[1], folders, options),
    ]);
    return { lizard: complexity, jscpd: clones };
  } finally {
    scratch?.remove();
  }
}

function locate(program: string, { root, env = process.env }: AnalyzerOptions): string | undefined {
  const local = root === undefined ? [] : LOCAL_FOLDERS.map((folder) => `${folder}/${program}`);
  return [...local, program].map((name) => findExecutable(name, root ?? ".", env)).find(Boolean);
}

async function writeSides(change: Change, scratch: string): Promise<Folders> {
  const folders: Folders = {};
  for await (const source of readSources(change, [])) {
    for (const side of ["base", "head"] as const) {
      const [content, folder] = [source[side], path.join(scratch, side)];
      const file = content && path.join(folder, content.path);
      // A patch can name any path.
      if (!content || !file?.startsWith(folder + path.sep)) continue;
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, content.text);
      folders[side] = folder;
    }
  }
  return folders;
}

async function analyze<Measures>(
  analyzer: Analyzer<Measures>,
  program: string | undefined,
  folders: Folders | undefined,
  { env = process.env, signal }: AnalyzerOptions,
): Promise<Result<Measures>> {
  if (!program) return { status: "unavailable", reason: `${analyzer.program} is not installed` };
  if (!folders) return { status: "not-run", reason: "a static check runs no program" };
  if (!folders.base && !folders.head) return { status: "not-run", reason: "no source file changed" };

  const measure = async (cwd: string | undefined): Promise<Measures> => {
    if (cwd === undefined) return analyzer.nothing;
    const out = fs.mkdtempSync(`${cwd}-report-`);
    const run = await runProcess([program, ...analyzer.arguments(out)], {
      cwd,
      env: projectEnvironment(env),
      timeoutMs: TIMEOUT_MS,
      signal,
    });
    if (run.exitCode !== 0)
      throw new Error(`it ${run.problem ?? `exited with ${run.exitCode}`}. ${run.output.slice(-200)}`);
    const report = path.join(out, analyzer.report);
    if (!fs.existsSync(report)) throw new Error("it wrote no report");
    return analyzer.parse(fs.readFileSync(report, "utf8"));
  };
  try {
    return { status: "measured", before: await measure(folders.base), after: await measure(folders.head) };
  } catch (error) {
    signal?.throwIfAborted();
    return { status: "error", reason: shorten(messageOf(error).trim(), 300) };
  }
}
