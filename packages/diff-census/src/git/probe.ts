import { spawnSync } from "node:child_process";
import fs from "node:fs";
import type { Environment } from "@proofmark/core";
import { decodeLossless } from "../lossless";
import type { Checkout } from "./discover";
import { quietEnvironment, withoutFilters } from "./environment";
import { type Edit, parseStatus, STATUS_ARGUMENTS, statOf } from "./status";
import { broughtUpToDate, type Survey } from "./survey";

/** What it takes to ask whether the worktree still equals a snapshot. Plain data. */
export interface Probe {
  tree: string;
  /** The snapshot's index, with the sizes and dates that its files had. */
  index: string;
  filters: string[];
  /** Paths that the snapshot had to leave out. */
  unseen: string[];
  survey?: Survey | undefined;
}

export interface Probed {
  /** False may only mean that it cannot tell. */
  isUnchanged: boolean;
  /** Given to `snapshot` at once, it spares a second look at every file. */
  survey?: Survey | undefined;
}

const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;

/** One git process, no dearer than `git status`. */
export function probeWorktree(
  { root, gitDirectory }: Checkout,
  probe: Probe,
  inherited: Environment,
  timeoutMs: number,
): Probed {
  // With no index, nothing would show a worktree that was emptied.
  if (!fs.existsSync(probe.index)) return { isUnchanged: false };
  const env = {
    ...withoutFilters(quietEnvironment(inherited), probe.filters),
    GIT_DIR: gitDirectory,
    GIT_WORK_TREE: root,
    GIT_INDEX_FILE: probe.index,
  };
  const { status, stdout, stderr } = spawnSync("git", STATUS_ARGUMENTS, {
    cwd: root,
    env,
    timeout: timeoutMs,
    killSignal: "SIGKILL",
    maxBuffer: MAX_OUTPUT_BYTES,
    stdio: ["ignore", "pipe", "pipe"],
    windowsHide: true,
  });
  if (status !== 0) return { isUnchanged: false };
  const since = parseStatus(decodeLossless(stdout).split("\0"), stderr.toString());
  if (probe.survey?.status.edits.some((edit) => hasReturned(root, edit))) return { isUnchanged: false };
  const moved = [...since.edits.map(({ path }) => path), ...since.notMeasured.map(({ what }) => what)];
  return {
    isUnchanged: moved.every((path) => probe.unseen.includes(path)),
    survey: probe.survey && broughtUpToDate(probe.survey, since),
  };
}

/** A tracked file that was deleted is not in the snapshot's index, so an ignore rule would hide its return. */
function hasReturned(root: string, { path, indexed, deleted }: Edit): boolean {
  const stats = deleted ? statOf(root, path) : undefined;
  return stats !== undefined && (!stats.isDirectory() || indexed?.mode === "160000");
}
