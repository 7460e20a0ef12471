import fs from "node:fs";
import { MAX_FILE_BYTES, messageOf, ProofmarkError } from "@proofmark/core";

/** Throws `READ_FAILED`, also for a pipe or a device, which could be read for ever. */
export function readSmallFile(file: string): Buffer {
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > MAX_FILE_BYTES) throw new Error(`it is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB`);
    return fs.readFileSync(file);
  } catch (cause) {
    throw new ProofmarkError("READ_FAILED", `Cannot read ${file}: ${messageOf(cause)}.`, {
      help: "Check the path, the size and the permissions.",
      cause,
    });
  }
}
