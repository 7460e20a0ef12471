import { type FileEntry, type NotMeasured, ProofmarkError } from "@proofmark/core";
import { contains, joinPath, keyOf, type Place, type Resolution, resolve, UNREACHABLE } from "./resolve";

export interface Folder extends Place {
  /** As reported. */
  label: string;
  depth: number;
}

export interface Walk {
  files: { folder: Folder; name: string }[];
  /** What the walk could not enter, and where it was cut short. */
  notMeasured: NotMeasured[];
}

export interface WalkOptions {
  wants(name: string): boolean;
  /** Folders to leave alone, given the wanted files beside them. */
  skips?(name: string, wantedSiblings: readonly string[]): boolean;
  staysInSource?: boolean;
}

const MAX_DEPTH = 6;
const MAX_FOLDERS = 5000;
const NEVER_ENTERED = new Set([".git", "node_modules", ".venv", "__pycache__"]);

/** Breadth first, so that what a limit cuts off is the deepest. Links are followed, and no folder is seen twice. */
export async function walk(top: Place, label: string, options: WalkOptions): Promise<Walk> {
  const found: Walk = { files: [], notMeasured: [] };
  const queue: Folder[] = [{ source: top.source, path: top.path, label, depth: 0 }];
  const seen = new Set([keyOf(top)]);
  const limitsMet = new Set<string>();
  for (const folder of queue) {
    for (const child of await visit(folder, options, found)) {
      if (seen.has(keyOf(child))) continue;
      seen.add(keyOf(child));
      if (child.depth > MAX_DEPTH) limitsMet.add(`${MAX_DEPTH} folders deep`);
      else if (queue.length >= MAX_FOLDERS) limitsMet.add(`${MAX_FOLDERS} folders`);
      else queue.push(child);
    }
  }
  for (const limit of limitsMet)
    found.notMeasured.push({ what: label, reason: `the search was cut short at ${limit}` });
  return found;
}

/** Records a folder's wanted files, and returns the folders to enter. */
async function visit(folder: Folder, options: WalkOptions, found: Walk): Promise<Folder[]> {
  const entries = await listOrReport(folder, found.notMeasured);
  const wanted = entries
    .filter(({ name, kind }) => kind !== "directory" && options.wants(name))
    .map(({ name }) => name);
  found.files.push(...wanted.map((name) => ({ folder, name })));

  const children: Folder[] = [];
  for (const entry of entries) {
    const { name } = entry;
    if (wanted.includes(name) || NEVER_ENTERED.has(name) || options.skips?.(name, wanted)) continue;
    const label = joinPath(folder.label, name);
    const target = await targetOf(folder, entry, options);
    if (target.kind === "file") continue;
    if (target.kind !== "directory") {
      found.notMeasured.push({ what: label, reason: `not searched: ${UNREACHABLE[target.kind]}` });
    } else if (!contains(target, folder)) {
      children.push({ source: target.source, path: target.path, label, depth: folder.depth + 1 });
    }
  }
  return children;
}

async function targetOf(folder: Folder, { name, kind }: FileEntry, options: WalkOptions): Promise<Resolution> {
  if (kind === "submodule") return { kind };
  if (kind !== "symlink") return { kind, source: folder.source, path: joinPath(folder.path, name) };
  const target = await resolve(folder, name);
  return options.staysInSource && "source" in target && target.source !== folder.source ? { kind: "outside" } : target;
}

async function listOrReport(folder: Folder, notMeasured: NotMeasured[]): Promise<FileEntry[]> {
  try {
    return (await folder.source.list(folder.path)) ?? [];
  } catch (error) {
    if (!(error instanceof ProofmarkError)) throw error;
    notMeasured.push({ what: folder.label, reason: "not searched: the folder cannot be read" });
    return [];
  }
}
