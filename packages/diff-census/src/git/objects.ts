import {
  compareText,
  type FileEntry,
  type FileSource,
  MAX_FILE_BYTES,
  ProofmarkError,
  printable,
} from "@proofmark/core";
import { type Content, kindOfMode, tooLarge } from "../census/delta";
import { decodeLossless } from "../lossless";
import type { Backend, TreeEntry } from "./backend";
import { keepRecent } from "./recent";

type Tree = ReadonlyMap<string, TreeEntry>;

/** Trees and blobs by id, with the recent ones kept. */
export interface Objects {
  tree(id: string): Promise<Tree>;
  blob(id: string): Promise<Content>;
  source(tree: string): FileSource;
}

const KEPT_TREE_ENTRIES = 200_000;
const KEPT_BLOB_BYTES = 48 * 1024 * 1024;
const BLOB_OVERHEAD = 8192;

export function objectsOf(backend: Backend): Objects {
  const objects: Objects = {
    tree: keepRecent(
      (id) => readTree(backend, id),
      (tree) => tree.size,
      KEPT_TREE_ENTRIES,
    ),
    blob: keepRecent(
      (id) => readBlob(backend, id),
      (content) => (content.status === "whole" ? content.bytes.length : BLOB_OVERHEAD),
      KEPT_BLOB_BYTES,
    ),
    source: (tree) => treeSource(backend, objects, tree),
  };
  return objects;
}

export function isTree(entry: TreeEntry | undefined): boolean {
  return entry?.mode === "40000" || entry?.mode === "040000";
}

export function isMissing(content: Content): boolean {
  return content.status === "unavailable" && content.start === undefined;
}

export function missingObject(backend: Backend, what: string): ProofmarkError {
  const help = backend.partial
    ? `This is a partial clone, and Proofmark never fetches. Run \`git fetch --refetch --no-filter ${backend.remotes[0] ?? "origin"}\`, or clone without \`--filter\`.`
    : "Run `git fsck` to see what is damaged, or clone the repository again.";
  return new ProofmarkError("OBJECT_MISSING", `The content of ${printable(what)} is not in this clone.`, { help });
}

async function readBlob(backend: Backend, id: string): Promise<Content> {
  const object = await backend.read(id);
  if (object?.type !== "blob") return { status: "unavailable", reason: "its content is not in this clone" };
  if (object.size <= MAX_FILE_BYTES) return { status: "whole", bytes: object.bytes };
  return { status: "unavailable", reason: tooLarge(object.size), start: object.bytes };
}

async function readTree(backend: Backend, id: string): Promise<Tree> {
  const entries = new Map<string, TreeEntry>();
  if (id === backend.emptyTree) return entries;
  const object = await backend.read(id);
  if (object?.type !== "tree") throw missingObject(backend, `the tree ${id}`);
  const { bytes } = object;
  // Each entry is a mode, a space, a name, a NUL and a raw id.
  for (let at = 0; at < bytes.length; ) {
    const space = bytes.indexOf(0x20, at);
    const nul = bytes.indexOf(0, space);
    if (space < 0 || nul < 0) throw missingObject(backend, `the tree ${id}`);
    const end = nul + 1 + object.id.length / 2;
    const plain = bytes.toString("utf8", space + 1, nul);
    const name = plain.includes("\ufffd") ? decodeLossless(bytes.subarray(space + 1, nul)) : plain;
    entries.set(name, { mode: bytes.toString("latin1", at, space), id: bytes.toString("hex", nul + 1, end) });
    at = end;
  }
  return entries;
}

function treeSource(backend: Backend, objects: Objects, root: string): FileSource {
  async function entryAt(path: string): Promise<TreeEntry | undefined> {
    let entry: TreeEntry | undefined = { mode: "40000", id: root };
    for (const name of path.split("/").filter(Boolean)) {
      if (!entry || !isTree(entry)) return undefined;
      entry = (await objects.tree(entry.id)).get(name);
    }
    return entry;
  }

  return {
    async list(directory) {
      const folder = await entryAt(directory);
      if (!folder || !isTree(folder)) return undefined;
      return [...(await objects.tree(folder.id))]
        .map(([name, entry]): FileEntry => ({ name, kind: isTree(entry) ? "directory" : kindOfMode(entry.mode) }))
        .sort((a, b) => compareText(a.name, b.name));
    },
    async read(path) {
      const entry = await entryAt(path);
      if (!entry || isTree(entry) || kindOfMode(entry.mode) === "submodule") return undefined;
      const content = await objects.blob(entry.id);
      if (content.status === "whole") return content.bytes;
      if (isMissing(content)) throw missingObject(backend, path);
      throw new ProofmarkError("FILE_TOO_LARGE", `Cannot read ${printable(path)}: ${content.reason}.`, {
        help: "Split the file, or shorten it.",
      });
    },
  };
}
