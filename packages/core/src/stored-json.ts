import fs from "node:fs";
import path from "node:path";
import { ownerTag } from "./owner";

const MAX_STORED_BYTES = 64 * 1024 * 1024;

/** One of Proofmark's own state files. Undefined when it is missing, and null when it is there and is not JSON. */
export function readStored(file: string): unknown {
  try {
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    if (!stats) return undefined;
    return stats.isFile() && stats.size <= MAX_STORED_BYTES ? JSON.parse(fs.readFileSync(file, "utf8")) : null;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOTDIR" ? undefined : null;
  }
}

/** Whole or not at all, in place of whatever is there. It does not wait for the disk: state can be made again. */
export function writeStored(file: string, value: unknown): void {
  const draft = `${file}.${ownerTag()}draft`;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(draft, `${JSON.stringify(value)}\n`);
  if (fs.lstatSync(file, { throwIfNoEntry: false })?.isDirectory()) fs.rmSync(file, { recursive: true });
  fs.renameSync(draft, file);
}

/** The names in a folder; none when it cannot be read. */
export function listDirectory(directory: string): string[] {
  try {
    return fs.readdirSync(directory);
  } catch {
    return [];
  }
}
