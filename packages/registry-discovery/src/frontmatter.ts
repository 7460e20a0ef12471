import { ProofmarkError, parseYaml } from "@proofmark/core";

export interface FrontmatterEntry {
  key: string;
  /** As YAML reads it; the text as written where YAML cannot. */
  value: unknown;
  line: number;
}

const KEY = /^["']?([A-Za-z_][\w-]{0,100})["']?[ \t\u00a0]{0,20}:/;

/**
 * The top-level entries of a Markdown file's frontmatter whose key is wanted. Real frontmatter is often not valid
 * YAML, so it is split by indentation and each entry is parsed alone: one bad description loses nothing else.
 */
export function readFrontmatter(text: string, wanted: (key: string) => boolean): FrontmatterEntry[] {
  const { lines, firstLine } = frontmatterLines(text.split(/\r\n?|\n/));
  const indent = lines.find((line) => KEY.test(line.trimStart()))?.search(/\S/) ?? 0;
  const dedented = lines.map((line) => line.slice(Math.min(indent, Math.max(0, line.search(/\S/)))));
  const entries: FrontmatterEntry[] = [];
  for (let start = 0; start < dedented.length; ) {
    const [head = "", key] = KEY.exec(dedented[start] ?? "") ?? [];
    const end = key === undefined ? start + 1 : endOfEntry(dedented, start, head.length);
    if (key !== undefined && wanted(key)) {
      const written = dedented.slice(start, end).join("\n").slice(head.length).replaceAll("\u00a0", " ");
      entries.push({ key, value: entryValue(written), line: firstLine + start });
    }
    start = end;
  }
  return entries;
}

/** How many lines at the top belong to the frontmatter. A rule across the page, with no key under it, opens none. */
export function bodyStart(all: readonly string[]): number {
  const { lines, firstLine } = frontmatterLines(all);
  const first = lines.find((line) => !/^\s*(?:#|$)/.test(line)) ?? "";
  if (!KEY.test(first.trimStart())) return 0;
  const end = firstLine - 1 + lines.length;
  return /^(?:-{3,}|\.{3})\s*$/.test(all[end] ?? "") ? end + 1 : end;
}

function frontmatterLines(all: readonly string[]): { lines: string[]; firstLine: number } {
  const opening = firstContent(all);
  if (!/^-{3,}$/.test(all[opening]?.trim() ?? "")) return { lines: [], firstLine: 1 };
  const rest = all.slice(opening + 1);
  const closing = rest.findIndex((line) => /^(?:-{3,}|\.{3})\s*$/.test(line));
  const lines = closing < 0 ? rest : rest.slice(0, closing);
  // Where the closing line is lost, the next `---` may be a rule far down in the body.
  const body = lines.findIndex((line, at) => {
    const startsProse = lines[at - 1]?.trim() === "" && /^\S/.test(line) && !KEY.test(line);
    return /^(?:```|~~~)/.test(line) || (closing < 0 && startsProse);
  });
  return { lines: body < 0 ? lines : lines.slice(0, body), firstLine: opening + 2 };
}

/** Blank lines and a licence comment may come before the frontmatter. */
function firstContent(lines: readonly string[]): number {
  let inComment = false;
  return lines.findIndex((line) => {
    if (!inComment && !line.trimStart().startsWith("<!--")) return line.trim() !== "";
    inComment = !line.includes("-->");
    return false;
  });
}

/** How far a quoted value may run on without indentation. */
const MAX_QUOTED_LINES = 200;

function endOfEntry(lines: readonly string[], start: number, valueColumn: number): number {
  const value = lines[start]?.slice(valueColumn).trim() ?? "";
  const quote = /^["']/.exec(value)?.[0];
  let end = start + 1;
  if (quote && hasOddCount(value, quote) && (value === quote || !value.endsWith(quote))) {
    const following = lines.slice(end, end + MAX_QUOTED_LINES);
    end += following.findIndex((line) => line.trimEnd().endsWith(quote) && hasOddCount(line, quote)) + 1;
  }
  while (end < lines.length && !KEY.test(lines[end] ?? "")) end++;
  return end;
}

function hasOddCount(line: string, quote: string): boolean {
  return line.replaceAll(`\\${quote}`, "").split(quote).length % 2 === 0;
}

function entryValue(written: string): unknown {
  const [firstLine = ""] = written.split("\n");
  for (const attempt of [written, firstLine]) {
    try {
      const { value } = parseYaml(`value: ${attempt}`, "frontmatter", "FRONTMATTER_INVALID");
      const parsed = (value as { value: unknown }).value;
      if (parsed !== null || attempt === written) return parsed;
    } catch (error) {
      if (!(error instanceof ProofmarkError)) throw error;
    }
  }
  return written.trim();
}
