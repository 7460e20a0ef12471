import fs from "node:fs";
import path from "node:path";

/** The repository's name for a file that need not exist; undefined when it lies outside. */
export function pathWithin(root: string | undefined, file: string): string | undefined {
  if (root === undefined) return undefined;
  const relative = path.relative(realPath(root), realPath(path.resolve(file)));
  const names = relative.split(path.sep);
  return relative === "" || names[0] === ".." || path.isAbsolute(relative) ? undefined : names.join("/");
}

function realPath(file: string): string {
  if (fs.existsSync(file)) return fs.realpathSync(file);
  const parent = path.dirname(file);
  return parent === file ? file : path.join(realPath(parent), path.basename(file));
}
