import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { messageOf, ProofmarkError, printable } from "@proofmark/core";

/** Where snapshots are written: indexes and objects of our own, which borrow the repository's objects. */
export interface PrivateStore {
  objects: string;
  /** A fresh copy of an index, or an unused name when there is none to copy. */
  copyIndex(index: string): string;
  remove(): void;
}

/** With `kept`, objects go to that directory and outlive the store. */
export function createPrivateStore(borrowed: string, temporaryRoot = os.tmpdir(), kept?: string): PrivateStore {
  const directory = writing(temporaryRoot, () => fs.mkdtempSync(path.resolve(temporaryRoot, "proofmark-")));
  const remove = (): void => {
    process.off("exit", remove);
    fs.rmSync(directory, { recursive: true, force: true });
  };
  process.on("exit", remove);

  const objects = path.resolve(kept ?? path.join(directory, "objects"));
  writing(objects, () => {
    fs.mkdirSync(path.join(objects, "info"), { recursive: true });
    fs.mkdirSync(path.join(objects, "pack"), { recursive: true });
    fs.writeFileSync(path.join(objects, "info", "alternates"), `${quotePath(borrowed)}\n`);
  });

  let copies = 0;
  function copyIndex(index: string): string {
    const copy = path.join(directory, `index-${copies++}`);
    const stats = fs.statSync(index, { throwIfNoEntry: false });
    if (!stats) return copy;
    writing(directory, () => fs.copyFileSync(index, copy));
    // Git reads again every file that is as new as the index. A later date would hide an edit made in that second.
    const seconds = Math.floor(stats.mtimeMs / 1000);
    fs.utimesSync(copy, seconds, seconds);
    return copy;
  }
  return { objects, copyIndex, remove };
}

/** As git reads a path in a list of alternates. */
export function quotePath(directory: string): string {
  return `"${directory.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}

function writing<T>(directory: string, write: () => T): T {
  try {
    return write();
  } catch (cause) {
    throw new ProofmarkError(
      "SNAPSHOT_FAILED",
      `Cannot write a snapshot in ${printable(directory)}: ${messageOf(cause)}`,
      {
        help: "Set TMPDIR to a directory that can be written and has room.",
        cause,
      },
    );
  }
}
