export interface Span {
  start: number;
  end: number;
}

const COMMENT_OR_STRING =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|R"(\w{0,16})\([\s\S]*?(?:\)\1"|$)|"(?:[^"\\\n]|\\[\s\S])*"?|'(?:[^'\\\n]|\\.\w{0,8})'/g;
const DIRECTIVE = /^[ \t]*#[ \t]*(\w*)(?:\\\r?\n|.)*/gm;
const CLOSING: Readonly<Record<string, string>> = { "(": ")", "{": "}", "[": "]" };

const spaces = (text: string): string => text.replace(/[^\n]/g, " ");

/** A file's text while it is respelt for the parser. No edit moves an offset. */
export class Draft {
  /** The text with comments and directives blanked, and strings filled with quotes, so that it is safe to search. */
  readonly code: string;
  readonly directives: (Span & { name: string })[] = [];
  private readonly characters: string[];
  /** The offsets of the code that is not white space. A header may have megabytes between two of them. */
  private readonly tokens: number[] = [];
  private readonly closers = new Map<number, number>();

  constructor(readonly text: string) {
    this.characters = text.split("");
    this.code = text
      .replace(COMMENT_OR_STRING, (found) => (found[0] === "/" ? " ".repeat(found.length) : '"'.repeat(found.length)))
      .replace(DIRECTIVE, (found, name: string, start: number) => {
        this.directives.push({ name, start, end: start + found.trimEnd().length });
        return spaces(found);
      });
    for (let at = 0; at < text.length; at++) if (this.code.charAt(at) > " ") this.tokens.push(at);
    const open: Record<string, number[]> = { ")": [], "}": [], "]": [] };
    for (const { index, 0: bracket } of this.code.matchAll(/[(){}[\]]/g)) {
      const closing = CLOSING[bracket];
      if (closing) open[closing]?.push(index);
      else this.closers.set(open[bracket]?.pop() ?? -1, index);
    }
  }

  /** The offset of the first code at or after `at`. */
  next(at: number): number {
    return this.tokens[this.firstTokenFrom(at)] ?? this.code.length;
  }

  /** The last characters of code before `at`; empty at the start of the file. */
  before(at: number, length = 1): string {
    const end = (this.tokens[this.firstTokenFrom(at) - 1] ?? -1) + 1;
    return this.code.slice(Math.max(0, end - length), end);
  }

  /** Whether only white space lies between this offset and the start of its line, or the end of a statement. */
  startsStatement(at: number): boolean {
    let offset = at - 1;
    while (/[ \t]/.test(this.code[offset] ?? "")) offset--;
    return /[\n;{}]/.test(this.code[offset] ?? "\n");
  }

  closerOf(open: number): number | undefined {
    return this.closers.get(open);
  }

  /** What stands between the commas of the parentheses that open at this offset. */
  argumentsAt(open: number): Span[] {
    const close = this.closerOf(open) ?? open;
    const spans: Span[] = [];
    for (let start = this.next(open + 1), at = start; at <= close; at++) {
      if (at === close || this.code[at] === ",") {
        spans.push({ start, end: start + this.code.slice(start, at).trimEnd().length });
        start = this.next(at + 1);
      } else at = Math.min(this.closerOf(at) ?? at, close - 1);
    }
    return spans;
  }

  /** Makes one name of a stretch, whatever it holds. Its node still has the real text. */
  mask({ start, end }: Span): void {
    this.characters.fill("_", start, end);
  }

  blank({ start, end }: Span): void {
    this.characters.fill(" ", start, end);
  }

  put(at: number, text: string): void {
    for (let index = 0; index < text.length; index++) this.characters[at + index] = text.charAt(index);
  }

  toString(): string {
    return this.characters.join("");
  }

  private firstTokenFrom(at: number): number {
    let [low, high] = [0, this.tokens.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.tokens[middle] ?? 0) < at) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
