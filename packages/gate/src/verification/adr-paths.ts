import { globMatcher } from "@proofmark/core";
import { ADR_FOLDERS, isMarkdown } from "@proofmark/verification";

/** Words of a file's name that say nothing of a decision's subject. */
const FILLER = /^(?:m?adr|architecture|decision|record|0+|n+|x+|y+|mm|dd|yyyymmdd)$/;
const NUMBERED = /^(?:adr[-_ ]?)?\d/;

/** Matches the Markdown files that may hold a decision, under `paths`, or under the usual folders in any letter case. */
export function adrMatcher(paths: readonly string[]): (path: string) => boolean {
  const places = paths.length > 0 ? paths : ADR_FOLDERS;
  const isInPlace = globMatcher(places.flatMap((place) => [place, `${place.replace(/\/$/, "")}/**`]));
  return (path) => {
    const lowered = path.toLowerCase();
    return isMarkdown(path) && isInPlace(paths.length > 0 ? path : lowered) && !isIndexOrTemplate(lowered);
  };
}

/** These show a status without having one. A decision may be about templates, or have a numbered folder to itself. */
function isIndexOrTemplate(path: string): boolean {
  const [name = "", folder = ""] = path
    .replace(/\.\w+$/, "")
    .split("/")
    .reverse();
  if (/^_?templates?$/.test(folder)) return true;
  if (/^(?:readme|_?index)$/.test(name)) return !NUMBERED.test(folder);
  const words = name.split(/[^\p{L}\p{N}]+/u).filter((word) => word !== "" && !FILLER.test(word));
  return words[0] === "template" || /^\d+ template$/.test(words.join(" "));
}
