import { readFile, stat } from "node:fs/promises";
import { fileFaultOf, ProofmarkError } from "@proofmark/core";

const MAX_INPUT_MIB = 64;

/** A file that the user named. `what` is its role, such as "the review". */
export async function readInputFile(
  file: string,
  error: { code: string; what: string; help: string },
): Promise<Buffer> {
  try {
    if ((await stat(file)).size > MAX_INPUT_MIB * 2 ** 20) throw new Error(`it is larger than ${MAX_INPUT_MIB} MiB`);
    return await readFile(file);
  } catch (cause) {
    throw new ProofmarkError(error.code, `Cannot read ${error.what} in ${file}: ${fileFaultOf(cause)}.`, {
      help: error.help,
      cause,
    });
  }
}
