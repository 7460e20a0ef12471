import fs from "node:fs";
import path from "node:path";
import { compareText, MAX_FILE_BYTES, type MemoryFiles } from "@proofmark/core";
import { changeBetween } from "@proofmark/diff-census";
import { foldersAbove } from "../rerun/origins";
import { planReruns } from "../rerun/plan";
import type { Stage } from "./stage";

export interface Overlay {
  /** Test files and settings that differed, and are now the same on both sides. */
  tests: string[];
  /** What still differs, documents aside. */
  code: string[];
}

/** Gives `other` the tests of `giver`, with all that selects and feeds them, and takes its own away. */
export async function layTestsOver(giver: Stage, other: Stage, signal?: AbortSignal): Promise<Overlay> {
  const overlay: Overlay = { tests: [], code: [] };
  const manifests = new Map<string, string>();
  for (const file of [...new Set([...giver.files, ...other.files])].sort(compareText)) {
    if (isSame(giver, other, file)) continue;
    signal?.throwIfAborted();
    // One path at a time: taken as a rename, code that moved into a test folder would be swapped with the tests.
    const plan = await planReruns(await changeBetween(contentOf(giver, file), contentOf(other, file)));
    if (plan.tests.length > 0) overlay.tests.push(file);
    if (plan.code.length > 0) overlay.code.push(file);
    for (const [name, text] of plan.manifests.base) manifests.set(name, text);
  }
  for (const file of overlay.tests.filter((name) => other.files.has(name))) fs.rmSync(path.join(other.path, file));
  for (const file of overlay.tests.filter((name) => giver.files.has(name))) {
    makeRoomFor(other.path, file);
    fs.cpSync(path.join(giver.path, file), path.join(other.path, file), { verbatimSymlinks: true });
  }
  for (const [file, text] of manifests) fs.writeFileSync(path.join(other.path, file), text);
  return { ...overlay, tests: [...overlay.tests, ...manifests.keys()].sort(compareText) };
}

function isSame(one: Stage, other: Stage, file: string): boolean {
  if (!one.files.has(file) || !other.files.has(file)) return false;
  const [left, right] = [path.join(one.path, file), path.join(other.path, file)];
  const [first, second] = [fs.lstatSync(left), fs.lstatSync(right)];
  if (first.isFile() !== second.isFile() || first.size !== second.size) return false;
  if (first.isSymbolicLink()) return fs.readlinkSync(left) === fs.readlinkSync(right);
  return fs.readFileSync(left).equals(fs.readFileSync(right));
}

function contentOf({ path: folder, files }: Stage, file: string): MemoryFiles {
  if (!files.has(file)) return {};
  const onDisk = path.join(folder, file);
  const stats = fs.lstatSync(onDisk);
  if (stats.isSymbolicLink()) return { [file]: { symlink: fs.readlinkSync(onDisk) } };
  // A file too large to read is judged by its name; any text that differs between the sides stands in for it.
  return { [file]: stats.size > MAX_FILE_BYTES ? onDisk : fs.readFileSync(onDisk) };
}

/** A link where a test's folder should be would send the test to wherever it leads. */
function makeRoomFor(root: string, file: string): void {
  for (const folder of foldersAbove(file).map((name) => path.join(root, name))) {
    if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) continue;
    fs.rmSync(folder, { force: true });
    fs.mkdirSync(folder);
  }
  fs.rmSync(path.join(root, file), { recursive: true, force: true });
}
