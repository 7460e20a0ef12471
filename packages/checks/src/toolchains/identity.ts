import { groupBy } from "@proofmark/core";
import type { Diagnostic } from "./adapter";

/** A diagnostic, with what tells it from others of its rule. */
export interface Sighting extends Diagnostic {
  /** The file's path in the head, which is the same on both sides of a rename. */
  file: string;
  /** Its line's rank among those that the change left alone. Undefined on an added or deleted line. */
  rank: number | undefined;
  lines: readonly string[];
}

/** How many lines a formatter may have spread one line over, each way. */
const WRAP_LINES = 20;

/** The head's sightings that the base lacks. Each of the base's excuses one, and the surest pairs are made first. */
export function subtract(head: readonly Sighting[], base: readonly Sighting[]): Sighting[] {
  const fresh = new Set(head);
  const old = new Set(base);
  const pair = (keyOf: (one: Sighting) => unknown[] | false, fits = (_now: Sighting, _then: Sighting) => true) => {
    const identity = (one: Sighting) => {
      const key = keyOf(one);
      return key && JSON.stringify([one.rule, gist(one.message), ...key]);
    };
    const candidates = groupBy(old, identity);
    for (const now of fresh) {
      const key = identity(now);
      const then = key && candidates.get(key)?.find((one) => old.has(one) && fits(now, one));
      if (!then) continue;
      old.delete(then);
      fresh.delete(now);
    }
  };
  const isTouched = (one: Sighting) => one.line > 0 && one.rank === undefined;
  pair((one) => one.line === 0 && [one.file]);
  pair((one) => one.line > 0 && one.rank !== undefined && [one.file, one.rank]);
  pair((one) => [one.file, squeezed(textOf(one))]);
  pair((one) => isTouched(one) && [squeezed(textOf(one))]);
  pair((one) => [one.file], isRewrapped);
  pair((one) => isTouched(one) && [], isRewrapped);
  pair((one) => isTouched(one) && [one.file], isExtended);
  // Some rules point at a file's first line, or at the first line past a limit, whatever stands there.
  pair((one) => /^file\b/i.test(one.message) && [one.file]);
  return [...fresh];
}

/** Counts and line numbers in a message move with the code around it. */
function gist(message: string): string {
  return message.replace(/\b\d+\b/g, "0");
}

function textOf({ lines, line }: Sighting): string {
  return lines[line - 1] ?? "";
}

/** Without what formatters add and take away. */
function squeezed(text: string): string {
  return text.replace(/[\s'"`,;()]/g, "");
}

function isRewrapped(now: Sighting, then: Sighting): boolean {
  return (now.rank === undefined || then.rank === undefined) && standsAt(now, then) && standsAt(then, now);
}

/** Whether the text of one's line is found across the other's line. */
function standsAt(one: Sighting, { lines, line }: Sighting): boolean {
  const text = squeezed(textOf(one));
  const between = (from: number, to: number) => squeezed(lines.slice(Math.max(0, from), to).join(""));
  const start = between(line - WRAP_LINES, line - 1).length;
  const found = between(line - WRAP_LINES, line + WRAP_LINES).indexOf(text, start - text.length + 1);
  return text !== "" && found >= 0 && found < start + between(line - 1, line).length;
}

/** A line that only gained or lost words, as an import list does, is still that line. */
function isExtended(now: Sighting, then: Sighting): boolean {
  const wordsOf = (one: Sighting): string[] => textOf(one).match(/[\p{L}\p{N}_$]+/gu) ?? [];
  const [a, b] = [wordsOf(now), wordsOf(then)];
  const [fewer, more] = a.length < b.length ? [a, b] : [b, a];
  return fewer.length > 1 && fewer.every((word) => more.includes(word));
}
