import fs from "node:fs";
import path from "node:path";
import { listDirectory, readStored, writeStored } from "@proofmark/core";
import { repairState } from "@proofmark/gate";

// A tool call takes no lock and reads no state. It leaves one small file, which the next stop or prompt reads.

/** A file's own date is coarser than the clock. Further from it than this, what the file holds is damaged. */
const DRIFT_MS = 60_000;

const fileOf = (stateDirectory: string, session: string): string => path.join(stateDirectory, "activity", session);

export function noteWrite(stateDirectory: string, session: string): void {
  const file = fileOf(stateDirectory, session);
  const kindOf = (place: string) => fs.lstatSync(place, { throwIfNoEntry: false });
  // After a session's first call nothing needs mending, and a draft would cost every call a millisecond.
  if (kindOf(stateDirectory)?.isDirectory() && kindOf(path.dirname(file))?.isDirectory() && kindOf(file)?.isFile()) {
    fs.writeFileSync(file, String(Date.now()));
    return;
  }
  repairState(stateDirectory, 1);
  writeStored(file, Date.now());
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
