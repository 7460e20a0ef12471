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

/** One git process, no dearer than `git status`. False may only mean that it cannot tell. */
export function isUnchanged(
  { root, gitDirectory }: Checkout,
  probe: Probe,
  inherited: Environment,
  timeoutMs: number,
): boolean {
  // With no index, git would list nothing in a worktree that was emptied.
  if (!fs.existsSync(probe.index)) return false;
  const env = {
    ...withoutFilters(quietEnvironment(inherited), probe.filters),
    GIT_DIR: gitDirectory,
    GIT_WORK_TREE: root,
    GIT_INDEX_FILE: probe.index,
  };
  const { status, stdout } = spawnSync("git", ["ls-files", "-z", "--modified", "--others", "--exclude-standard"], {
    cwd: root,
    env,
    encoding: "utf8",
    timeout: timeoutMs,
    killSignal: "SIGKILL",
    stdio: ["ignore", "pipe", "ignore"],
    windowsHide: true,
  });
  return (
    status === 0 && stdout.split("\0").every((path) => path === "" || probe.unseen.includes(path.replace(/\/$/, "")))
  );
}
