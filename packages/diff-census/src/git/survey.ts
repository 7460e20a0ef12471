import fs from "node:fs";
import type { Status } from "./status";

/** How the worktree and the user's index differed from HEAD. Plain data. */
export interface Survey {
  status: Status;
  submodules: string[];
  /** Holds for as long as nobody writes the user's index. */
  indexStamp: string;
}

/** It is stored with each session's state, which every hook call reads. */
const MAX_KEPT_PATHS = 250;

/** Differs once the file has been written, replaced or given other permissions. */
export function stampOf(file: string): string {
  try {
    const stats = fs.statSync(file, { bigint: true, throwIfNoEntry: false });
    return [stats?.ino, stats?.size, stats?.mtimeNs, stats?.ctimeNs].join(" ");
  } catch {
    return "";
  }
}

export function worthKeeping({ status, ...rest }: Survey): Survey | undefined {
  const isSmall = status.edits.length + status.staged.length + rest.submodules.length <= MAX_KEPT_PATHS;
  return isSmall ? { ...rest, status: { ...status, ignored: [], notMeasured: [] } } : undefined;
}

/**
 * What `git status` would say now, from what it said at a snapshot and from what has moved since. An edit that was
 * undone stays listed, which changes no tree.
 */
export function broughtUpToDate(earlier: Survey, since: Status): Survey | undefined {
  if (since.commit !== earlier.status.commit) return undefined;
  const edits = new Map(earlier.status.edits.map((edit) => [edit.path, edit]));
  for (const { path, indexed, deleted } of since.edits) {
    const edit = { path, indexed: edits.has(path) ? edits.get(path)?.indexed : indexed, deleted };
    if (edit.indexed || !deleted) edits.set(path, edit);
    else edits.delete(path);
  }
  const { ignored, notMeasured } = since;
  return { ...earlier, status: { ...earlier.status, edits: [...edits.values()], ignored, notMeasured } };
}
