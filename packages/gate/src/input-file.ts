import fs from "node:fs";
import { fileFaultOf, ProofmarkError, readAtMost } from "@proofmark/core";

const MAX_INPUT_BYTES = 64 * 2 ** 20;

/** A file that the user named. `what` is its role, such as "the review". */
export async function readInputFile(
  file: string,
  error: { code: string; what: string; help: string },
): Promise<Buffer> {
  try {
    return await readAtMost(fs.createReadStream(file, { highWaterMark: 2 ** 20 }), MAX_INPUT_BYTES);
  } catch (cause) {
    throw new ProofmarkError(error.code, `Cannot read ${error.what} in ${file}: ${fileFaultOf(cause)}.`, {
      help: error.help,
      cause,
    });
  }
}
