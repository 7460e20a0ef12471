import fs from "node:fs";
import path from "node:path";
import { ProofmarkError } from "./error";
import { isBehindLink } from "./links";
import { readStored } from "./stored-json";

/** In the worktree, where even a sandboxed agent can write. It ignores itself. */
export const CACHE_DIRECTORY = ".proofmark/cache";

/** Makes a folder of the worktree. It follows no link, so that a repository cannot send our files elsewhere. */
export function makeOwnDirectory(root: string, relative: string): string {
  let directory = root;
  for (const name of relative.split("/")) {
    directory = path.join(directory, name);
    try {
      fs.mkdirSync(directory, { recursive: true });
      if (!fs.lstatSync(directory).isDirectory()) throw new Error("it is a link");
    } catch (cause) {
      const { code, message } = cause as NodeJS.ErrnoException;
      throw new ProofmarkError("FILE_UNWRITABLE", `Cannot use the folder ${directory}: ${code ?? message}.`, {
        help: "Make it an ordinary folder that you may write to, or remove it.",
        cause,
      });
    }
  }
  return directory;
}

/** Makes the cache, or a folder in it, and returns its path. */
export function openCache(root: string, folder?: string): string {
  const cache = makeOwnDirectory(root, CACHE_DIRECTORY);
  const ignore = path.join(cache, ".gitignore");
  const stats = fs.lstatSync(ignore, { throwIfNoEntry: false });
  // An empty one is what a kill leaves.
  if (!stats?.isFile() || stats.size === 0) {
    fs.rmSync(ignore, { force: true });
    fs.writeFileSync(ignore, "*\n");
  }
  return folder === undefined ? cache : makeOwnDirectory(cache, folder);
}

/** Like `readStored`, for a file in the cache. Behind a link there is none. */
export function readCached(root: string, relative: string): unknown {
  const file = path.join(root, CACHE_DIRECTORY, relative);
  return isBehindLink(root, file) ? undefined : readStored(file);
}
