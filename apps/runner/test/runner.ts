import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { run, tempDir, write } from "@test/sandbox";

export const MAIN = fileURLToPath(new URL("../dist/main.cjs", import.meta.url));
export const IDS = { okrId: "OKR-1", runId: "WHAT-1" };
export const SESSION = { OKR_ID: "OKR-1", RUN_ID: "WHAT-1", INTENT_THREAD_UUID: "thread", PHASE: "what" };
export const CHAIN = "okrs/OKR-1/audit/events/WHAT-1.jsonl";

export function folderWith(files) {
  const folder = tempDir();
  write(folder, files);
  return folder;
}

/** Throws unless the built runner prints one JSON line and its exit code agrees with `ok`. */
export function skill(cwd, name, given, env = {}) {
  const input = typeof given === "string" || Buffer.isBuffer(given) ? given : JSON.stringify(given);
  const { status, stdout, stderr } = run(process.execPath, [MAIN, `skill-${name}`], { cwd, input, env });
  const json = JSON.parse(stdout);
  if (stdout !== `${JSON.stringify(json)}\n` || status !== (json.ok ? 0 : 1)) throw new Error(`${status}: ${stdout}`);
  return { ...json, prefix: json.reason?.split(":")[0], stdout, stderr };
}

export function payloadsIn(folder) {
  const lines = fs.readFileSync(path.join(folder, CHAIN), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line).payload);
}
