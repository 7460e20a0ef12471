import fs from "node:fs";
import path from "node:path";
import type { NotMeasured } from "@proofmark/core";
import { roleOf } from "@proofmark/diff-census";
import { builtFrom } from "../rerun/leaks";
import { placeIn } from "../rerun/origins";
import { isBroughtAlong } from "../rerun/untracked";

/** A worktree, and what it has that git does not hold. Folders end with a slash. */
export interface Lender {
  root: string;
  ignored: readonly string[];
  submodules: readonly string[];
}

export interface Loan {
  /** Given to both sides. */
  lent: string[];
  /** Built from code that differs, so given to neither. */
  withheld: string[];
  notMeasured: NotMeasured[];
}

const COMPILED = /\.([cm]?js|so|pyd|o|class|node|wasm)$/;
const MADE_BY_A_TOOL = /(^|\/)(dist|build|_build|lib|out|esm|cjs|bin|gen|generated|__generated__|\.output)\/$/;

/** `code` is what differs between the sides, and `folders` are those of them that are folders. */
export function loanFrom(lender: Lender | undefined, code: readonly string[], folders: readonly string[]): Loan {
  if (!lender) return { lent: [], withheld: [], notMeasured: [] };
  const { root, ignored, submodules } = lender;
  const inner = folders.filter((folder) => placeIn([root], folder) !== undefined);
  // A side that is kept in an ignored folder would otherwise be found, and tested, inside both copies.
  const holdsASide = (entry: string): boolean =>
    placeIn(inner, path.join(root, entry)) !== undefined ||
    inner.some((folder) => placeIn([path.join(root, entry)], folder) !== undefined);
  const offered = ignored.filter((entry) => isBroughtAlong(entry) && !holdsASide(entry));
  const stems = new Set(code.map(stemOf));
  const compiledInPlace = offered.filter((entry) => COMPILED.test(entry) && stems.has(stemOf(entry)));
  const withheld = new Set([...builtFrom(code, offered), ...compiledInPlace]);
  const lent = offered.filter((entry) => !withheld.has(entry));
  const looksLikeCode = (entry: string): boolean =>
    entry.endsWith("/") ? MADE_BY_A_TOOL.test(entry) : roleOf(entry) === "source";
  return {
    lent: [...lent, ...submodules],
    withheld: [...withheld],
    notMeasured: [
      ...lent
        .filter(looksLikeCode)
        .map((what) => ({ what, reason: "git ignores it, so both sides got the worktree's" })),
      ...submodules.map((what) => ({ what, reason: "a submodule: a side that lacks it got the worktree's" })),
    ],
  };
}

/** A folder that was copied from the worktree has its build too, which would answer for the folder's code. */
export function removeWithheld({ withheld }: Loan, folder: string): void {
  for (const entry of withheld.map((name) => path.resolve(folder, name))) {
    const parent = path.dirname(entry);
    if (fs.existsSync(parent) && fs.realpathSync(parent) === parent) fs.rmSync(entry, { recursive: true, force: true });
  }
}

/** `src/fast` for both `src/fast.pyx` and `src/fast.cpython-312.so`. */
function stemOf(file: string): string {
  return file.replace(/(?<=[^/])\.[^/]*$/, "");
}
