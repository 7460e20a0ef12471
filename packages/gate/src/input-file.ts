import fs from "node:fs";
import { fileFaultOf, ProofmarkError } from "@proofmark/core";

const MAX_INPUT_MIB = 64;

/** A file that the user named. `what` is its role, such as "the review". */
export async function readInputFile(
  file: string,
  error: { code: string; what: string; help: string },
): Promise<Buffer> {
  try {
    const chunks: Buffer[] = [];
    let size = 0;
    // Counted as it comes, since a pipe or a device has no size to ask for.
    for await (const chunk of fs.createReadStream(file, { highWaterMark: 2 ** 20 })) {
      size += chunk.length;
      if (size > MAX_INPUT_MIB * 2 ** 20) throw new Error(`it is larger than ${MAX_INPUT_MIB} MiB`);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (cause) {
    throw new ProofmarkError(error.code, `Cannot read ${error.what} in ${file}: ${fileFaultOf(cause)}.`, {
      help: error.help,
      cause,
    });
  }
}
