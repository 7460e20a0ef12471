import fs from "node:fs";
import path from "node:path";
import { ProofmarkError } from "./error";

/** The links among the names from `root` down to `file`. None when the file is not under it. */
function linksTo(root: string, file: string): string[] {
  const links: string[] = [];
  const top = path.join(path.resolve(root), path.sep);
  for (let at = path.resolve(file); at.length > top.length && at.startsWith(top); at = path.dirname(at)) {
    try {
      if (fs.lstatSync(at, { throwIfNoEntry: false })?.isSymbolicLink()) links.unshift(at);
    } catch {
      // Nothing can be read or written below that place either.
    }
  }
  return links;
}

/** Whether the file, or a folder between `root` and it, is a symbolic link. */
export function isBehindLink(root: string, file: string): boolean {
  return linksTo(root, file).length > 0;
}

/** The first link on the way to a file that leads out of `root`. One that leads nowhere counts, since a write could follow it. */
export function linkOutOf(root: string, file: string): string | undefined {
  return linksTo(root, file).find(
    (link) =>
      !fs.existsSync(link) ||
      !path.join(fs.realpathSync(link), path.sep).startsWith(path.join(fs.realpathSync(root), path.sep)),
  );
}

/** For a place that Proofmark chose, and not the user: a repository must not be able to point it at the user's other files. */
export function refuseLinkOut(root: string, file: string): void {
  const link = linkOutOf(root, file);
  if (link === undefined) return;
  throw new ProofmarkError("LINK_LEAVES_REPOSITORY", `${link} is a link that leaves the repository.`, {
    help: "Remove the link, or name another place with --out where the command has it.",
  });
}
