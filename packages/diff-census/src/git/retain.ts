import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { listDirectory, readStored, writeStored } from "@proofmark/core";
import { borrowing, quotePath } from "./private-store";
import { type Git, runGit } from "./process";
import { gitProgram } from "./program";

export interface Stores {
  /** The repository's objects. */
  own: string;
  /** Where this run's snapshots were written. */
  snapshots: string;
  kept: string;
}

/** Git packs by itself before there are this many, unless it was told not to. */
const MAX_LINKED_LOOSE = 8000;
const FAN_OUT = /^[0-9a-f]{2}$/;

/**
 * Puts all that a tree needs out of reach of `git gc`. Hard links make that cost next to nothing, as in a local clone;
 * where the file system refuses them, the tree is packed.
 */
export async function retain(
  git: Git,
  tree: string,
  { own, snapshots, kept }: Stores,
  partial: boolean,
): Promise<void> {
  const packs = path.join(kept, "pack");
  fs.mkdirSync(packs, { recursive: true });
  const pack = ["pack-objects", "-q", "--revs", "--window=0", ...(partial ? ["--missing=allow-any"] : [])];
  const isCrowded = listDirectory(path.join(own, "17")).length * 256 > MAX_LINKED_LOOSE;
  // Loose objects first: git may move one into a pack meanwhile, and never the other way.
  const linked = (isCrowded || shareLoose(own, kept, link)) && share(path.join(own, "pack"), packs, link);
  if (!linked) return packWhole(git, [...pack, path.join(packs, "pack")], tree, kept);
  shareLoose(snapshots, kept, copy);
  if (isCrowded) packInBackground(git, [...pack, "--incremental", path.join(packs, "pack")], tree, { own, kept });
}

/** What the last tree that was packed here holds is not packed again. */
async function packWhole(git: Git, args: readonly string[], tree: string, kept: string): Promise<void> {
  const note = path.join(kept, "last-packed.json");
  const last = readStored(note);
  const known = typeof last === "string" && /^[0-9a-f]+$/.test(last) ? `^${last}\n` : "";
  // Git writes the pack beside its own objects first, and cannot move it to another file system.
  const { env } = borrowing(git, git.env.GIT_OBJECT_DIRECTORY ?? kept);
  await runGit({ ...git, env: { ...env, GIT_OBJECT_DIRECTORY: kept } }, args, { input: `${tree}\n${known}` });
  writeStored(note, tree);
}

type Share = (from: string, to: string) => void;

const link: Share = (from, to) => fs.linkSync(from, to);

const copy: Share = (from, to) => {
  const draft = path.join(path.dirname(to), `tmp_obj_${process.pid}`);
  fs.rmSync(draft, { force: true });
  fs.copyFileSync(from, draft, fs.constants.COPYFILE_FICLONE);
  fs.renameSync(draft, to);
};

function shareLoose(from: string, to: string, how: Share): boolean {
  return listDirectory(from)
    .filter((name) => FAN_OUT.test(name))
    .every((name) => share(path.join(from, name), path.join(to, name), how));
}

/** False when links are refused. An index comes after its pack, since git opens a pack as soon as it sees the index. */
function share(from: string, to: string, how: Share): boolean {
  const present = new Set(listDirectory(to));
  const wanted = listDirectory(from).filter(
    (name) => /^[0-9a-f]+$|^[\w-]+\.(pack|idx)$/.test(name) && !present.has(name),
  );
  if (wanted.length > 0) fs.mkdirSync(to, { recursive: true });
  for (const name of wanted.sort().reverse()) {
    try {
      how(path.join(from, name), path.join(to, name));
    } catch (error) {
      if (how === copy) throw error;
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") return false;
    }
  }
  return true;
}

/** Packing that many takes seconds. Until it is done, they are safe from all but a history rewrite and a forced prune. */
function packInBackground(
  git: Git,
  args: readonly string[],
  tree: string,
  { own, kept }: Omit<Stores, "snapshots">,
): void {
  const env = { ...git.env, GIT_OBJECT_DIRECTORY: kept, GIT_ALTERNATE_OBJECT_DIRECTORIES: quotePath(own) };
  const request = path.join(kept, `tmp_request_${process.pid}`);
  fs.writeFileSync(request, `${tree}\n`);
  const input = fs.openSync(request, "r");
  spawn(gitProgram(env), [...args, "--non-empty"], {
    cwd: git.cwd,
    env,
    detached: true,
    stdio: [input, "ignore", "ignore"],
    windowsHide: true,
  })
    .on("error", () => {})
    .unref();
  fs.closeSync(input);
  fs.rmSync(request, { force: true });
}
