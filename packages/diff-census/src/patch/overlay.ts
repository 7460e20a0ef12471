import { compareText, type FileEntry, type FileSource } from "@proofmark/core";
import type { Delta, Version } from "../census/delta";
import type { Side } from "../change";

/** One side of a patch, laid over a tree. A file that could not be recovered reads as it does in that tree. */
export function overlay(under: FileSource, deltas: readonly Delta[], side: Side): FileSource {
  const laid = new Map<string, Version | undefined>();
  for (const delta of deltas) {
    const other = delta[side === "base" ? "head" : "base"];
    if (other && !(delta.status === "copied" && side === "head")) laid.set(other.path, undefined);
  }
  for (const { [side]: version } of deltas) if (version) laid.set(version.path, version);

  const inFolder = pathsByFolder(laid.keys());

  async function list(directory: string): Promise<FileEntry[] | undefined> {
    const prefix = directory === "" ? "" : `${directory}/`;
    const entries = new Map((await under.list(directory))?.map(({ name, kind }) => [name, kind]));
    const emptied = new Set<string>();
    for (const path of inFolder.get(prefix) ?? []) {
      const version = laid.get(path);
      const [name = "", deeper] = path.slice(prefix.length).split("/", 2);
      if (version) entries.set(name, deeper === undefined ? version.kind : "directory");
      else if (deeper !== undefined) emptied.add(name);
      else if (entries.get(name) !== "directory") entries.delete(name);
    }
    for (const name of emptied)
      if (entries.get(name) === "directory" && !(await list(prefix + name))) entries.delete(name);
    if (entries.size === 0 && directory !== "") return undefined;
    return [...entries].map(([name, kind]) => ({ name, kind })).sort((a, b) => compareText(a.name, b.name));
  }

  return {
    list,
    async read(path) {
      if (!laid.has(path)) return under.read(path);
      const version = laid.get(path);
      if (!version || version.kind === "submodule") return undefined;
      const content = await version.load();
      return content.status === "whole" ? content.bytes : under.read(path);
    },
  };
}

/** Each path under every folder above it, so that listing one does not go over them all. A folder ends in a slash. */
function pathsByFolder(paths: Iterable<string>): Map<string, string[]> {
  const folders = new Map<string, string[]>();
  for (const path of paths) {
    let folder = "";
    for (const name of path.split("/")) {
      if (!folders.get(folder)?.push(path)) folders.set(folder, [path]);
      folder += `${name}/`;
    }
  }
  return folders;
}
