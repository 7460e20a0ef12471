#!/usr/bin/env node
import { writePipe } from "@proofmark/core";
import { runHook } from "@proofmark/session";
import { reuseCompiledParts } from "./compiled-parts";
import { readInput } from "./input";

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
  const { stdout, stderr = "" } = await runHook(call);
  writePipe(1, stdout);
  writePipe(2, stderr);
  // Work that missed its deadline may still be going on.
  process.exit(0);
}

reuseCompiledParts(module);
void main();
