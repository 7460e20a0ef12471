import fs from "node:fs";

// For short-lived programs: Node's streams would cost a tenth of its own start.

const RETRY_MS = 2;
const CHUNK_BYTES = 64 * 1024;

/** A pipe may be non-blocking, and empty or full. Any other fault counts as its end. */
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

/** Waits for the pipe's end. Undefined as soon as there is more than `maxBytes`. */
export function readPipe(descriptor: number, maxBytes: number): Buffer | undefined {
  const chunks: Buffer[] = [];
  for (let total = 0; total <= maxBytes; ) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = patiently(() => fs.readSync(descriptor, chunk));
    if (length === 0) return Buffer.concat(chunks);
    chunks.push(chunk.subarray(0, length));
    total += length;
  }
  return undefined;
}

/** Returns when all is written or the reader has gone, so the process may exit at once. */
export function writePipe(descriptor: number, text: string): void {
  for (let rest = Buffer.from(text), written = 1; rest.length > 0 && written > 0; rest = rest.subarray(written)) {
    written = patiently(() => fs.writeSync(descriptor, rest));
  }
}
