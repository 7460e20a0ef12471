import fs from "node:fs";
import path from "node:path";
import { fileFaultOf, ProofmarkError } from "./error";
import { ownerTag, removeQuietly } from "./owner";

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
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    // The name can be guessed, so a link may be waiting there.
    if (fs.lstatSync(draft, { throwIfNoEntry: false })) removeQuietly(draft);
    fs.writeFileSync(draft, `${JSON.stringify(value)}\n`, { flag: "wx" });
    if (fs.lstatSync(file, { throwIfNoEntry: false })?.isDirectory()) fs.rmSync(file, { recursive: true });
    fs.renameSync(draft, file);
  } catch (error) {
    removeQuietly(draft);
    throw unwritable(file, error);
  }
}

export function unwritable(
  file: string,
  cause: unknown,
  help = "Make room on that disk, or let this user write there.",
): ProofmarkError {
  return new ProofmarkError("FILE_UNWRITABLE", `Cannot write ${file}: ${fileFaultOf(cause)}.`, { help, cause });
}

/** FNV-1a. It tells texts apart, and stands up to no forger. */
export function checksumOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16);
}

/** The names in a folder; none when it cannot be read. */
export function listDirectory(directory: string): string[] {
  try {
    return fs.readdirSync(directory);
  } catch {
    return [];
  }
}
