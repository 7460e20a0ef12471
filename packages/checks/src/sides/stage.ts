import fs from "node:fs";
import path from "node:path";
import { ProofmarkError } from "@proofmark/core";
import type { Repository } from "@proofmark/diff-census";
import { placeIn } from "../rerun/origins";
import { isVirtualEnvironment, MAX_COPIED_BYTES } from "../rerun/untracked";

/** A tree of a repository, or a folder by its real path. */
export type Implementation = { repository: Repository; tree: string } | { folder: string };

/** One side's files, in a folder of ours in which nothing runs. */
export interface Stage {
  path: string;
  /** The folder that its files belong in. */
  origin: string;
  files: Set<string>;
  /** Its own installed packages, which stay in `origin`. */
  installed: string[];
  /** Its links that lead out of it, and where to. */
  exits: Map<string, string>;
}

const MAX_FILES = 200_000;
const NEVER_CODE =
  /^(\.git|\.proofmark|__pycache__|\.(pytest|mypy|ruff)_cache|\.(turbo|nx|gradle|tox|nox|next|build))$/;
/** These names are also given to folders of source, so they count only beside the file of a tool that builds there. */
const OUTPUT_BESIDE = new Map([
  ["target", /^(pom\.xml|Cargo\.toml|build\.sbt)$/],
  ["obj", /\.(cs|fs|vb)proj$/],
]);

/** `lent` names what the worktree will supply. */
export async function stage(side: Implementation, folder: string, lent: ReadonlySet<string>): Promise<Stage> {
  fs.mkdirSync(folder);
  if ("tree" in side) await side.repository.checkout(side.tree, folder);
  const origin = "tree" in side ? side.repository.root : side.folder;
  const staged: Stage = { path: folder, origin, files: new Set(), installed: [], exits: new Map() };
  let bytes = 0;
  for (const { file, kind } of entriesUnder("tree" in side ? folder : origin, "", path.dirname(folder))) {
    if (kind === "installed") {
      if ("folder" in side) staged.installed.push(file);
      // A tree holds them when git does not ignore them, and its links would lead to the worktree.
      else if (lent.has(file)) fs.rmSync(path.join(folder, file), { recursive: true });
      continue;
    }
    staged.files.add(file);
    const [from, to] = [path.join("tree" in side ? folder : origin, file), path.join(folder, file)];
    fs.mkdirSync(path.dirname(to), { recursive: true });
    if (kind === "link") relink(staged, file, fs.readlinkSync(from));
    else if (from !== to) {
      bytes += fs.statSync(from).size;
      if (bytes > MAX_COPIED_BYTES || staged.files.size > MAX_FILES) throw tooLarge(origin);
      fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
    }
  }
  return staged;
}

function* entriesUnder(
  root: string,
  folder: string,
  scratch: string,
): Iterable<{ file: string; kind: "file" | "link" | "installed" }> {
  const entries = fs.readdirSync(path.join(root, folder), { withFileTypes: true });
  for (const entry of entries) {
    const [file, onDisk] = [folder + entry.name, path.join(root, folder, entry.name)];
    const tool = OUTPUT_BESIDE.get(entry.name);
    if (NEVER_CODE.test(entry.name) || onDisk === scratch) continue;
    if (tool && entries.some(({ name }) => tool.test(name))) continue;
    if (entry.isFile()) yield { file, kind: "file" };
    else if (entry.name === "node_modules" || isVirtualEnvironment(onDisk)) yield { file, kind: "installed" };
    else if (entry.isSymbolicLink()) yield { file, kind: "link" };
    else if (entry.isDirectory()) yield* entriesUnder(root, `${file}/`, scratch);
  }
}

/** A link to the side's own files must lead to the copy's, and any other to where it led before. */
function relink({ path: folder, origin, exits }: Stage, file: string, written: string): void {
  const parent = path.dirname(path.join(origin, file));
  const target = path.resolve(parent, written);
  const isOwn = placeIn([origin], target) !== undefined;
  if (!isOwn) exits.set(file, fs.existsSync(target) ? fs.realpathSync(target) : target);
  fs.rmSync(path.join(folder, file), { force: true });
  fs.symlinkSync(isOwn ? path.relative(parent, target) || "." : target, path.join(folder, file));
}

function tooLarge(folder: string): ProofmarkError {
  const limits = `${MAX_COPIED_BYTES / 2 ** 20} MiB or ${MAX_FILES} files`;
  return new ProofmarkError("FOLDER_TOO_LARGE", `${folder} holds more than ${limits}, installed packages aside.`, {
    help: "Name the project's own folder, or commit it and name the commit.",
  });
}
