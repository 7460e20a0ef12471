import fs from "node:fs";
import { ProofmarkError } from "@proofmark/core";
import { type Chain, fileOf } from "./chain";
import type { ChainEvent } from "./event";

export const MAX_LINE_BYTES = 8 * 1024 * 1024;
const CHUNK_BYTES = 64 * 1024;
const NEWLINE = 0x0a;

/** One buffer, filled again and again, since a new one for each read would pile up faster than it is collected. */
export async function* chunksOf(file: string): AsyncGenerator<Buffer> {
  const [handle, buffer] = [await fs.promises.open(file), Buffer.allocUnsafe(CHUNK_BYTES)];
  try {
    for (let read = await handle.read(buffer); read.bytesRead > 0; read = await handle.read(buffer))
      yield buffer.subarray(0, read.bytesRead);
  } finally {
    await handle.close();
  }
}

/** The lines that are not blank, some at a time. One that is too long comes as text that no JSON parser takes. */
export async function* linesOf(file: string): AsyncGenerator<string[]> {
  let rest = Buffer.alloc(0);
  const split = (bytes: Buffer) =>
    bytes
      .toString()
      .replace(/^\ufeff/, "")
      .split("\n")
      .filter((line) => line.trim() !== "");
  for await (const chunk of chunksOf(file)) {
    const bytes = Buffer.concat([rest, chunk]);
    const end = bytes.lastIndexOf(NEWLINE) + 1;
    yield split(bytes.subarray(0, end));
    rest = bytes.subarray(end);
    if (rest.length > MAX_LINE_BYTES) return yield ["(a line of more than 8 MiB)"];
  }
  yield split(rest);
}

/** Undefined for a line that is not a JSON object. */
export function parseEvent(line: string): ChainEvent | undefined {
  try {
    const value = JSON.parse(line);
    return typeof value === "object" && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The events, unverified; none when there is no chain. A torn last line is passed over, and any other bad one throws. */
export async function* readEvents(chain: Chain): AsyncGenerator<ChainEvent> {
  const file = fileOf(chain);
  if (!fs.existsSync(file)) return;
  let [count, isTorn] = [0, false];
  for await (const lines of linesOf(file)) {
    for (const line of lines) {
      if (isTorn) throw damaged(file, `line ${count} is not an event`);
      const event = parseEvent(line);
      count++;
      isTorn = typeof event?.payload !== "object" || event.payload === null;
      if (event && !isTorn) yield event;
    }
  }
}

export function damaged(file: string, cause: string): ProofmarkError {
  return new ProofmarkError("CHAIN_DAMAGED", `In ${file}, ${cause}.`, {
    help: "Restore the file from git. `proofmark audit verify` shows the first fault.",
  });
}

/** The last line that ends at or before `end`, and where it starts. It reads only that line, however long the file is. */
export function lineBefore(descriptor: number, end: number): { text: string; start: number } | undefined {
  for (let length = 4096; length <= 4 * MAX_LINE_BYTES; length *= 4) {
    const bytes = Buffer.alloc(Math.min(length, end));
    fs.readSync(descriptor, bytes, 0, bytes.length, end - bytes.length);
    const last = bytes.findLastIndex((byte) => byte > 0x20 || byte === 0);
    const start = last < 0 ? 0 : bytes.lastIndexOf(NEWLINE, last) + 1;
    if (start > 0 || bytes.length === end) {
      return last < 0
        ? undefined
        : {
            text: bytes
              .subarray(start)
              .toString()
              .replace(/^\ufeff/, ""),
            start: end - bytes.length + start,
          };
    }
  }
  return { text: "(too long)\n", start: 0 };
}
