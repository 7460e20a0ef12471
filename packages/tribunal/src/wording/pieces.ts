import { blanked } from "./text";

/** Where a long text is best cut: after a sentence, before what may start one, after a clause, at any space. */
const CUTS = [/^.*\. /s, /^.* (?=[A-Z])/s, /^.*[;,] /s, /^.* /s];

/** All of a text, in pieces of at most `length`: the patterns that read wording slow down on long ones. */
export function piecesOf(text: string, length: number): string[] {
  if (text.length <= length) return [text];
  const plain = blanked(text, /`[^`]*`/g);
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > length) {
    const window = plain.slice(start, start + length);
    const cut = CUTS.map((upTo) => upTo.exec(window)?.[0].length ?? 0).find((at) => at > length / 2) ?? length;
    pieces.push(text.slice(start, start + cut).trim());
    start += cut;
  }
  return [...pieces, text.slice(start).trim()];
}
