import fs from "node:fs";
import path from "node:path";
import { unwritable } from "@proofmark/core";

/** For a file that long work ends in. It writes nothing, and allows for folders that are yet to be made. */
export function requireWritable(file: string, flag: string): void {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (stats?.isDirectory()) throw new Error("it is a folder");
    // A regular file is replaced by a rename, so it is its folder that must be writable.
    let place = stats && !stats.isFile() ? file : path.dirname(stats ? fs.realpathSync(file) : path.resolve(file));
    while (!fs.existsSync(place) && place !== path.dirname(place)) place = path.dirname(place);
    if (!stats && !fs.statSync(place).isDirectory()) throw new Error("a part of its path is not a folder");
    fs.accessSync(place, fs.constants.W_OK);
  } catch (cause) {
    throw unwritable(file, cause, `Give --${flag} a file in a folder that you may write to.`);
  }
}
