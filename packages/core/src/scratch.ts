import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { messageOf, ProofmarkError } from "./error";
import { ownerTag, removeAbandoned, removeQuietly } from "./owner";
import { printable } from "./quoting";

const PREFIX = "proofmark-";

export interface Scratch {
  path: string;
  remove(): void;
}

/** A private temporary folder. It goes when the process exits, or, after a kill, when the next one is made. */
export function createScratch(parent: string = os.tmpdir()): Scratch {
  let directory: string;
  try {
    directory = fs.realpathSync(fs.mkdtempSync(path.resolve(parent, PREFIX + ownerTag())));
  } catch (cause) {
    throw new ProofmarkError("SNAPSHOT_FAILED", `Cannot write in ${printable(parent)}: ${messageOf(cause)}`, {
      help: "Set TMPDIR to a directory that can be written and has room.",
      cause,
    });
  }
  const remove = (): void => {
    process.off("exit", remove);
    removeQuietly(directory);
  };
  process.on("exit", remove);
  removeAbandoned(parent, /^proofmark-p\d+n\d+-/);
  return { path: directory, remove };
}
