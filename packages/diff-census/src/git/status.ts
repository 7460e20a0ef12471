import fs from "node:fs";
import type { NotMeasured } from "@proofmark/core";
import { encodeLossless } from "../lossless";
import { type Git, runGit } from "./process";

/** A path whose state on disk is not the one in the index. */
export interface Edit {
  path: string;
  /** Undefined for an untracked file. */
  indexed?: { mode: string; id: string };
  deleted?: boolean;
}

export interface Status {
  edits: Edit[];
  /** Whether the index differs from HEAD. */
  staged: boolean;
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
const STATUS = "status --porcelain=v2 -z -uall --no-renames --ignored=matching --ignore-submodules=dirty";
const UNREADABLE_FOLDER = /could not open directory '(.*)'/g;

export async function readStatus(git: Git): Promise<Status> {
  const { records, stderr } = await runGit(git, STATUS.split(" "));
  const status: Status = { edits: [], staged: false, ignored: [], notMeasured: [] };
  for (const record of records) addRecord(status, record);
  for (const [, what = ""] of stderr.matchAll(UNREADABLE_FOLDER)) {
    status.notMeasured.push({ what, reason: "the folder cannot be read" });
  }
  return status;
}

function addRecord(status: Status, record: string): void {
  const [type, states = "", ...fields] = record.split(" ");
  const path = record.slice(2);
  if (type === "!") {
    status.ignored.push(path);
  } else if (type === "?" && path.endsWith("/")) {
    status.notMeasured.push({ what: path.slice(0, -1), reason: "it is a nested repository, and was not read" });
  } else if (type === "?") {
    status.edits.push({ path });
  } else if (type === "u") {
    status.edits.push({ path: fields.slice(8).join(" "), indexed: { mode: fields[2] ?? "", id: fields[6] ?? "" } });
  } else if (type === "1") {
    status.staged ||= states[0] !== ".";
    if (states[1] === ".") return;
    const indexed = { mode: fields[2] ?? "", id: fields[5] ?? "" };
    status.edits.push({ path: fields.slice(6).join(" "), indexed, deleted: states[1] === "D" });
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
