import fs from "node:fs";
import path from "node:path";

const OWNER = /(?:^|-)p(\d+)n(\d+)-/;
const ABANDONED_MS = 24 * 60 * 60 * 1000;

let namespace: string | undefined;

/** Process ids mean nothing across sandboxes and containers, which Linux tells apart by this number. */
function ownNamespace(): string {
  try {
    namespace ??= fs.readlinkSync("/proc/self/ns/pid").replace(/\D/g, "");
  } catch {
    namespace = "0";
  }
  return namespace;
}

/** A part of a file's name that says which process made it. */
export function ownerTag(): string {
  return `p${process.pid}n${ownNamespace()}-`;
}

/** Whether the process that a name is tagged with is known to have ended. */
export function ownerHasEnded(name: string): boolean {
  const [, pid, space] = OWNER.exec(name) ?? [];
  if (space !== ownNamespace()) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** Infinite when the file is gone. */
export function ageOf(file: string): number {
  return Date.now() - (fs.lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Number.NEGATIVE_INFINITY);
}

/** Removes what killed processes left in a folder, among the names that match. It never fails. */
export function removeAbandoned(folder: string, names: RegExp): void {
  let found: string[] = [];
  try {
    found = fs.readdirSync(folder).filter((name) => names.test(name));
  } catch {
    // A folder may be written and not listed.
  }
  for (const name of found) {
    const file = path.join(folder, name);
    if (ownerHasEnded(name) || ageOf(file) > ABANDONED_MS) removeQuietly(file);
  }
}

export function removeQuietly(file: string): void {
  try {
    fs.rmSync(file, { recursive: true, force: true });
  } catch {
    // Another user's, or still in use: the next sweep tries again.
  }
}
