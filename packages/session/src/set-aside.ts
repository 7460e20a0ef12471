import fs from "node:fs";
import path from "node:path";
import { printable, shorten } from "@proofmark/core";
import { type Checkout, commonDirectory } from "@proofmark/diff-census";

const TAIL_BYTES = 64 * 1024;

/**
 * Where work has gone that is no longer in the worktree, and so will not be judged: the stash, or a branch that was
 * committed to and left. It reads git's logs directly, because an unchanged stop cannot afford a process.
 */
export function setAside({ gitDirectory }: Checkout, since: number): string[] {
  const left = new Set<string>();
  let hasCommitted = false;
  for (const action of actionsIn(path.join(gitDirectory, "logs/HEAD"), since)) {
    const [, from = "", to = ""] = /^checkout: moving from (\S+) to (\S+)/.exec(action) ?? [];
    if (from !== to && hasCommitted) left.add(from);
    if (from !== to) hasCommitted = left.delete(to);
    left.delete(/^merge (\S+):/.exec(action)?.[1] ?? "");
    hasCommitted ||= action.startsWith("commit");
  }
  const stashes = actionsIn(path.join(commonDirectory(gitDirectory), "logs/refs/stash"), since);
  return [...(stashes.length > 0 ? ["the stash"] : []), ...[...left].map((name) => printable(shorten(name, 100)))];
}

function actionsIn(log: string, since: number): string[] {
  const stats = fs.statSync(log, { throwIfNoEntry: false });
  if (!stats || since === 0 || stats.mtimeMs < since) return [];
  const tail = Buffer.alloc(Math.min(stats.size, TAIL_BYTES));
  const file = fs.openSync(log, "r");
  fs.readSync(file, tail, 0, tail.length, stats.size - tail.length);
  fs.closeSync(file);
  const entries = [...tail.toString().matchAll(/> (\d+) [+-]\d{4}\t(.*)/g)];
  return entries
    .filter(([, seconds]) => Number(seconds) >= Math.floor(since / 1000))
    .map(([, , action = ""]) => action);
}
