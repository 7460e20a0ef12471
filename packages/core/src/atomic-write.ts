import { randomUUID } from "node:crypto";
import fs from "node:fs/promises";
import path from "node:path";
import { ownerTag, removeAbandoned } from "./owner";
import { unwritable } from "./stored-json";

/**
 * Readers see the old file or the new one, never a part. Missing folders are made, an existing file keeps its
 * permissions, and a link to a file stays a link.
 */
export async function writeFileAtomic(file: string, data: string | Uint8Array): Promise<void> {
  try {
    const existing = await fs.stat(file).catch(() => undefined);
    // A rename would put a regular file in the place of a pipe or a device.
    if (existing && !existing.isFile()) await fs.writeFile(file, data);
    else await replace(existing ? await fs.realpath(file) : file, data, existing?.mode);
  } catch (error) {
    throw unwritable(file, error, "Name a file in a folder that you may write to, on a disk with free space.");
  }
}

async function replace(file: string, data: string | Uint8Array, mode: number | undefined): Promise<void> {
  const temporary = path.join(path.dirname(file), `.proofmark-${ownerTag()}${randomUUID()}.tmp`);
  await fs.mkdir(path.dirname(file), { recursive: true });
  removeAbandoned(path.dirname(file), /^\.proofmark-p\d+n\d+-.*\.tmp$/);
  try {
    await fs.writeFile(temporary, data, { flag: "wx", mode, flush: true });
    if (mode !== undefined) await fs.chmod(temporary, mode);
    await fs.rename(temporary, file);
  } finally {
    await fs.rm(temporary, { force: true });
  }
}
