import fs from "node:fs";
import path from "node:path";
import { listDirectory } from "@proofmark/core";
import { foldersAbove, placeIn } from "./origins";

/** Tools make these again, and an old one could answer for code that is not in the copy. */
const CACHE =
  /(^|\/)(\.proofmark|\.git|__pycache__|\.(pytest|mypy|ruff)_cache|\.turbo|\.nx|\.gradle|\.tox|\.nox|\.cache|\.next|\.idea|\.claude|coverage|htmlcov|target|\.build|obj|[^/]*\.(pyc|log|tsbuildinfo))(\/|$)/;
const MODULE_CACHE = /^\.(cache|vite|vite-temp|tmp)$/;
export const MAX_COPIED_BYTES = 512 * 1024 * 1024;

/** Where a link should point, given where it really leads. */
type Lead = (real: string) => string;

export class TooLargeToCopy extends Error {}

export function isBroughtAlong(entry: string): boolean {
  return !CACHE.test(entry);
}

export function isVirtualEnvironment(folder: string): boolean {
  return ["pyvenv.cfg", "conda-meta"].some((marker) => fs.existsSync(path.join(folder, marker)));
}

/**
 * Gives a scratch copy what git does not hold. Installed packages are linked; everything else is copied, so that a
 * build in the copy cannot write into the worktree. Links into `root` are led to the copy, and so are those into
 * `others` where the copy has that path.
 */
export function bringAlong(
  entries: readonly string[],
  root: string,
  copy: string,
  others: readonly string[] = [],
): void {
  const lead = (real: string): string => {
    const inside = placeIn([root, ...others], real);
    if (inside === undefined || inside.split("/").includes("node_modules")) return real;
    const own = path.join(copy, inside);
    return placeIn([root], real) === inside || fs.existsSync(own) ? own : real;
  };
  let budget = MAX_COPIED_BYTES;
  const bring = (entry: string): void => {
    const [from, to] = [path.join(root, entry), path.join(copy, entry)];
    const stats = fs.lstatSync(from, { throwIfNoEntry: false });
    const existing = fs.lstatSync(to, { throwIfNoEntry: false });
    if (!stats || !isBroughtAlong(entry) || (existing && !existing.isDirectory())) return;
    if (isBehindLink(copy, entry)) return;
    fs.mkdirSync(path.dirname(to), { recursive: true });
    if (path.basename(entry) === "node_modules") mirror(from, to, lead);
    else if (stats.isSymbolicLink() || (stats.isDirectory() && isVirtualEnvironment(from))) link(from, to, lead);
    else if (stats.isDirectory()) for (const name of listDirectory(from)) bring(`${entry}/${name}`);
    else if (stats.isFile()) {
      budget -= stats.size;
      if (budget < 0) throw new TooLargeToCopy(`the ignored files, such as ${entry}, are too large to copy`);
      fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
    }
  };
  for (const entry of entries) bring(entry.replace(/\/$/, ""));
}

/** A folder of links, in which a workspace's packages are the copy's own, and tools can make caches of their own. */
function mirror(from: string, to: string, lead: Lead): void {
  fs.mkdirSync(to, { recursive: true });
  for (const name of listDirectory(from).filter((entry) => !MODULE_CACHE.test(entry))) {
    const [source, target] = [path.join(from, name), path.join(to, name)];
    if (fs.lstatSync(target, { throwIfNoEntry: false })) continue;
    if (name.startsWith("@") || name === ".bin") mirror(source, target, lead);
    else if (fs.lstatSync(source).isFile()) fs.copyFileSync(source, target);
    else link(source, target, lead);
  }
}

function link(from: string, to: string, lead: Lead): void {
  if (!fs.existsSync(from) || fs.existsSync(to)) return;
  const real = fs.realpathSync(from);
  fs.symlinkSync(real === from ? real : lead(real), to, "junction");
}

/** Writing there would write outside the copy. */
function isBehindLink(copy: string, entry: string): boolean {
  return foldersAbove(entry).some(
    (folder) => fs.lstatSync(path.join(copy, folder), { throwIfNoEntry: false })?.isDirectory() === false,
  );
}
