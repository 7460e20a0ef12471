import type { Dirent, Stats } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { messageOf, ProofmarkError } from "./error";
import { type FileEntry, type FileSource, MAX_FILE_BYTES } from "./file-source";
import { compareText } from "./order";

export interface DiskSource extends FileSource {
  /** Absolute, so that a caller may follow a link that leads out of the source. */
  directory: string;
}

const MISSING = new Set(["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG"]);

/** The files under a folder. The folder may itself be a link; no link inside it is followed. */
export function diskSource(root: string): DiskSource {
  const directory = path.resolve(root);
  return {
    directory,
    list: (relative) =>
      visit(directory, relative, async (file, stats) => {
        if (!stats.isDirectory()) return undefined;
        const entries = await fs.readdir(file, { withFileTypes: true });
        return entries.flatMap(entryOf).sort((a, b) => compareText(a.name, b.name));
      }),
    read: (relative) =>
      visit(directory, relative, async (file, stats) => {
        if (stats.isSymbolicLink()) return fs.readlink(file, "buffer");
        if (!stats.isFile()) return undefined;
        if (stats.size <= MAX_FILE_BYTES) return fs.readFile(file);
        throw new ProofmarkError("FILE_TOO_LARGE", `${relative} is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB.`, {
          help: "Split the file, or shorten it.",
        });
      }),
  };
}

/** Pipes, sockets and devices are left out: reading one can wait for ever. */
function entryOf(entry: Dirent): FileEntry[] {
  if (entry.isSymbolicLink()) return [{ name: entry.name, kind: "symlink" }];
  if (entry.isDirectory()) return [{ name: entry.name, kind: "directory" }];
  return entry.isFile() ? [{ name: entry.name, kind: "file" }] : [];
}

async function visit<T>(
  root: string,
  relative: string,
  use: (file: string, stats: Stats) => Promise<T | undefined>,
): Promise<T | undefined> {
  try {
    let file = root;
    let stats = await fs.stat(root);
    for (const name of relative.split("/").filter(Boolean)) {
      if (!stats.isDirectory() || name === ".." || name.includes(path.sep) || name.includes("\0")) return undefined;
      file = path.join(file, name);
      stats = await fs.lstat(file);
    }
    return await use(file, stats);
  } catch (error) {
    if (error instanceof ProofmarkError) throw error;
    const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
    if (MISSING.has(cause)) return undefined;
    throw new ProofmarkError("FILE_UNREADABLE", `Cannot read ${relative || root}: ${cause}.`, {
      help: "Check its permissions, then run the command again.",
      cause: error,
    });
  }
}
