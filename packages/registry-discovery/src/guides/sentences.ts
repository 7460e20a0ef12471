const CODE = /`[^`]*`/g;
const PROTECTED = /`[^`]*`|\([^()]{0,300}\)|"[^"]{0,200}"|“[^“”]{0,200}”|\b(?:e\.g|i\.e|etc|vs|cf|max|p\. ?ej)\./gi;
const SENTENCE_END = /[.!?] (?=[^\p{Ll}])|[。！？]/gu;

/** Never split inside code, brackets or quotation marks. */
export function sentencesOf(text: string): string[] {
  const masked = text.replace(PROTECTED, (span) => "X".repeat(span.length));
  const ends = [...masked.matchAll(SENTENCE_END)].map(({ index }) => index + 1);
  return [0, ...ends].map((start, at) => text.slice(start, ends[at]).trim()).filter(Boolean);
}

/** The words alone, so that code and quotations are not taken for the author's own voice. */
export function proseOf(text: string): string {
  return text
    .replace(CODE, "CODE")
    .replace(/"[^"]{0,200}"|“[^“”]{0,200}”/g, "QUOTE")
    .replaceAll("’", "'")
    .replace(/^[^\p{L}\p{N}]+/u, "");
}

/** Lower-case words without accents. Chinese has no spaces, so there each character counts as one. */
export function wordsOf(text: string): string[] {
  const folded = text
    .normalize("NFKD")
    .replace(/\p{M}|['’]/gu, "")
    .toLowerCase();
  return folded.match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];
}
