import fs from "node:fs/promises";
import nodePath from "node:path";
import { type DiskSource, diskSource, type FileSource } from "@proofmark/core";

/** A real place: no name in `path` is a link. */
export interface Place {
  source: FileSource;
  path: string;
}

export type Resolution =
  ({ kind: "file" } & Place) | ({ kind: "directory" } & Place) | { kind: "missing" | "outside" | "loop" | "submodule" };

export const UNREACHABLE = {
  missing: "it is a link to nothing",
  outside: "it is a link that leaves the repository",
  loop: "it is a link that leads round in a loop",
  submodule: "it is in a submodule",
} as const;

const MAX_LINKS = 40;

/** Follows `relative`, and every link on the way. On disk the result may lie in another source. */
export function resolve(from: Place, relative: string): Promise<Resolution> {
  const { source, path } = from;
  return isOnDisk(source) ? resolveOnDisk(source, joinPath(path, relative)) : resolveInTree(from, relative);
}

export function joinPath(...paths: string[]): string {
  return paths.filter(Boolean).join("/");
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** Equal for two places exactly when they are the same, given that both were reached from one source. */
export function keyOf({ source, path }: Place): string {
  return isOnDisk(source) ? nodePath.join(source.directory, path).replaceAll(nodePath.sep, "/") : `/${path}`;
}

export function contains(directory: Place, place: Place): boolean {
  return `${keyOf(place)}/`.startsWith(keyOf(directory).replace(/\/?$/, "/"));
}

export function isAbsolute(path: string): boolean {
  return /^(?:[/\\]|[a-z]:[/\\]|~(?:[/\\]|$))/i.test(path);
}

function isOnDisk(source: FileSource): source is DiskSource {
  return "directory" in source;
}

async function resolveOnDisk(source: DiskSource, path: string): Promise<Resolution> {
  try {
    const [top, real] = await Promise.all([fs.realpath(source.directory), fs.realpath(`${source.directory}/${path}`)]);
    const kind = (await fs.stat(real)).isDirectory() ? "directory" : "file";
    const inside = nodePath.relative(top, real).split(nodePath.sep);
    if (inside[0] !== ".." && !nodePath.isAbsolute(inside.join("/"))) return { kind, source, path: inside.join("/") };
    const { root } = nodePath.parse(real);
    return { kind, source: diskSource(root), path: real.slice(root.length).replaceAll(nodePath.sep, "/") };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ELOOP") return { kind: "loop" };
    // The source names the fault when it is asked for this place.
    return code === "EACCES" || code === "EPERM" ? { kind: "directory", source, path } : { kind: "missing" };
  }
}

async function resolveInTree({ source, path: start }: Place, relative: string): Promise<Resolution> {
  const pending = relative.split("/");
  let path = start;
  let links = 0;
  for (let name = pending.shift(); name !== undefined; name = pending.shift()) {
    if (name === "" || name === ".") continue;
    if (name === "..") {
      if (path === "") return { kind: "outside" };
      path = parentOf(path);
      continue;
    }
    const kind = (await source.list(path))?.find((entry) => entry.name === name)?.kind ?? "missing";
    const next = joinPath(path, name);
    if (kind === "missing" || kind === "submodule") return { kind };
    if (kind === "file") return pending.length === 0 ? { kind, source, path: next } : { kind: "missing" };
    if (kind === "directory") {
      path = next;
      continue;
    }
    const target = new TextDecoder().decode(await source.read(next));
    if (++links > MAX_LINKS) return { kind: "loop" };
    if (isAbsolute(target)) return { kind: "outside" };
    pending.unshift(...target.split("/"));
  }
  return { kind: "directory", source, path };
}
