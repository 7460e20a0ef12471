import { counted, messageOf, printable, shorten } from "@proofmark/core";

const MAX_DEPTH = 500;

const [QUOTE, COLON, COMMA, BACKSLASH] = [0x22, 0x3a, 0x2c, 0x5c];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

/** Two readers of a text that `repeatsKey` can see two values. A fault is a phrase, such as "it is nested…". */
export type JsonReading = { value: unknown; repeatsKey: boolean } | { fault: string };

/**
 * Measures the text before it is parsed: a few megabytes of brackets would fill the heap, and overflow the stack of
 * whatever walks the value. A fault never quotes the text, which may be a key given by mistake.
 */
export function readJson(text: string, maxValues = 500_000): JsonReading {
  let [depth, keys, values] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const char = text.charCodeAt(at);
    if (char === QUOTE) at = endOfString(text, at);
    else if (char === COLON) keys++;
    else if (char === COMMA) values++;
    else if (char === CLOSE_ARRAY || char === CLOSE_OBJECT) depth--;
    else if (char === OPEN_ARRAY || char === OPEN_OBJECT) {
      values++;
      if (++depth > MAX_DEPTH) return { fault: `it is nested more than ${MAX_DEPTH} deep` };
    }
  }
  if (values > maxValues) return { fault: `it holds more than ${counted(maxValues, "value")}` };
  try {
    const value = JSON.parse(text);
    return { value, repeatsKey: keysIn(value) < keys };
  } catch (error) {
    const cause = messageOf(error).replace(/, (?:\.\.\.)?".*/s, "");
    return { fault: `it is not valid JSON (${printable(shorten(cause, 100))})` };
  }
}

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return text.length;
}

/** At every depth. */
function keysIn(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const members = Object.values(value);
  let count = Array.isArray(value) ? 0 : members.length;
  for (const member of members) count += keysIn(member);
  return count;
}
