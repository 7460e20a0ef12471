import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { checksumOf, type Environment } from "@proofmark/core";
import { decodeLossless } from "../lossless";
import { type Checkout, commonDirectory } from "./discover";
import { quietEnvironment, withoutFilters } from "./environment";
import { gitProgram } from "./program";
import { type Edit, parseStatus, STATUS_ARGUMENTS, statOf } from "./status";
import { broughtUpToDate, type Survey, stampOf } from "./survey";

/** What it takes to ask whether the worktree still equals a snapshot. Plain data. */
export interface Probe {
  tree: string;
  /** The snapshot's index, with the sizes and dates that its files had. */
  index: string;
  filters: string[];
  /** The files that git's settings came from, and `settingsStamp` of them. */
  settings: { files: string[]; stamp: string };
  /** Of the user's index, which decides whether an ignored file counts. */
  indexStamp: string;
  /** Paths that the snapshot had to leave out, or could not vouch for, each with its `unseenStamp`. */
  unseen: [string, string][];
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
export function probeWorktree(checkout: Checkout, probe: Probe, inherited: Environment, timeoutMs: number): Probed {
  const { root, gitDirectory } = checkout;
  // Other settings may name a filter that would not be switched off.
  if (settingsStamp(checkout, probe.settings.files) !== probe.settings.stamp) return { isUnchanged: false };
  // With no index, nothing would show a worktree that was emptied.
  if (!fs.existsSync(probe.index)) return { isUnchanged: false };
  const env = {
    ...withoutFilters(quietEnvironment(inherited), probe.filters),
    GIT_DIR: gitDirectory,
    GIT_WORK_TREE: root,
    GIT_INDEX_FILE: probe.index,
  };
  const { status, stdout, stderr } = spawnSync(gitProgram(env), STATUS_ARGUMENTS, {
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
  const unseen = new Map(probe.unseen);
  return {
    isUnchanged:
      moved.every((file) => unseen.has(file)) &&
      probe.unseen.every(([file, stamp]) => unseenStamp(root, file) === stamp) &&
      stampOf(path.join(gitDirectory, "index")) === probe.indexStamp,
    survey: probe.survey && broughtUpToDate(probe.survey, since),
  };
}

/** No copy of a repository has the original's stamp, so a probe that came with one is never used. HEAD can decide an include. */
export function settingsStamp({ root, gitDirectory }: Checkout, files: readonly string[]): string {
  const own = ["config.worktree", "HEAD"].map((name) => path.join(gitDirectory, name));
  const all = [path.join(commonDirectory(gitDirectory), "config"), ...own, ...files];
  return checksumOf(all.map((file) => stampOf(path.resolve(root, file))).join());
}

/** Git lists such a path whether or not it was edited again. A folder's own dates say nothing of its files. */
export function unseenStamp(root: string, file: string): string {
  const stats = statOf(root, file);
  return [stats?.ino, stats?.mode, ...(stats?.isDirectory() ? [] : [stats?.size, stats?.ctimeNs])].join(" ");
}

/** A tracked file that was deleted is not in the snapshot's index, so an ignore rule would hide its return. */
function hasReturned(root: string, { path, indexed, deleted }: Edit): boolean {
  const stats = deleted ? statOf(root, path) : undefined;
  return stats !== undefined && (!stats.isDirectory() || indexed?.mode === "160000");
}
