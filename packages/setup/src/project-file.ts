import path from "node:path";
import { linkOutOf, refuseLinkOut } from "@proofmark/core";
import type { Project } from "@proofmark/gate";
import { textOfFile } from "@proofmark/hosts";
import type { FileChange } from "./plan";

/** Empty when it cannot be read, or lies behind a link that leaves the repository. */
export function textIn(root: string, name: string): string {
  const file = path.resolve(root, name);
  return linkOutOf(root, file) ? "" : textOfFile(file);
}

/** Git's hooks are the user's own, and are often links. */
export function refuseLinksOut({ root, gitHooksDirectory }: Project, changes: readonly FileChange[]): void {
  for (const { path: file } of changes) if (path.dirname(file) !== gitHooksDirectory) refuseLinkOut(root, file);
}
