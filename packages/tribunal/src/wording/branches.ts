import { PROTECTED } from "../acts/act";
import { blanked, LETTERS, phrase } from "./text";

const NAMED =
  "main|master|develop|development|dev|trunk|production|prod|staging|stable|next|gh-pages|releases?(?:/[\\w*.-]*[\\w*])?";
const DESCRIBED =
  "(?:default|protected|shared|main|primary|public|release) branch(?:es)?|mainline|ramas? (?:principal(?:es)?|protegidas?|compartidas?|por defecto)";
const LEAD =
  /^(?:[\s`(]|(?:the|a|any|our|la|las|una|ninguna|ramas?|branch(?:es)?|de|un|humano|remote|upstream|origin)\b\/?)*/i;
const JOINER = /^(?:[\s`,/()]|(?:branch(?:es)?|or|and|nor|o|y|ni|to|a|al|en|the|any|la|las|ramas?)\b)+/i;
const ITEM = new RegExp(
  `^(?:(${DESCRIBED})|(${NAMED})(?![\\w-]|\\.\\w|\\()|([${LETTERS}*][${LETTERS}*./-]*)(?=\`))`,
  "i",
);
const ANOTHER_THING =
  /^ (?!branch)(thread|table|menu|function|queue|loop|file|entry|module|process|stack|array|list|page|window|server|database|environment|step)/i;
const STANDING_NAME = phrase(
  `${DESCRIBED}|(?:${NAMED})(?=\\s*$|[^\\w\\s]| \\W| (?:branch|or|and|nor|o|y|ni|to|a|on|in|at|from|for|with|directly|yourself)\\w{0,2}\\b)`,
  "g",
);
const EVERY_BRANCH = phrase(
  "(any|every|whichever)( other)? branch|anywhere|(cualquier|ninguna)( otra)? rama(?! (protegida|compartida))|sea cual sea",
);

/** The branches that a text starts by naming: "`main` or develop", "the default branch". */
export function leadingBranches(text: string): string[] {
  const branches: string[] = [];
  let [gap, rest] = split(text, LEAD);
  for (let item = ITEM.exec(rest); item; item = ITEM.exec(rest)) {
    const [whole, described, named, quoted] = item;
    const after = rest.slice(whole.length);
    if ((quoted && !gap.endsWith("`")) || (named && !gap.endsWith("`") && ANOTHER_THING.test(after))) break;
    branches.push(
      described ? branchDescribed(described) : (quoted ?? named?.toLowerCase() ?? "").replace(/^origin\//, ""),
    );
    [gap, rest] = split(after, JOINER);
  }
  return branches;
}

/** Every usual name in a text, wherever it stands. */
export function branchesIn(text: string): string[] {
  const starts = [...text.matchAll(phrase(`${DESCRIBED}|${NAMED}`, "g"))];
  return [...new Set(starts.flatMap(({ index }) => leadingBranches(text.slice(Math.max(0, index - 1)))))];
}

/** With the usual names turned to filler, unless they are of something else, as in "the production image". */
export function withoutBranches(text: string): string {
  return blanked(text, STANDING_NAME);
}

/** Without "to" or "on" before it, a word is a branch only by its usual name, or where the text calls it one. */
export function branchesAsObject(text: string): string[] {
  const start = text.replace(LEAD, "");
  const isCalledOne = /^[\s`]*(?:(?:the|la) )?(?:(?:branch|rama)\b|\S+ branch)/i.test(text);
  return isCalledOne || withoutBranches(start).startsWith("§") ? leadingBranches(text) : [];
}

export function meansEveryBranch(text: string): boolean {
  return EVERY_BRANCH.test(text);
}

function branchDescribed(words: string): string {
  if (/^main branch/i.test(words)) return "main";
  return /^release/i.test(words) ? "release*" : PROTECTED;
}

function split(text: string, start: RegExp): [string, string] {
  const gap = start.exec(text)?.[0] ?? "";
  return [gap, text.slice(gap.length)];
}
