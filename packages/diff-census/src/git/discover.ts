import fs from "node:fs";
import path from "node:path";

export interface Checkout {
  root: string;
  /** The same as `root` in a bare repository. */
  gitDirectory: string;
}

/** The repository at or above a directory, found by its files alone, for callers that cannot afford to start git. */
export function findCheckout(directory: string): Checkout | undefined {
  for (let root = directory; ; root = path.dirname(root)) {
    const dotGit = path.join(root, ".git");
    if (fs.existsSync(path.join(dotGit, "HEAD"))) return { root, gitDirectory: dotGit };
    const pointer = readTrimmed(dotGit);
    if (pointer.startsWith("gitdir: ")) return { root, gitDirectory: path.resolve(root, pointer.slice(8)) };
    if (["HEAD", "objects", "refs"].every((name) => fs.existsSync(path.join(root, name))))
      return { root, gitDirectory: root };
    if (root === path.dirname(root)) return undefined;
  }
}

/** Where a linked worktree's refs and objects are. */
export function commonDirectory(gitDirectory: string): string {
  return path.resolve(gitDirectory, readTrimmed(path.join(gitDirectory, "commondir")));
}

/** Empty when it cannot be read. */
export function readTrimmed(file: string): string {
  try {
    return fs.existsSync(file) ? fs.readFileSync(file, "utf8").trim() : "";
  } catch {
    return "";
  }
}
