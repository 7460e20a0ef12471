import fs from "node:fs";

const MAX_INPUT_BYTES = 64 * 1024 * 1024;
const FIRST_READ_BYTES = 64 * 1024;
const PATIENCE_MS = 3000;

/** The host's payload, or as much as came within the limits. It does not wait for a host to close its pipe. */
export async function readInput(): Promise<string> {
  // A stream costs a tenth of Node's own start, and nearly every payload is whole in the first read.
  const first = readOnce();
  const text = decode(first);
  return isWhole(text) ? text : decode(await readRest(first));
}

function readOnce(): Buffer {
  const chunk = Buffer.allocUnsafe(FIRST_READ_BYTES);
  try {
    return chunk.subarray(0, fs.readSync(0, chunk));
  } catch {
    // A pipe may be non-blocking, and still empty.
    return chunk.subarray(0, 0);
  }
}

function readRest(first: Buffer): Promise<Buffer> {
  const chunks = [first];
  let total = first.length;
  return new Promise((resolve) => {
    const end = (): void => {
      process.stdin.destroy();
      clearTimeout(timer);
      resolve(Buffer.concat(chunks));
    };
    const timer = setTimeout(end, PATIENCE_MS);
    process.stdin.on("end", end).on("error", end);
    process.stdin.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      total += chunk.length;
      if (total > MAX_INPUT_BYTES) end();
    });
  });
}

function isWhole(text: string): boolean {
  try {
    return typeof JSON.parse(text) === "object";
  } catch {
    return false;
  }
}

/** Windows PowerShell pipes text as UTF-16. */
function decode(bytes: Buffer): string {
  return bytes.toString(bytes[1] === 0 || (bytes[0] === 0xff && bytes[1] === 0xfe) ? "utf16le" : "utf8");
}
