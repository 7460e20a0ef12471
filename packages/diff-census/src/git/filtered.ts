import { createHash } from "node:crypto";
import fs from "node:fs";
import type { NotMeasured } from "@proofmark/core";
import type { Backend } from "./backend";
import { type Git, runGit } from "./process";
import { type Edit, onDisk, statOf } from "./status";

interface Recorded {
  /** In nanoseconds. */
  ctime: bigint;
  mtime: bigint;
  size: bigint;
}

type Verdict = "unedited" | "edited" | "unknown";

const LFS_POINTER = /^version \S+\noid sha256:([0-9a-f]{64})\nsize (\d+)\n/;
const MAX_POINTER_BYTES = 1024;
const RECORDED = /^ {2}ctime: (\d+):(\d+)\n {2}mtime: (\d+):(\d+)\n.*\n.*\n {2}size: (\d+).*\n/;

/**
 * With its filter off, a file stored through one always differs from its blob, so git calls it modified whenever it
 * has to look. This takes out again those that nobody edited. `git` must read the user's own index.
 */
export async function withoutFilterNoise(
  git: Git,
  read: Backend["read"],
  filters: readonly string[],
  edits: Edit[],
): Promise<{ edits: Edit[]; notMeasured: NotMeasured[] }> {
  const filterOf = await filtersAt(git, filters, edits);
  if (filterOf.size === 0) return { edits, notMeasured: [] };
  const recorded = await recordedStats(git, filterOf);
  const result = { edits: edits.filter(({ path }) => !filterOf.has(path)), notMeasured: [] as NotMeasured[] };
  for (const edit of edits.filter(({ path }) => filterOf.has(path))) {
    const stats = statOf(git.cwd, edit.path);
    if (!stats?.isFile()) {
      result.edits.push(edit);
      continue;
    }
    const byStats = compareStats(stats, recorded.get(edit.path));
    const verdict = byStats === "unknown" ? await compareWithPointer(git.cwd, edit, stats, read) : byStats;
    if (verdict === "unedited") continue;
    if (verdict === "edited") result.edits.push(edit);
    const outcome =
      verdict === "edited" ? "the file on disk was compared with its stored form" : "it may have been edited";
    const reason = `it is stored through the "${filterOf.get(edit.path)}" filter, which was not run: ${outcome}`;
    result.notMeasured.push({ what: edit.path, reason });
  }
  return result;
}

async function filtersAt(git: Git, filters: readonly string[], edits: Edit[]): Promise<Map<string, string>> {
  const input = edits.filter(({ indexed }) => indexed).map(({ path }) => path);
  const found = new Map<string, string>();
  if (filters.length === 0 || input.length === 0) return found;
  const { records } = await runGit(git, ["check-attr", "-z", "--stdin", "filter"], { input });
  for (let at = 0; at < records.length; at += 3) {
    const [path = "", , filter = ""] = records.slice(at, at + 3);
    if (filters.includes(filter)) found.set(path, filter);
  }
  return found;
}

/** What the file looked like when git last ran its filter. Each path is followed by its numbers, then the next path. */
async function recordedStats(git: Git, wanted: ReadonlyMap<string, string>): Promise<Map<string, Recorded>> {
  const found = new Map<string, Recorded>();
  let path = "";
  const keep = (record: string): boolean => {
    const [numbers = "", ...digits] = RECORDED.exec(record) ?? [];
    if (wanted.has(path)) {
      const [cs = 0n, cn = 0n, ms = 0n, mn = 0n, size = 0n] = digits.map(BigInt);
      found.set(path, { ctime: cs * 10n ** 9n + cn, mtime: ms * 10n ** 9n + mn, size });
    }
    path = record.slice(numbers.length);
    return false;
  };
  // The last entry's numbers have no NUL after them, and so are the one record that is left.
  for (const record of (await runGit(git, ["ls-files", "-z", "--debug"], { keep })).records) keep(record);
  return found;
}

function compareStats(stats: fs.BigIntStats, recorded: Recorded | undefined): Verdict {
  // Git records a size of zero when it does not trust its own numbers.
  if (!recorded || recorded.size === 0n) return "unknown";
  if (BigInt.asUintN(32, stats.size) !== recorded.size) return "edited";
  return stats.mtimeNs === recorded.mtime && stats.ctimeNs === recorded.ctime ? "unedited" : "unknown";
}

/** Git LFS stores a file's digest, so there the answer can be had without the filter. */
async function compareWithPointer(
  root: string,
  { path, indexed }: Edit,
  stats: fs.BigIntStats,
  read: Backend["read"],
): Promise<Verdict> {
  const blob = await read(indexed?.id ?? "");
  const [, digest, size] = LFS_POINTER.exec(blob?.bytes.toString("latin1", 0, MAX_POINTER_BYTES) ?? "") ?? [];
  if (size === undefined) return "unknown";
  if (BigInt(size) !== stats.size) return "edited";
  const hash = createHash("sha256");
  try {
    for await (const chunk of fs.createReadStream(onDisk(root, path))) hash.update(chunk);
  } catch {
    return "unknown";
  }
  return hash.digest("hex") === digest ? "unedited" : "edited";
}
