import fs from "node:fs";
import { addAbortSignal } from "node:stream";
import { fileFaultOf, ProofmarkError } from "@proofmark/core";

/** A file, or stdin for `-`. It stops reading as soon as there is too much. */
export async function readInput(
  file: string,
  maxBytes: number,
  error: { code: string; what: string; help: string },
  signal: AbortSignal,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of addAbortSignal(signal, file === "-" ? process.stdin : fs.createReadStream(file))) {
      size += chunk.length;
      if (size > maxBytes) throw new Error(`it is larger than ${maxBytes / 2 ** 20} MiB`);
      chunks.push(chunk);
    }
  } catch (cause) {
    throw new ProofmarkError(
      error.code,
      `Cannot read ${error.what} ${file === "-" ? "on stdin" : file}: ${fileFaultOf(cause)}.`,
      { help: error.help, cause },
    );
  }
  return Buffer.concat(chunks);
}
