import fs from "node:fs";
import path from "node:path";
import { listDirectory, readStored, writeStored } from "@proofmark/core";

// A tool call takes no lock and reads no state. It leaves one small file, which the next stop or prompt reads.

/** A file's own date is coarser than the clock. Further from it than this, what the file holds is damaged. */
const DRIFT_MS = 60_000;

const fileOf = (stateDirectory: string, session: string): string => path.join(stateDirectory, "activity", session);

export function noteWrite(stateDirectory: string, session: string): void {
  writeStored(fileOf(stateDirectory, session), Date.now());
}

export function lastWrites(stateDirectory: string): Record<string, number> {
  const sessions = listDirectory(path.join(stateDirectory, "activity")).filter((name) => !name.includes("."));
  const entries = sessions.map((session) => {
    const file = fileOf(stateDirectory, session);
    const [noted, dated] = [Number(readStored(file)), fs.lstatSync(file).mtimeMs];
    return [session, Math.abs(noted - dated) < DRIFT_MS ? noted : dated];
  });
  return Object.fromEntries(entries);
}

export function forgetWrites(stateDirectory: string, session: string): void {
  fs.rmSync(fileOf(stateDirectory, session), { recursive: true, force: true });
}
