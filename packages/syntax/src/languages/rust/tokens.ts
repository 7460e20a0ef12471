/** Rust text, as far as is needed to find a macro's arguments. */
export interface Tokens {
  /** The text with comments blanked and the insides of strings and characters filled with quotes. */
  code: string;
  /** The offset of each opening bracket's partner. */
  closers: ReadonlyMap<number, number>;
}

const TEXT_START = /\/\/|\/\*|\b[bc]?r#{0,255}"|"|'(?:\\[^\n][^'\n]{0,8}|[^\\'\n])'/gu;

export function scan(text: string): Tokens {
  const pieces: string[] = [];
  const starts = new RegExp(TEXT_START);
  let done = 0;
  for (let match = starts.exec(text); match; match = starts.exec(text)) {
    const end = endOfText(text, match[0], starts.lastIndex);
    pieces.push(text.slice(done, match.index), (match[0].startsWith("/") ? " " : '"').repeat(end - match.index));
    done = end;
    starts.lastIndex = end;
  }
  const code = pieces.join("") + text.slice(done);
  return { code, closers: pairBrackets(code) };
}

/** The stretches of a group between separators that are in no inner bracket, without the space around them. */
export function split({ code, closers }: Tokens, start: number, end: number, separator: string): [number, number][] {
  const cuts = [start - 1];
  for (let at = start; at < end; at = (closers.get(at) ?? at) + 1) if (code[at] === separator) cuts.push(at);
  return cuts.flatMap((cut, index): [number, number][] => {
    const part = code.slice(cut + 1, cuts[index + 1] ?? end);
    const from = cut + 1 + part.length - part.trimStart().length;
    return part.trim() === "" ? [] : [[from, from + part.trim().length]];
  });
}

function endOfText(text: string, opening: string, from: number): number {
  if (opening.startsWith("'")) return from;
  if (opening === "/*") return endOfComment(text, from);
  if (opening === '"') {
    let at = from;
    while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
    return Math.min(at + 1, text.length);
  }
  const closing = opening === "//" ? "\n" : `"${opening.replace(/[^#]/g, "")}`;
  const at = text.indexOf(closing, from);
  return at === -1 ? text.length : at + closing.length;
}

/** Block comments nest. */
function endOfComment(text: string, from: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = from;
  for (let depth = 1; depth > 0; ) {
    const mark = marks.exec(text);
    if (!mark) return text.length;
    depth += mark[0] === "/*" ? 1 : -1;
  }
  return marks.lastIndex;
}

function pairBrackets(code: string): Map<number, number> {
  const closers = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: bracket, index } of code.matchAll(/[()[\]{}]/g)) {
    if ("([{".includes(bracket)) open.push(index);
    else closers.set(open.pop() ?? -1, index);
  }
  return closers;
}
