/** Where a long text is best cut, from the end of a sentence down to any space. */
const CUTS = [". ", "; ", ", ", " "];

/** All of a text, in pieces of at most `length`: the patterns that read wording slow down on long ones. */
export function piecesOf(text: string, length: number): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > length) {
    const window = text.slice(start, start + length);
    const cut = CUTS.map((mark) => window.lastIndexOf(mark)).find((at) => at > length / 2);
    const piece = cut === undefined ? window : window.slice(0, cut + 1);
    pieces.push(piece.trim());
    start += piece.length;
  }
  return [...pieces, text.slice(start).trim()];
}
