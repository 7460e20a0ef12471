import fs from "node:fs";
import path from "node:path";
import { listDirectory } from "@proofmark/core";

// A tool call takes no lock and reads no state. It leaves one small file, which the next stop or prompt reads.

const fileOf = (stateDirectory: string, session: string): string => path.join(stateDirectory, "activity", session);

export function noteWrite(stateDirectory: string, session: string): void {
  fs.mkdirSync(path.join(stateDirectory, "activity"), { recursive: true });
  fs.writeFileSync(fileOf(stateDirectory, session), String(Date.now()));
}

export function lastWrites(stateDirectory: string): Record<string, number> {
  const entries = listDirectory(path.join(stateDirectory, "activity")).map((session) => {
    // Empty, it is being written at this moment.
    const file = fileOf(stateDirectory, session);
    return [session, Number(fs.readFileSync(file, "utf8")) || fs.statSync(file).mtimeMs];
  });
  return Object.fromEntries(entries);
}

export function forgetWrites(stateDirectory: string, session: string): void {
  fs.rmSync(fileOf(stateDirectory, session), { force: true });
}
