#!/usr/bin/env node
import fs from "node:fs";
import { runHook } from "@proofmark/session";
import { reuseCompiledParts } from "./compiled-parts";
import { readInput } from "./input";

const RETRY_MS = 2;

/** A host's pipe may be non-blocking, and full. */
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

function write(descriptor: number, text = ""): void {
  for (let rest = Buffer.from(text), written = 1; rest.length > 0 && written > 0; rest = rest.subarray(written)) {
    written = patiently(() => fs.writeSync(descriptor, rest));
  }
}

/** The agent may have removed the folder that it was in. */
function currentFolder(): string {
  try {
    return process.cwd();
  } catch {
    return process.env.PWD ?? "/";
  }
}

async function main(): Promise<void> {
  const args = process.argv.slice(2);
  const firedAt = Date.now() - process.uptime() * 1000;
  const input = args.length === 0 || args[0]?.startsWith("-") ? "" : await readInput();
  const call = { args, input, env: process.env, cwd: currentFolder(), file: __filename, firedAt };
  const { stdout, stderr } = await runHook(call);
  write(1, stdout);
  write(2, stderr);
  // Work that missed its deadline may still be going on.
  process.exit(0);
}

reuseCompiledParts(module);
void main();
