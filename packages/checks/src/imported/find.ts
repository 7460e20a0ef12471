import fs from "node:fs";
import path from "node:path";
import { compareText, globMatcher } from "@proofmark/core";
import { isGlob, MAX_FOLDER_DEPTH } from "../reports";

export interface Search {
  /** Absolute, with links as they were written. */
  files: string[];
  /** The pattern is the name of one file, which therefore has to be a report. */
  isNamed: boolean;
  /** Links to folders, which could lead anywhere and are not entered. */
  links: string[];
}

const MAX_ENTRIES = 500_000;
const NEVER_ENTERED = /^(node_modules|\.git)$/;

/** The files that a file's name, a folder's or a glob stands for. The folder that the search starts in may be a link. */
export function search(pattern: string, cwd: string): Search {
  const literal = path.resolve(cwd, pattern);
  if (fs.existsSync(literal))
    return fs.statSync(literal).isDirectory()
      ? walk(literal, () => true)
      : { files: [literal], isNamed: true, links: [] };
  const names = pattern.replaceAll(path.sep, "/").replace(/\/+$/, "").split("/");
  const wild = names.findIndex(isGlob);
  const start = path.resolve(cwd, [...names.slice(0, wild), "."].join("/"));
  if (wild < 0 || !fs.existsSync(start)) return { files: [], isNamed: false, links: [] };
  const glob = names.slice(wild).join("/");
  return walk(start, globMatcher([glob, `${glob}/**`]));
}

function walk(start: string, matches: (relative: string) => boolean): Search {
  const found: Search = { files: [], isNamed: false, links: [] };
  const folders = [""];
  let seen = 0;
  for (const folder of folders) {
    if (folder.split("/").length > MAX_FOLDER_DEPTH + 1)
      throw new Error(`its folders are nested over ${MAX_FOLDER_DEPTH} deep; name a narrower folder`);
    for (const entry of fs.readdirSync(path.join(start, folder), { withFileTypes: true })) {
      if (++seen > MAX_ENTRIES) throw new Error(`it holds over ${MAX_ENTRIES} files; name a narrower folder`);
      if (NEVER_ENTERED.test(entry.name)) continue;
      const relative = folder + entry.name;
      if (entry.isDirectory()) folders.push(`${relative}/`);
      else if (matches(relative)) {
        const file = path.join(start, relative);
        const isFolder = entry.isSymbolicLink() && fs.existsSync(file) && fs.statSync(file).isDirectory();
        found[isFolder ? "links" : "files"].push(file);
      }
    }
  }
  found.files.sort(compareText);
  return found;
}
