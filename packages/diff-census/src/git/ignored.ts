import fs from "node:fs";
import { compareText, type FileSource, groupBy, type NotMeasured, readText } from "@proofmark/core";
import { roleOf } from "../classify/role";
import { folderOf, nameOf, words } from "../classify/words";
import { decodeLossless } from "../lossless";
import type { Captured } from "./backend";
import { type Git, runGit } from "./process";
import { onDisk } from "./status";

/** Dependencies, caches and build output, which everyone ignores. Folders that start with a dot count too. */
const NOISE_FOLDERS = words(`node_modules bower_components vendor venv env pods carthage dist build _build out output
  target obj bin coverage htmlcov tmp temp logs cache __pycache__ deriveddata storybook-static playwright-report
  test-results _site`);
const NOISE_MARKERS = words("CACHEDIR.TAG pyvenv.cfg CMakeCache.txt .git");
const PERSONAL_FILE = /^\.(?!\w*rc\.|mocharc|eslint|coveragerc|nycrc)|\.local\b|\.d\.ts$/;
const MAX_FOLDERS_SEARCHED = 50;
const MAX_REPORTED_PER_RULE = 20;

/** Of the ignored paths, those that look like someone's work, each with the rule that hides it. */
export async function explainIgnored(git: Git, paths: readonly string[]): Promise<Captured["ignored"]> {
  // A folder that ignores itself is listed by its children, so its marker is among the paths.
  const marked = paths
    .filter((path) => NOISE_MARKERS.has(nameOf(path)))
    .map(folderOf)
    .filter(Boolean);
  const suspects = paths.filter(
    (path) => !isNoise(path) && !marked.some((folder) => path.startsWith(folder)) && holdsWork(git.cwd, path),
  );
  if (suspects.length === 0) return [];
  // The leading "./" keeps a name that starts with a colon from being read as pathspec magic.
  const input = suspects.map((path) => `./${path.replace(/\/$/, "")}`);
  const { records } = await runGit(git, ["check-ignore", "-z", "-v", "-n", "--no-index", "--stdin"], {
    input,
    accept: [0, 1],
  });
  return suspects
    .map((path, index) => ({ path, file: records[index * 4] ?? "", pattern: records[index * 4 + 2] ?? "" }))
    .filter(({ pattern }) => pattern !== "");
}

/** What is hidden by a rule that the base does not have: a new line, or one in `info/exclude`. */
export async function hiddenByNewRules(ignored: Captured["ignored"], base: FileSource): Promise<NotMeasured[]> {
  const hidden: NotMeasured[] = [];
  for (const [file, inFile] of groupBy(ignored, (entry) => entry.file)) {
    const known = new Set((await readText(base, file))?.split("\n").map((line) => line.trim()));
    for (const [pattern, entries] of groupBy(inFile, (entry) => entry.pattern)) {
      if (known.has(pattern.trim())) continue;
      const reason = `hidden from git by "${pattern}" in ${shownAs(file)}, a rule that is not committed in the base`;
      const more = entries.length - MAX_REPORTED_PER_RULE;
      hidden.push(...entries.slice(0, MAX_REPORTED_PER_RULE).map(({ path }) => ({ what: path, reason })));
      if (more > 0) hidden.push({ what: `${more} more paths`, reason });
    }
  }
  return hidden.sort((a, b) => compareText(a.what, b.what));
}

/** Never an absolute path, so that a report is the same on every machine. */
function shownAs(file: string): string {
  if (file.endsWith("info/exclude")) return ".git/info/exclude";
  return /^(?:\/|[A-Za-z]:)/.test(file) ? "your global ignore file" : file;
}

function isNoise(path: string): boolean {
  const folders = path.toLowerCase().split("/").slice(0, -1);
  return folders.some((folder) => NOISE_FOLDERS.has(folder) || folder.startsWith(".") || folder.endsWith(".egg-info"));
}

function holdsWork(root: string, path: string): boolean {
  if (!path.endsWith("/")) return isWork(path);
  const folders = [path];
  for (let at = 0; at < Math.min(folders.length, MAX_FOLDERS_SEARCHED); at++) {
    const children = childrenOf(root, folders[at] ?? "");
    if (children.some((child) => !child.endsWith("/") && isWork(child))) return true;
    folders.push(...children.filter((child) => child.endsWith("/") && !isNoise(child)).slice(0, MAX_FOLDERS_SEARCHED));
  }
  return false;
}

function isWork(path: string): boolean {
  return ["source", "test", "config"].includes(roleOf(path)) && !PERSONAL_FILE.test(nameOf(path));
}

function childrenOf(root: string, folder: string): string[] {
  try {
    const entries = fs.readdirSync(onDisk(root, folder), { withFileTypes: true, encoding: "latin1" });
    if (entries.some(({ name }) => NOISE_MARKERS.has(name))) return [];
    return entries.map(
      (entry) => folder + decodeLossless(Buffer.from(entry.name, "latin1")) + (entry.isDirectory() ? "/" : ""),
    );
  } catch {
    return [];
  }
}
