import { createHash } from "node:crypto";
import { groupBy } from "@proofmark/core";
import { encodeLossless } from "../lossless";
import { isTree, type Objects } from "./objects";

/** The id that a tree would have without these files and folders. Nothing is written. */
export async function treeWithout(objects: Objects, tree: string, paths: readonly string[]): Promise<string> {
  return (await without(objects, tree, paths)) ?? hashTree(Buffer.alloc(0), tree);
}

/** Undefined when nothing is left, since git keeps no empty folder. */
async function without(objects: Objects, tree: string, paths: readonly string[]): Promise<string | undefined> {
  const byName = groupBy(paths, (path) => path.split("/", 1)[0]);
  const entries = await objects.tree(tree);
  if (![...byName.keys()].some((name) => entries.has(name ?? ""))) return entries.size > 0 ? tree : undefined;
  const parts: Buffer[] = [];
  for (const [name, entry] of entries) {
    const below = byName.get(name)?.map((path) => path.slice(name.length + 1));
    if (below?.includes("")) continue;
    const id = below && isTree(entry) ? await without(objects, entry.id, below) : entry.id;
    if (id) parts.push(encodeLossless(`${entry.mode} ${name}\0`), Buffer.from(id, "hex"));
  }
  return parts.length > 0 ? hashTree(Buffer.concat(parts), tree) : undefined;
}

function hashTree(content: Buffer, like: string): string {
  return createHash(like.length === 40 ? "sha1" : "sha256")
    .update(`tree ${content.length}\0`)
    .update(content)
    .digest("hex");
}
