import fs from "node:fs";
import type { NotMeasured } from "@proofmark/core";
import { encodeLossless } from "../lossless";
import type { TreeEntry } from "./backend";
import type { TreeEdit } from "./edit-tree";
import { type Git, runGit } from "./process";

/** A path whose state on disk is not the one in the index. */
export interface Edit {
  path: string;
  /** Undefined for an untracked file. */
  indexed?: TreeEntry | undefined;
  deleted?: boolean | undefined;
}

export interface Status {
  /** Undefined before the first commit. */
  commit?: string | undefined;
  edits: Edit[];
  /** Where the index differs from HEAD, apart from conflicts. */
  staged: TreeEdit[];
  hasConflicts: boolean;
  /** Folders end with a slash. */
  ignored: string[];
  notMeasured: NotMeasured[];
}

export interface IndexFlags {
  assumedUnchanged: string[];
  skipped: string[];
  submodules: string[];
}

// Left to itself git would look inside submodules, and run their filters.
export const STATUS_ARGUMENTS: readonly string[] = [
  ...["status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "-uall", "--no-renames"],
  ...["--ignored=matching", "--ignore-submodules=dirty"],
];
const UNREADABLE_FOLDER = /could not open directory '(.*)'/g;

export async function readStatus(git: Git): Promise<Status> {
  const { records, stderr } = await runGit(git, STATUS_ARGUMENTS);
  return parseStatus(records, stderr);
}

export function parseStatus(records: readonly string[], stderr: string): Status {
  const status: Status = { edits: [], staged: [], hasConflicts: false, ignored: [], notMeasured: [] };
  for (const record of records) addRecord(status, record);
  for (const [, what = ""] of stderr.matchAll(UNREADABLE_FOLDER)) {
    status.notMeasured.push({ what, reason: "the folder cannot be read" });
  }
  return status;
}

function addRecord(status: Status, record: string): void {
  const [type, states = "", ...fields] = record.split(" ");
  const path = record.slice(2);
  if (type === "#" && states === "branch.oid") {
    status.commit = fields[0] === "(initial)" ? undefined : fields[0];
  } else if (type === "!") {
    status.ignored.push(path);
  } else if (type === "?" && path.endsWith("/")) {
    status.notMeasured.push({ what: path.slice(0, -1), reason: "it is a nested repository, and was not read" });
  } else if (type === "?") {
    status.edits.push({ path });
  } else if (type === "u") {
    status.hasConflicts = true;
    status.edits.push({ path: fields.slice(8).join(" "), indexed: { mode: fields[2] ?? "", id: fields[6] ?? "" } });
  } else if (type === "1") {
    const [name, indexed] = [fields.slice(6).join(" "), { mode: fields[2] ?? "", id: fields[5] ?? "" }];
    if (states[0] !== ".") status.staged.push({ path: name, entry: states[0] === "D" ? undefined : indexed });
    if (states[1] !== ".") status.edits.push({ path: name, indexed, deleted: states[1] === "D" });
  }
}

/** The entries that `git status` does not look at. */
export async function readIndexFlags(git: Git): Promise<IndexFlags> {
  const { records } = await runGit(git, ["ls-files", "-z", "-v", "--stage"], {
    keep: (record) => record[0] !== "H" || record.startsWith("160000", 2),
  });
  const paths = (pattern: RegExp): string[] =>
    records.filter((record) => pattern.test(record)).map((record) => record.slice(record.indexOf("\t") + 1));
  return { assumedUnchanged: paths(/^[hs]/), skipped: paths(/^[Ss]/), submodules: paths(/^. 160000/) };
}

/** A repository path as the file system spells it. */
export function onDisk(root: string, path: string): Buffer {
  return encodeLossless(`${root}/${path}`);
}

/** Undefined when nothing is there. Links are not followed. */
export function statOf(root: string, path: string): fs.BigIntStats | undefined {
  try {
    return fs.lstatSync(onDisk(root, path), { bigint: true, throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
