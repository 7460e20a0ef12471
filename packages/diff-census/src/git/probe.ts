import { spawnSync } from "node:child_process";
import fs from "node:fs";
import type { Environment } from "@proofmark/core";
import type { Checkout } from "./discover";
import { quietEnvironment, withoutFilters } from "./environment";

/** What it takes to ask whether the worktree still equals a snapshot. Plain data. */
export interface Probe {
  tree: string;
  /** The snapshot's index, with the sizes and dates that its files had. */
  index: string;
  filters: string[];
  /** Paths that the snapshot had to leave out. */
  unseen: string[];
}

const STATUS = "status --porcelain -z -uall --no-renames --no-ahead-behind --ignore-submodules=dirty";

/** One git process, no dearer than `git status`. False may only mean that it cannot tell. */
export function isUnchanged(
  { root, gitDirectory }: Checkout,
  probe: Probe,
  inherited: Environment,
  timeoutMs: number,
): boolean {
  // With no index, nothing would show a worktree that was emptied.
  if (!fs.existsSync(probe.index)) return false;
  const env = {
    ...withoutFilters(quietEnvironment(inherited), probe.filters),
    GIT_DIR: gitDirectory,
    GIT_WORK_TREE: root,
    GIT_INDEX_FILE: probe.index,
  };
  const { status, stdout } = spawnSync("git", STATUS.split(" "), {
    cwd: root,
    env,
    encoding: "utf8",
    timeout: timeoutMs,
    killSignal: "SIGKILL",
    stdio: ["ignore", "pipe", "ignore"],
    windowsHide: true,
  });
  // The first letter compares the snapshot with HEAD, and only the second with the files.
  const moved = (stdout ?? "").split("\0").filter((entry) => entry !== "" && entry[1] !== " ");
  return status === 0 && moved.every((entry) => probe.unseen.includes(entry.slice(3).replace(/\/$/, "")));
}
