import type { Hunk, HunkLine } from "./file-patch";
import type { PatchReader } from "./reader";

const HEADER = /^(@{2,40}) ((?:-\d{1,9}(?:,\d{1,9})? ){1,39})\+(\d{1,9}(?:,\d{1,9})?) \1/;
/** What may follow a hunk and start with a sign: the next file, or a mail's signature. */
const NOT_A_HUNK_LINE = /^(?:--- |-- ?$|---$)/;

/** Reads the hunks of one file. */
export function readHunks(reader: PatchReader): Hunk[] {
  // Git never ends this header with a carriage return, so one there was added to every line on the way.
  const converted = reader.raw(-1)?.endsWith("\r") ?? false;
  const hunks: Hunk[] = [];
  while (reader.peek().startsWith("@@")) hunks.push(readHunk(reader, converted));
  if (hunks.length === 0) reader.fail("a hunk should follow the file's names");
  refuseSurplus(reader);
  return hunks;
}

/** A header that counts too few lines would leave the rest of its hunk to be skipped like a mail's text. */
function refuseSurplus(reader: PatchReader): void {
  let ahead = 0;
  while (reader.raw(ahead) !== undefined && /^(?: |$)/.test(reader.peek(ahead))) ahead++;
  const line = reader.peek(ahead);
  const startsAList = ahead > 0 && reader.peek(ahead - 1) === "" && /^(?:- |-+$)/.test(line);
  if (/^[-+]/.test(line) && !NOT_A_HUNK_LINE.test(line) && !startsAList) {
    reader.fail("the hunk above has more lines than its header says", reader.lineNumber + ahead);
  }
}

function readHunk(reader: PatchReader, converted: boolean): Hunk {
  const headerLine = reader.lineNumber;
  const [, , parents = "", result = ""] = HEADER.exec(reader.peek()) ?? reader.fail("this is not a hunk header");
  reader.take();
  const ranges = [...parents.trim().split(" "), `+${result}`].map(rangeOf);
  const left = ranges.map(({ count }) => count);
  const width = ranges.length - 1;
  const lines: HunkLine[] = [];
  while (left.some((count) => count > 0)) {
    const raw = converted && reader.raw() !== undefined ? reader.peek() : reader.raw();
    // Editors and mail programs strip the space from an empty line of context.
    const signs = raw === "\r" ? " ".repeat(width) : raw?.slice(0, width).padEnd(width);
    if (raw === undefined || signs === undefined || /[^-+ ]/.test(signs)) {
      reader.fail(`the hunk that starts at line ${headerLine} is cut short`);
    }
    const present = presence(signs);
    for (const [side, isThere] of present.entries()) if (isThere) left[side] = (left[side] ?? 0) - 1;
    if (left.some((count) => count < 0)) reader.fail(`the hunk at line ${headerLine} does not match its header`);
    reader.take();
    const unterminated = reader.peek().startsWith("\\");
    if (unterminated) reader.take();
    const kind = kindOf(present);
    if (kind) lines.push({ kind, text: raw.slice(width) + (unterminated ? "" : "\n") });
  }
  if (width === 1 && lines.every(({ kind }) => kind === "context"))
    reader.fail("this hunk adds and deletes no line, as in the output of `--word-diff`", headerLine);
  return { oldStart: ranges[0]?.start ?? 1, newStart: ranges.at(-1)?.start ?? 1, lines };
}

function rangeOf(text: string): { start: number; count: number } {
  const [start = 0, count = 1] = text.slice(1).split(",").map(Number);
  return { start: count === 0 ? start + 1 : start, count };
}

/** Whether the line is in each parent and, last, in the result. */
function presence(signs: string): boolean[] {
  const lost = signs.includes("-");
  return [...[...signs].map((sign) => sign === (lost ? "-" : " ")), !lost];
}

function kindOf(present: boolean[]): HunkLine["kind"] | undefined {
  if (present.at(-1)) return present[0] ? "context" : "added";
  return present[0] ? "deleted" : undefined;
}
