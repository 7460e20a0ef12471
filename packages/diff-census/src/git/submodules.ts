import path from "node:path";
import type { NotMeasured } from "@proofmark/core";
import { mapInBatches } from "../census/batches";
import { readSettings, withoutFilters } from "./environment";
import type { Git } from "./process";
import { readIndexFlags, readStatus, statOf } from "./status";

const MAX_DEPTH = 4;

/** Submodules whose own worktree has changes. `git` must not name a repository or an index in its environment. */
export async function dirtySubmodules(git: Git, paths: readonly string[], depth = 0): Promise<NotMeasured[]> {
  const present = paths.filter((at) => statOf(git.cwd, at)?.isDirectory() && statOf(git.cwd, `${at}/.git`));
  const found = await mapInBatches(present, async (what) => {
    try {
      const dirty = await isDirty({ cwd: path.join(git.cwd, what), env: git.env }, depth);
      return dirty ? [{ what, reason: "it is a submodule with uncommitted changes, which were not read" }] : [];
    } catch {
      return [{ what, reason: "it is a submodule that git cannot read" }];
    }
  });
  return found.flat();
}

async function isDirty({ cwd, env }: Git, depth: number): Promise<boolean> {
  const git = { cwd, env: withoutFilters(env, (await readSettings({ cwd, env })).filters) };
  const [status, flags] = await Promise.all([readStatus(git), readIndexFlags(git)]);
  if (status.staged.length > 0 || status.edits.length > 0 || status.notMeasured.length > 0) return true;
  return depth < MAX_DEPTH && (await dirtySubmodules(git, flags.submodules, depth + 1)).length > 0;
}
