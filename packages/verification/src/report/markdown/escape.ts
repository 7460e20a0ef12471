import { maskSecrets, printable } from "@proofmark/core";
import { isUnfilled, linksIn } from "../values";

/** An underscore between letters is no emphasis, and tools' names are full of them. */
const MARKUP = /[\\`*[\]<>|~$@]|&(?=#?\w+;)|(?<![\p{L}\p{N}_])_+|_+(?![\p{L}\p{N}_])|#(?=#*$)/gu;

/** One line that reads as the same words wherever it is put, and is never taken for an unfilled field. */
export function escaped(text: string): string {
  const line = printable(
    maskSecrets(text.replace(/[\u200b\ufeff]/g, ""))
      .replace(/\s+/g, " ")
      .trim(),
  );
  const safe = line.replace(MARKUP, (marks) => marks.replace(/./g, "\\$&"));
  if (safe === "" || safe.startsWith("\\") || !(isUnfilled(line) || /^[☐☑☒✅✔✓]/u.test(safe))) return safe;
  return `&#${safe.codePointAt(0)};${safe.slice(1)}`;
}

/** For a line of its own, where a first character can open a heading, a list or a rule. */
export function escapedParagraph(text: string): string {
  return escaped(text).replace(/^[#+=-]|(?<=^\d+)[.)]/, "\\$&");
}

/** For one of several values with commas between them. */
export function escapedItem(text: string): string {
  const item = escaped(text);
  const isBalanced = /^[^()]*(?:\([^()]{0,150}\)[^()]*)*$/.test(item);
  return item.replace(/^&#\d+;|[,;、]|[()]/g, (mark) => {
    if (mark.length > 1 || (isBalanced && "()".includes(mark))) return mark;
    return mark === "、" ? "&#12289;" : `\\${mark}`;
  });
}

/** A bare address stays a link, with no backslashes in it. */
export function escapedSource(source: string): string {
  const isAddress =
    /^https?:\/\/[!-~]+$/.test(source) && linksIn(source)[0] === source && maskSecrets(source) === source;
  return isAddress && !source.includes("\\") ? `<${source}>` : escaped(source);
}
