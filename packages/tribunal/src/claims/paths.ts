import { posix } from "node:path";
import type { FileSource } from "@proofmark/core";
import type { Claim } from "./assertions";
import { closestTo, MAX_FILES_READ, missing, type Outcome } from "./outcome";
import type { ClaimWorkspace } from "./workspace";

const BUILT = /(?:^|\/)(?:node_modules|dist|build|out|target|coverage|vendor|tmp|\.git|\.next|\.?venv|site-packages)\//;
const USUAL_FOLDER = /^(?:src|lib|app|tests?|docs|scripts|config|packages|migrations)$/;
const COMMON_NAME = /^(?:index|main|mod|utils?|types|readme|__init__)$/i;
const PRODUCT = /^(?:node|next|nuxt|vue|react|express|three|chart|d3)\.js$/i;

export async function checkPath({ name, isOurs }: Claim, workspace: ClaimWorkspace): Promise<Outcome> {
  const path = name.replace(/\/$/, "");
  if (await isOnDisk(workspace.source, path)) return "verified";
  if (BUILT.test(name) || PRODUCT.test(name)) return "unknown";

  const files = await workspace.files();
  if (files.some((file) => `/${file}/`.includes(`/${path}/`))) return "verified";
  const [top = ""] = path.split("/");
  const bases = foldersHolding(top, files);
  if (bases.length > MAX_FILES_READ) return "unknown";
  // An ignored file, given from a subfolder.
  for (const base of bases) if (await isOnDisk(workspace.source, `${base}${path}`)) return "verified";
  // `lodash/fp.js` and `github.com/a/b.go` start with a folder that this repository does not have.
  if (path.includes("/") && bases.length === 0 && !isOurs && !USUAL_FOLDER.test(top)) return "unknown";

  const isFolder = name.endsWith("/");
  const closest = closestPath(path, isFolder ? [...new Set(files.map(posix.dirname))] : files);
  return missing(isFolder ? "directory" : "file", name, "not on disk, from the root or from any subfolder", closest);
}

/** What lies behind a link or in a submodule is taken on trust. */
async function isOnDisk(source: FileSource, path: string): Promise<boolean> {
  let folder = "";
  for (const name of path.split("/")) {
    const entry = (await source.list(folder))?.find((child) => child.name.normalize() === name.normalize());
    if (!entry) return false;
    if (entry.kind === "symlink" || entry.kind === "submodule") return true;
    folder = posix.join(folder, entry.name);
  }
  return true;
}

function foldersHolding(folder: string, files: readonly string[]): string[] {
  const bases = files.flatMap((file) => {
    const at = `/${file}`.indexOf(`/${folder}/`);
    return at < 0 ? [] : [file.slice(0, at)];
  });
  return [...new Set(bases)];
}

/** A slip in the name or the extension, or the right name in the wrong folder. */
function closestPath(path: string, known: readonly string[]): string | undefined {
  const { dir, base, name } = posix.parse(path);
  const siblings = known.filter((file) => dir === "" || `/${posix.dirname(file)}`.endsWith(`/${dir}`));
  const stem = closestTo(name, siblings.map(stemOf));
  if (stem) return siblings.find((file) => stemOf(file) === stem);

  const namesakes = known.filter((file) => posix.basename(file) === base);
  const folder = closestTo(dir, namesakes.map(posix.dirname));
  if (folder) return posix.join(folder, base);
  return COMMON_NAME.test(name) ? undefined : namesakes[0];
}

function stemOf(file: string): string {
  return posix.parse(file).name;
}
