import { fileURLToPath } from "node:url";
import { run } from "./sandbox";

export const MAIN = fileURLToPath(new URL("../../apps/cli/dist/main.cjs", import.meta.url));

/** Runs the built command. `json` is set when stdout is one JSON value. */
export function proofmark(cwd, args, options = {}) {
  const { status, stdout, stderr } = run(process.execPath, [MAIN, ...args], { cwd, ...options });
  return { status, stdout, stderr, json: stdout.startsWith("{") ? JSON.parse(stdout) : undefined };
}
