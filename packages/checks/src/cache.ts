import { createHash, type Hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { listDirectory } from "@proofmark/core";
import { version } from "../package.json";
import { type Check, digest } from "./definition";
import { environmentFor, type Place, programOf } from "./execute";

/** A shell changes these from one command to the next. */
const VOLATILE = /^(_|SHLVL|OLDPWD)$/;
/** Tools write here while they run, so counting these would make every run miss. */
const TOOL_CACHE = /^(\.cache|\.vite|\.vite-temp|\.tmp|__pycache__)$/;

export function missingInput({ cache }: Check, root: string): string | undefined {
  return cache ? cache.toolInputs.find((input) => !fs.existsSync(path.join(root, input))) : undefined;
}

/** All that a cached pass depends on, besides the command and the tree. Undefined for a check that is not cached. */
export function cacheKey(check: Check, place: Place, scope: string): string | undefined {
  if (!check.cache) return undefined;
  const variables = Object.entries(environmentFor(check, place)).filter(([name]) => !VOLATILE.test(name));
  const inputs = check.cache.toolInputs.map((input) => path.join(place.root, input));
  const files = fingerprint([...inputs, programOf(check, place) ?? process.execPath], place.root);
  return digest([scope, version, process.version, process.platform, process.arch, variables.sort(), files]);
}

/**
 * By sizes and dates, since reading a whole `node_modules` would cost more than most checks. Links are followed, once
 * each, unless they lead back to the repository's own files, which the tree stands for.
 */
function fingerprint(inputs: readonly string[], root: string): string {
  const hash = createHash("sha256");
  const queue = new Set(inputs.map((input) => fs.realpathSync(input)));
  const follow = (target: string): void => {
    const isWalked = [...queue].some((start) => target.startsWith(start + path.sep));
    const isOwn =
      target.startsWith(root + path.sep) && !target.includes(`${path.sep}node_modules${path.sep}`, root.length);
    if (!isWalked && !isOwn && !root.startsWith(target)) queue.add(target);
  };
  for (const start of queue) addTo(hash, start, follow);
  return hash.digest("hex");
}

function addTo(hash: Hash, file: string, follow: (target: string) => void): void {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (stats?.isDirectory()) {
    const names = listDirectory(file).filter((name) => !TOOL_CACHE.test(name));
    for (const name of names.sort()) addTo(hash, path.join(file, name), follow);
  } else if (stats?.isSymbolicLink()) {
    const target = path.resolve(path.dirname(file), fs.readlinkSync(file));
    hash.update(`${file}\0${target}\0`);
    follow(target);
  } else if (stats) {
    // pnpm's files are hard links, whose ctime moves whenever another project installs the same package.
    hash.update(`${file}\0${[stats.ino, stats.mode, stats.size, stats.mtimeMs, stats.nlink === 1 && stats.ctimeMs]}\0`);
  }
}
