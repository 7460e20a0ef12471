import fs from "node:fs";
import { ProofmarkError } from "@proofmark/core";
import { type Chain, fileOf } from "./chain";
import type { ChainEvent } from "./event";
import { readJson } from "./json";

export const MAX_LINE_BYTES = 8 * 1024 * 1024;
const CHUNK_BYTES = 64 * 1024;
const NEWLINE = 0x0a;
const BOM = Buffer.from("\ufeff");
const CONFLICT = /^(?:<{7}|={7}|>{7})/;
export const WIDE = "the file was saved as UTF-16, and a chain is UTF-8";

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

/** A line's text, or the reason why the file cannot be read from there on. */
export type Line = string | { fault: string };

/** The lines that are not blank, some at a time. */
export async function* linesOf(file: string): AsyncGenerator<Line[]> {
  if (!fs.statSync(file).isFile()) throw new Error(`${file} is not a file`);
  let [unfinished, length, isFirst]: [Buffer[], number, boolean] = [[], 0, true];
  const split = (parts: Buffer[]) => {
    const text = Buffer.concat(parts).toString();
    return text.split("\n").filter((line) => line.trim() !== "");
  };
  for await (const read of chunksOf(file)) {
    if (isFirst && isWide(read)) return yield [{ fault: WIDE }];
    const chunk = isFirst && read.subarray(0, BOM.length).equals(BOM) ? read.subarray(BOM.length) : read;
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    isFirst = false;
    if (length + (end > 0 ? chunk.indexOf(NEWLINE) : chunk.length) > MAX_LINE_BYTES)
      return yield [{ fault: "it is longer than 8 MiB" }];
    if (end > 0) {
      yield split([...unfinished, chunk.subarray(0, end)]);
      [unfinished, length] = [[], 0];
    }
    unfinished.push(Buffer.from(chunk.subarray(end)));
    length += chunk.length - end;
  }
  yield split(unfinished);
}

/** Whether a chain with these first bytes was saved again as UTF-16. Its digests are of the bytes, so it is not decoded. */
export function isWide(start: Buffer): boolean {
  return ["fffe", "feff", "7b00", "007b"].includes(start.toString("hex", 0, 2));
}

export function readEvent(line: Line): { event: ChainEvent; repeatsKey: boolean } | { fault: string } {
  if (typeof line !== "string") return line;
  const read = readJson(line);
  if ("fault" in read) return { fault: CONFLICT.test(line) ? "it is the marker of a merge conflict" : read.fault };
  const isObject = typeof read.value === "object" && read.value !== null && !Array.isArray(read.value);
  return isObject
    ? { event: read.value as ChainEvent, repeatsKey: read.repeatsKey }
    : { fault: "it is not a JSON object" };
}

export function parseEvent(line: string): ChainEvent | undefined {
  const read = readEvent(line);
  return "event" in read ? read.event : undefined;
}

/** The events, unverified; none when there is no chain. A torn last line is passed over, and any other bad one throws. */
export async function* readEvents(chain: Chain): AsyncGenerator<ChainEvent> {
  const file = fileOf(chain);
  if (!fs.existsSync(file)) return;
  let [count, fault]: [number, string | undefined] = [0, undefined];
  const refusal = () => damaged(file, `line ${count} is not an event: ${fault}`);
  for await (const lines of linesOf(file)) {
    for (const line of lines) {
      if (fault) throw refusal();
      const read = readEvent(line);
      count++;
      fault = "fault" in read ? read.fault : shapeFault(read.event);
      if (!fault && "event" in read) yield read.event;
      // A writer's line breaks off before its last brace.
      else if (typeof line !== "string" || "event" in read) throw refusal();
    }
  }
}

function shapeFault(event: ChainEvent): string | undefined {
  if (typeof event.payload !== "object" || event.payload === null) return "it has no payload";
  const name = (["ts", "event_kind"] as const).find((key) => typeof event[key] !== "string");
  return name && `it has no ${name}`;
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
