#!/usr/bin/env node
import fs from "node:fs";
import { runHook } from "@proofmark/session";
import { reuseCompiledParts } from "./compiled-parts";

const MAX_INPUT_BYTES = 64 * 1024 * 1024;
const RETRY_MS = 2;

/** Streams would cost a tenth of Node's own start. A host's pipe may be non-blocking, so a call can come too early. */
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

function readInput(): string {
  const chunks: Buffer[] = [];
  for (let total = 0; total < MAX_INPUT_BYTES; ) {
    const chunk = Buffer.allocUnsafe(64 * 1024);
    const length = patiently(() => fs.readSync(0, chunk));
    if (length === 0) break;
    chunks.push(chunk.subarray(0, length));
    total += length;
  }
  const bytes = Buffer.concat(chunks);
  // Windows PowerShell pipes text as UTF-16.
  return bytes.toString(bytes[1] === 0 || (bytes[0] === 0xff && bytes[1] === 0xfe) ? "utf16le" : "utf8");
}

function write(descriptor: number, text = ""): void {
  for (let rest = Buffer.from(text), written = 1; rest.length > 0 && written > 0; rest = rest.subarray(written)) {
    written = patiently(() => fs.writeSync(descriptor, rest));
  }
}

reuseCompiledParts(module);
const args = process.argv.slice(2);
const firedAt = Date.now() - process.uptime() * 1000;
const input = args.length === 0 || args[0]?.startsWith("-") ? "" : readInput();
void runHook({ args, input, env: process.env, cwd: process.cwd(), file: __filename, firedAt }).then(
  ({ stdout, stderr }) => {
    write(1, stdout);
    write(2, stderr);
    // Work that missed its deadline may still be going on.
    process.exit(0);
  },
);
