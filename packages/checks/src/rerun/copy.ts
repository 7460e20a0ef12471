import fs from "node:fs";
import path from "node:path";
import { createScratch, type Environment } from "@proofmark/core";
import type { Repository, Side, WorktreeState } from "@proofmark/diff-census";
import type { Check } from "../definition";
import { execute, type Place } from "../execute";
import type { TestCase } from "../junit";
import { placeIn } from "./origins";
import type { Plan } from "./plan";
import { bringAlong, TooLargeToCopy } from "./untracked";

export interface Bench extends Place {
  repository: Repository;
  trees: Record<Side, string>;
  worktree: WorktreeState;
  plan: Plan;
  onProgress: (status: string) => void;
}

const SEARCH_PATHS = ["PATH", "PYTHONPATH", "NODE_PATH", "RUBYLIB", "CLASSPATH", "INIT_CWD"];

/** Runs a check on one side's code with one side's tests, in a scratch copy. A string is the reason why it gave no tests. */
export async function runOnCopy(check: Check, bench: Bench, code: Side, tests: Side): Promise<TestCase[] | string> {
  const scratch = createScratch();
  try {
    const root = path.join(scratch.path, path.basename(bench.root));
    await layOut(bench, root, code, tests);
    const env = redirected(bench.env, [bench.root], root);
    const own = check.env && (redirected(check.env, [bench.root], root) as Check["env"]);
    const { outcome, report } = await execute({ ...check, env: own }, { root, env, signal: bench.signal });
    return report?.cases ?? `in a scratch copy, ${outcome.detail}`;
  } catch (error) {
    if (error instanceof TooLargeToCopy) return error.message;
    const { code: cause } = error as NodeJS.ErrnoException;
    if (bench.signal?.aborted || cause === undefined) throw error;
    return `a scratch copy could not be made (${cause})`;
  } finally {
    scratch.remove();
  }
}

async function layOut(bench: Bench, copy: string, code: Side, tests: Side): Promise<void> {
  const { repository, trees, plan, worktree, root } = bench;
  fs.mkdirSync(copy);
  await repository.checkout(trees[code], copy);
  if (code !== tests) {
    const pathsOn = (side: Side): string[] =>
      plan.tests.flatMap(
        ({ status, oldPath, newPath }) => (side === "head" ? newPath : status === "copied" ? null : oldPath) ?? [],
      );
    for (const file of pathsOn(code)) fs.rmSync(path.join(copy, file), { recursive: true, force: true });
    await repository.checkout(trees[tests], copy, pathsOn(tests));
    for (const [file, text] of plan.manifests[tests]) fs.writeFileSync(path.join(copy, file), text);
  }
  bringAlong([...worktree.ignored, ...worktree.submodules], root, copy);
}

/** The environment, with its search paths led from the folders in `origins` to the copy. */
export function redirected(env: Environment, origins: readonly string[], copy: string): Environment {
  const lead = (name: string, entry: string): string => {
    const inside = placeIn(origins, entry);
    const moved = inside === undefined ? entry : path.join(copy, inside);
    // Tools that were not brought along are still needed.
    return name === "PATH" && !fs.existsSync(moved) ? entry : moved;
  };
  const moved = SEARCH_PATHS.flatMap((name) => {
    const entries = env[name]?.split(path.delimiter).map((entry) => lead(name, entry));
    return entries ? [[name, entries.join(path.delimiter)]] : [];
  });
  // uv would point the shared environment at the copy, and Python would leave bytecode in the worktree.
  return { ...env, ...Object.fromEntries(moved), UV_NO_SYNC: "1", PYTHONDONTWRITEBYTECODE: "1" };
}
