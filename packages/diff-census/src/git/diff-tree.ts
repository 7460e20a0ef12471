import os from "node:os";
import path from "node:path";
import type { FileStatus } from "../change";
import type { TreeDifference } from "./backend";
import { withSettings } from "./environment";
import { type Git, runGit } from "./process";

const STATUSES: Readonly<Record<string, FileStatus>> = {
  A: "added",
  C: "copied",
  D: "deleted",
  R: "renamed",
  T: "typechange",
};

/** Git compares each new file with each old one. Past the square of this many pairs, it matches only exact copies. */
const RENAME_LIMIT = 500;
const FLAGS = `-r -z --raw --numstat -C -l${RENAME_LIMIT} --no-abbrev --no-ext-diff --no-textconv --ignore-submodules=none`;

/** Git as if it had no index and no worktree: loading them takes time, and their attributes would sway the answer. */
export function treesOnly({ env }: Git, gitDirectory: string): Git {
  const detached = { ...env, GIT_WORK_TREE: gitDirectory, GIT_INDEX_FILE: path.join(gitDirectory, "no-such-index") };
  return { cwd: gitDirectory, env: withSettings(detached, { "core.attributesFile": os.devNull }) };
}

/** Undefined when git gave up, as it does when a blob is missing. */
export async function diffTrees(git: Git, base: string, head: string): Promise<TreeDifference[] | undefined> {
  const { code, records } = await runGit(git, ["diff-tree", ...FLAGS.split(" "), base, head, "--"], {
    accept: [0, 128],
  });
  if (code !== 0) return undefined;
  const differences: TreeDifference[] = [];
  let at = 0;
  const next = (): string => records[at++] ?? "";
  while (records[at]?.startsWith(":")) {
    const [oldMode = "", newMode = "", oldId = "", newId = "", letter = ""] = next().slice(1).split(" ");
    const status = STATUSES[letter.charAt(0)] ?? "modified";
    const oldPath = next();
    const newPath = hasTwoPaths(status) ? next() : oldPath;
    differences.push({
      status,
      base: status === "added" ? undefined : { path: oldPath, mode: oldMode, id: oldId },
      head: status === "deleted" ? undefined : { path: newPath, mode: newMode, id: newId },
    });
  }
  // The counts follow, in the same order.
  for (const difference of differences) {
    const [added, deleted] = next().split("\t", 2);
    if (hasTwoPaths(difference.status)) at += 2;
    if (added && added !== "-") difference.counts = { added: Number(added), deleted: Number(deleted) };
  }
  return differences;
}

/** Whether git may have left files that were both moved and edited unpaired. */
export function isPastRenameLimit(differences: readonly TreeDifference[]): boolean {
  const added = differences.filter(({ status }) => status === "added").length;
  return added * (differences.length - added) > RENAME_LIMIT ** 2;
}

function hasTwoPaths(status: FileStatus): boolean {
  return status === "renamed" || status === "copied";
}
