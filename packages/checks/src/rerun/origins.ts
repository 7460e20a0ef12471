import path from "node:path";

/** An absolute path, counted from the innermost of the folders that holds it; undefined when none does. */
export function placeIn(folders: readonly string[], file: string): string | undefined {
  if (!path.isAbsolute(file)) return undefined;
  return folders
    .map((folder) => path.relative(folder, file))
    .filter((inside) => inside.split(path.sep)[0] !== ".." && !path.isAbsolute(inside))
    .sort((one, other) => one.length - other.length)[0]
    ?.replaceAll(path.sep, "/");
}

/** For `a/b/c`: `a`, then `a/b`. */
export function foldersAbove(file: string): string[] {
  const names = file.split("/");
  return names.slice(1).map((_, at) => names.slice(0, at + 1).join("/"));
}
