/** A case-insensitive pattern of whole words. A space in `source` also stands for backticks and more spaces. */
export function phrase(source: string, flags = ""): RegExp {
  return new RegExp(`(?<![\\w-])(?:${source.replaceAll(" ", "[\\s`]+")})(?![\\w-])`, `i${flags}`);
}

/**
 * Without accents or curly quotes, and of the same length, so that a match's place is its place in `text` too.
 * Code keeps its accents, since it names a file or a branch.
 */
export function folded(text: string): string {
  return text
    .replace(/`[^`]*`|([À-ÿ])/g, (found, letter?: string) => letter?.normalize("NFD")[0] ?? found)
    .replaceAll("’", "'");
}

/** For a character class: the letters of a name, in any script. Unicode properties are slow to compile. */
export const LETTERS = "\\w\\u00c0-\\u1fff\\u3040-\\ud7ff";

export interface CodeSpan {
  code: string;
  index: number;
  end: number;
}

export function codeSpans(text: string): CodeSpan[] {
  return [...text.matchAll(/`([^`]+)`/g)].map(({ 0: whole, 1: code = "", index }) => ({
    code: code.trim(),
    index,
    end: index + whole.length,
  }));
}

/** With whatever `pattern` matches turned to filler, so that nothing in it is taken for the author's own words. */
export function blanked(text: string, pattern: RegExp): string {
  return text.replace(pattern, (span) => "§".repeat(span.length));
}
