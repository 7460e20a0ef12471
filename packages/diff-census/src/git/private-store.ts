import fs from "node:fs";
import path from "node:path";
import { createScratch, messageOf, ProofmarkError, printable, unwritable } from "@proofmark/core";
import type { Git } from "./process";

/** Where snapshots are written: indexes and objects of our own, which borrow the repository's objects. */
export interface PrivateStore {
  objects: string;
  /** A fresh copy of an index, or an unused name when there is none to copy. */
  copyIndex(index: string): string;
  /** `object` is its header and content. */
  writeObject(id: string, object: Buffer): void;
  remove(): void;
}

export function createPrivateStore(borrowed: string, temporaryRoot?: string): PrivateStore {
  const { path: directory, remove } = createScratch(temporaryRoot);
  const objects = path.join(directory, "objects");
  writing(objects, () => {
    fs.mkdirSync(path.join(objects, "info"), { recursive: true });
    fs.mkdirSync(path.join(objects, "pack"), { recursive: true });
    fs.writeFileSync(path.join(objects, "info", "alternates"), `${quotePath(borrowed)}\n`);
  });

  let copies = 0;
  function copyIndex(index: string): string {
    const copy = path.join(directory, `index-${copies++}`);
    if (fs.existsSync(index)) writing(directory, () => copyKeepingDate(index, copy));
    return copy;
  }

  function writeObject(id: string, object: Buffer): void {
    const file = path.join(objects, id.slice(0, 2), id.slice(2));
    if (fs.existsSync(file)) return;
    writing(directory, () => {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      const draft = path.join(directory, "object");
      fs.writeFileSync(draft, process.getBuiltinModule("node:zlib").deflateSync(object, { level: 1 }));
      fs.renameSync(draft, file);
    });
  }
  return { objects, copyIndex, writeObject, remove };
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

/** The same git, able to read the objects in `store` too. */
export function borrowing({ cwd, env }: Git, store: string): Git {
  const alternates = [env.GIT_ALTERNATE_OBJECT_DIRECTORIES, quotePath(store)].filter(Boolean).join(path.delimiter);
  return { cwd, env: { ...env, GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates } };
}

export function keepIndex(index: string, kept: string): void {
  try {
    copyKeepingDate(index, kept);
  } catch (error) {
    throw unwritable(kept, error);
  }
}

/** Git reads again every file that is as new as the index. A later date would hide an edit made in that second. */
function copyKeepingDate(index: string, copy: string): void {
  const seconds = Math.floor(fs.statSync(index).mtimeMs / 1000);
  fs.copyFileSync(index, copy);
  fs.utimesSync(copy, seconds, seconds);
}
