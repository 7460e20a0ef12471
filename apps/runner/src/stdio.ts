import fs from "node:fs";
import { decodeText, messageOf, ProofmarkError, shorten } from "@proofmark/core";

const MAX_INPUT_MIB = 8;
const RETRY_MS = 2;

/** Streams would cost a tenth of Node's own start. A pipe may be non-blocking, so a call can come too early. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") return 0;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

function readBytes(): Buffer {
  const chunks: Buffer[] = [];
  for (let total = 0; total <= MAX_INPUT_MIB * 2 ** 20; ) {
    const chunk = Buffer.allocUnsafe(64 * 1024);
    const length = patiently(() => fs.readSync(0, chunk));
    if (length === 0) return Buffer.concat(chunks);
    chunks.push(chunk.subarray(0, length));
    total += length;
  }
  throw new Error(`it is larger than ${MAX_INPUT_MIB} MiB`);
}

/** A terminal, or blank input, counts as `{}`. Throws `BAD_STDIN_JSON`. */
export function readJsonInput(): unknown {
  try {
    const text = fs.fstatSync(0).isCharacterDevice() ? "" : decodeText(readBytes());
    if (text === undefined) throw new Error("it is not text");
    return JSON.parse(text.trim() || "{}");
  } catch (error) {
    // The parser quotes the input, which may hold a secret.
    const cause = messageOf(error).replace(/, (\.\.\.)?".*/s, "");
    throw new ProofmarkError("BAD_STDIN_JSON", `${shorten(cause, 200)}.`, { help: "Put one JSON object on stdin." });
  }
}

export function writeLine(descriptor: number, text: string): void {
  let rest = Buffer.from(`${text}\n`);
  for (let written = 1; rest.length > 0 && written > 0; rest = rest.subarray(written)) {
    written = patiently(() => fs.writeSync(descriptor, rest));
  }
}
