import fs from "node:fs";
import { addAbortSignal } from "node:stream";
import { fileFaultOf, ProofmarkError, readAtMost } from "@proofmark/core";

/** A file, or stdin for `-`. */
export async function readInput(
  file: string,
  maxBytes: number,
  error: { code: string; what: string; help: string },
  signal: AbortSignal,
): Promise<Buffer> {
  try {
    return await readAtMost(addAbortSignal(signal, file === "-" ? process.stdin : fs.createReadStream(file)), maxBytes);
  } catch (cause) {
    throw new ProofmarkError(
      error.code,
      `Cannot read ${error.what} ${file === "-" ? "on stdin" : file}: ${fileFaultOf(cause)}.`,
      { help: error.help, cause },
    );
  }
}
