import { locateQuote, MAX_DRIFT, maskLines, shorten, squeezed } from "@proofmark/core";
import type { Evidence } from "./schema";

/** A file as the change leaves it; undefined when it has no text. */
export type ReadText = (path: string) => Promise<string | undefined>;

export interface Citation {
  path: string;
  /** Where the quote really starts. */
  line: number;
  /** That whole line. */
  text: string;
}

const SHORTEST_QUOTE = 4;
const MAX_QUOTE_LINES = 200;

/** A path as it is written, then as a tree may hold it: with forward slashes, and its accents in either encoding. */
export function spellingsOf(written: string): string[] {
  const path = written.replaceAll("\\", "/");
  return [...new Set([written, path, path.normalize("NFC"), path.normalize("NFD")])];
}

/** Holds quotes to the files. Each file is read once. */
export class Quotes {
  private readonly files = new Map<string, Promise<{ plain: string[]; masked: string[] } | undefined>>();

  constructor(private readonly read: ReadText) {}

  /** A string says what is wrong. Without a quote, only the place must exist. */
  async find({
    path: written,
    line,
    quote,
  }: Omit<Evidence, "quote"> & { quote?: string | undefined }): Promise<Citation | string> {
    const path = await this.pathFor(written);
    const file = await this.linesOf(path);
    if (!file) return `${shorten(path, 200)} is not a text file of this tree`;
    const place = `${path}:${line}`;
    if (line < 1 || line > file.plain.length + MAX_DRIFT) return `${place} is not a line of that file`;
    if (quote === undefined) return { path, line, text: file.plain[line - 1] ?? "" };
    if (quote.split("\n", MAX_QUOTE_LINES + 1).length > MAX_QUOTE_LINES)
      return `the quote at ${place} is longer than ${MAX_QUOTE_LINES} lines; quote the one that matters`;
    // A model is shown the masked text, and a person the real one.
    const found = locateQuote(file.plain, quote, line) ?? locateQuote(file.masked, quote, line);
    if (found === undefined) return `${JSON.stringify(shorten(quote, 80))} is not at or near ${place}`;
    const text = file.plain[found - 1] ?? "";
    if (isTelling(quote, text, file.plain)) return { path, line: found, text };
    return `the quote at ${place} is too slight to show anything; quote a whole line of code`;
  }

  private async pathFor(written: string): Promise<string> {
    for (const path of spellingsOf(written)) if (await this.linesOf(path)) return path;
    return written;
  }

  private linesOf(path: string): ReturnType<typeof this.files.get> {
    const load = async () => {
      const plain = (await this.read(path))?.split("\n");
      return plain && { plain, masked: maskLines(plain) };
    };
    if (!this.files.has(path)) this.files.set(path, load());
    return this.files.get(path);
  }
}

/** A bracket or a letter could be quoted without looking at the file. */
function isTelling(quote: string, line: string, file: readonly string[]): boolean {
  const hasWord = (text: string) => /[\p{L}\p{N}]/u.test(text);
  if (!hasWord(quote)) return !file.some(hasWord);
  return squeezed(quote).length >= Math.min(SHORTEST_QUOTE, squeezed(line).length);
}
