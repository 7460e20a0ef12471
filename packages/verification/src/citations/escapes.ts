import { escapeRegExp } from "@proofmark/core";

export interface Escape {
  line: number;
  /** The line whose links it is about. */
  covers: number;
  /** Undefined when none is given. Such an escape excuses nothing. */
  reason: string | undefined;
}

const MAX_REASON_LENGTH = 1000;
const PLACEHOLDER = /^\W*(reason|why|todo|tbd|fixme|x+|n\/a)\W*$/i;

/** An escape covers its own line. Where that has no link, it covers the next. `prose` is `lines` with code blanked. */
export function findEscapes(
  { lines, prose }: { lines: readonly string[]; prose: readonly string[] },
  pattern: string,
  hasLink: (line: number) => boolean,
): Escape[] {
  const text = prose.join("\n");
  const written = prose.map((line, at) => (line === "" ? "" : lines[at])).join("\n");
  let [line, counted] = [1, 0];
  return [...text.matchAll(escapeShape(pattern))].map(({ 0: whole, index, indices }) => {
    for (; counted < index; counted++) if (text[counted] === "\n") line++;
    const reason = written
      .slice(...(indices?.[1] ?? [0, 0]))
      .replace(/\s+/g, " ")
      .trim();
    const last = line + whole.split("\n").length - 1;
    const isReason = /[\p{L}\p{N}]/u.test(reason) && !PLACEHOLDER.test(reason);
    return { line, covers: [line, last].find(hasLink) ?? last + 1, reason: isReason ? reason : undefined };
  });
}

/** The pattern is literal text, whatever its case and spacing. */
function escapeShape(pattern: string): RegExp {
  const [before = "", after = ""] = pattern
    .split("<reason>")
    .map((part) => escapeRegExp(part.trim()).replace(/\s+/g, "\\s{0,20}"));
  const reason = after === "" ? "(.*)" : `([^]{0,${MAX_REASON_LENGTH}}?)`;
  // A comment without its colon is still an escape. A plain word without it is only a word.
  const opener = /^\w/.test(before) ? `(?<![\\w-])${before}` : before.replace(/(?<=\w):$/, "(?![\\w-]):?");
  return new RegExp(`${opener}${reason}${after}`, "dgi");
}
