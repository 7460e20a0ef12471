import fs from "node:fs";
import { readJson } from "@proofmark/audit-chain";
import { decodeText, ProofmarkError } from "@proofmark/core";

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
  throw badInput(`it is larger than ${MAX_INPUT_MIB} MiB`);
}

/** A terminal, or blank input, counts as `{}`. Throws `BAD_STDIN_JSON`. */
export function readJsonInput(): unknown {
  const text = fs.fstatSync(0).isCharacterDevice() ? "" : decodeText(readBytes());
  if (text === undefined) throw badInput("it is not text");
  const read = readJson(text.trim() || "{}");
  if ("fault" in read) throw badInput(read.fault);
  return read.value;
}

function badInput(cause: string): ProofmarkError {
  return new ProofmarkError("BAD_STDIN_JSON", `${cause}.`, { help: "Put one JSON object on stdin." });
}

export function writeLine(descriptor: number, text: string): void {
  let rest = Buffer.from(`${text}\n`);
  for (let written = 1; rest.length > 0 && written > 0; rest = rest.subarray(written)) {
    written = patiently(() => fs.writeSync(descriptor, rest));
  }
}
