import { createHash } from "node:crypto";
import { groupBy } from "@proofmark/core";
import { encodeLossless } from "../lossless";
import type { TreeEntry } from "./backend";
import { isTree, type Objects } from "./objects";

/** With no entry, the file or folder goes. */
export interface TreeEdit {
  path: string;
  entry?: TreeEntry | undefined;
}

export interface TreeEditor {
  read: Objects["tree"];
  /** Is given each new tree as git stores it, before compression. */
  write?(id: string, object: Buffer): void;
  /** Is told of a new folder whose name differs from its neighbour's only by letter case. */
  onTwin?(): void;
}

/** The id that a tree would have without these files and folders. Nothing is written. */
export function treeWithout(objects: Objects, tree: string, paths: readonly string[]): Promise<string> {
  return editTree(
    { read: objects.tree },
    tree,
    paths.map((path) => ({ path })),
  );
}

/** Reads only the folders that lead to an edit. Of two edits to one path the later holds. */
export async function editTree(editor: TreeEditor, tree: string, edits: readonly TreeEdit[]): Promise<string> {
  const algorithm = tree.length === 40 ? "sha1" : "sha256";

  function store(entries: ReadonlyMap<string, TreeEntry>): string {
    const content = serialise(entries);
    const object = Buffer.concat([Buffer.from(`tree ${content.length}\0`), content]);
    const id = createHash(algorithm).update(object).digest("hex");
    editor.write?.(id, object);
    return id;
  }

  /** Undefined when nothing is left, since git keeps no empty folder. */
  async function edit(id: string | undefined, here: readonly TreeEdit[]): Promise<string | undefined> {
    const before = id === undefined ? new Map<string, TreeEntry>() : await editor.read(id);
    const entries = new Map(before);
    let hasChanged = false;
    for (const [name = "", named] of groupBy(here, ({ path }) => path.split("/", 1)[0])) {
      const entry = await editEntry(name, before.get(name), named);
      if (entry?.id === before.get(name)?.id && entry?.mode === before.get(name)?.mode) continue;
      if (isTree(entry) && !isTree(before.get(name)) && hasTwin(entries, name)) editor.onTwin?.();
      if (entry) entries.set(name, entry);
      else entries.delete(name);
      hasChanged = true;
    }
    if (entries.size === 0) return undefined;
    return hasChanged ? store(entries) : id;
  }

  async function editEntry(name: string, old: TreeEntry | undefined, named: readonly TreeEdit[]) {
    const below = named.map(({ path, entry }) => ({ path: path.slice(name.length + 1), entry }));
    const last = below.findLastIndex(({ path }) => path === "");
    const entry = last < 0 ? old : below[last]?.entry;
    const inside = below.slice(last + 1);
    if (inside.length === 0) return entry;
    const id = await edit(isTree(entry) ? entry?.id : undefined, inside);
    return id ? { mode: "40000", id } : isTree(entry) ? undefined : entry;
  }

  return (await edit(tree, edits)) ?? store(new Map());
}

function hasTwin(entries: ReadonlyMap<string, TreeEntry>, name: string): boolean {
  return [...entries.keys()].some((other) => other !== name && other.toLowerCase() === name.toLowerCase());
}

/** Git orders by bytes, as if a folder's name ended with a slash. */
function serialise(entries: ReadonlyMap<string, TreeEntry>): Buffer {
  const keyed = [...entries].map(([name, entry]) => ({
    key: encodeLossless(isTree(entry) ? `${name}/` : name),
    parts: [encodeLossless(`${entry.mode} ${name}\0`), Buffer.from(entry.id, "hex")],
  }));
  return Buffer.concat(keyed.sort((a, b) => a.key.compare(b.key)).flatMap(({ parts }) => parts));
}
