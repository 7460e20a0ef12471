import { oneLine } from "./forge";

/** A word or small number, with a sentence's punctuation. Seven hexadecimal letters could be taken for a commit. */
const PLAIN_WORD =
  /^["(]{0,2}(?!.*[a-f]{7})(?:\p{L}+(?:['-]\p{L}+)*|\d{1,6}|\d{4}-\d\d-\d\d|\d{1,4}\.\d|→)[")]{0,2}[,.;:]?$/iu;
/** Code in backticks, a phrase in quotation marks, or a word. */
const PIECE = /(?<=^| )(?:`([^`]+)`([,.;:)]{0,2})|"[^"]+"[,.;:)]{0,2})(?= |$)|[^ ]+/g;

/** A code span. No backslash stops a forge from linking `@name` or `#1`; this does. */
export function code(text: string, length = 200): string {
  return span(oneLine(text, length));
}

/** A user's sentence, for the middle of a line: plain words stay as they are, and all else goes into code spans. */
export function prose(text: string, length = 300): string {
  const parts: string[] = [];
  let run: string[] = [];
  const flush = () => {
    if (run.length > 0) parts.push(run.join(" ").replace(/^(.+?)(,?)$/, (_, body, comma) => span(body) + comma));
    run = [];
  };
  for (const [piece, quoted, punctuation] of oneLine(text, length).matchAll(PIECE)) {
    if (quoted === undefined && !piece.split(" ").every((word) => PLAIN_WORD.test(word))) {
      run.push(piece);
      continue;
    }
    flush();
    parts.push(quoted === undefined ? piece : span(quoted) + punctuation);
  }
  flush();
  return parts.join(" ");
}

/** Every line has a margin, so none can close the fence or be a quick action. The lines must be printable. */
export function fenced(lines: readonly string[]): string {
  const fence = "`".repeat(Math.max(3, longestTicks(lines.join("\n")) + 1));
  return [`${fence}text`, ...lines.map((line) => `| ${line}`), fence].join("\n");
}

function span(text: string): string {
  const ticks = "`".repeat(longestTicks(text) + 1);
  const padding = text === "" || /^[` ]|[` ]$/.test(text) ? " " : "";
  return ticks + padding + text + padding + ticks;
}

function longestTicks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
}
