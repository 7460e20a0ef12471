import type { FileRole } from "@proofmark/core";
import { type Change, type ChangedFile, pathOf, roleOf } from "@proofmark/diff-census";

const SURROUNDING_ROLES: readonly FileRole[] = ["lockfile", "config", "other"];
/** Where editors, agents and release tools keep their own files. */
const TOOLS_OWN = /(^|\/)\.(proofmark|changeset|vscode|idea|claude|codex|gemini|cursor|agents)\//;
/** Settings for how code is written and kept, as opposed to how it runs. */
const HOUSEKEEPING =
  /^(\.(editorconfig|git(ignore|keep|-blame-ignore-revs)|mailmap|DS_Store|cursorrules|clang-format)|CODEOWNERS|\.prettier\w+(\.\w+)?)$/;
const LEFTOVER = /(\.(bak|orig|rej|old|tmp|swp|log|disabled|skip)|~)$/i;
/** Deeper down, a program may load every file of a folder. */
const LOOSE_NOTE = /^[^/]+\.(txt|out|patch|diff)$|^(notes?|todo|plan)$/i;

/** Whether dependencies, settings or data changed, any of which can change behaviour without a line of source. */
export function changesSurroundings({ files }: Change): boolean {
  return files.some((file) => SURROUNDING_ROLES.includes(file.role) && !isBystander(file));
}

function isBystander(file: ChangedFile): boolean {
  const path = pathOf(file);
  if (TOOLS_OWN.test(path) || HOUSEKEEPING.test(path.slice(path.lastIndexOf("/") + 1))) return true;
  // Renaming settings or data to `.bak` takes them away.
  if (file.status === "renamed") return LEFTOVER.test(path) && roleOf(file.oldPath ?? "") === "test";
  return LEFTOVER.test(path) || (file.status === "added" && file.role === "other" && LOOSE_NOTE.test(path));
}
