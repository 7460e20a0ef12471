import { diffArrays } from "diff";
import type { ChangedLine } from "../change";

/** Work grows with the square of this. Past it, lines are matched by their text alone. */
const MAX_EDITS = 2000;

/** Each line keeps its line end, so that a missing final one is a difference, as it is to git. */
export function splitLines(text: string): string[] {
  return text === "" ? [] : text.split(/(?<=\n)/);
}

export function diffLines(base: string, head: string): { added: ChangedLine[]; deleted: ChangedLine[] } {
  const before = numbered(base);
  const after = numbered(head);
  // A line that only one side has is changed for certain, and leaving it out makes a rewrite cheap.
  const kept = commonLines(sharedWith(before, after), sharedWith(after, before));
  const changed = (lines: ChangedLine[]): ChangedLine[] =>
    lines.filter((line) => !kept.has(line)).map(({ line, text }) => ({ line, text: text.replace(/\n$/, "") }));
  return { added: changed(after), deleted: changed(before) };
}

function numbered(text: string): ChangedLine[] {
  return splitLines(text).map((line, index) => ({ line: index + 1, text: line }));
}

function sharedWith(lines: ChangedLine[], others: ChangedLine[]): ChangedLine[] {
  const texts = new Set(others.map(({ text }) => text));
  return lines.filter(({ text }) => texts.has(text));
}

function commonLines(before: ChangedLine[], after: ChangedLine[]): Set<ChangedLine> {
  const texts = (lines: ChangedLine[]): string[] => lines.map(({ text }) => text);
  const runs = diffArrays(texts(before), texts(after), { maxEditLength: MAX_EDITS });
  if (!runs) return new Set([...withCounterpart(before, after), ...withCounterpart(after, before)]);
  const kept = new Set<ChangedLine>();
  let [inBefore, inAfter] = [0, 0];
  for (const { added, removed, count } of runs) {
    if (!added && !removed) {
      for (const line of before.slice(inBefore, inBefore + count)) kept.add(line);
      for (const line of after.slice(inAfter, inAfter + count)) kept.add(line);
    }
    if (!added) inBefore += count;
    if (!removed) inAfter += count;
  }
  return kept;
}

function withCounterpart(lines: ChangedLine[], others: ChangedLine[]): ChangedLine[] {
  const left = new Map<string, number>();
  for (const { text } of others) left.set(text, (left.get(text) ?? 0) + 1);
  return lines.filter(({ text }) => {
    const count = left.get(text) ?? 0;
    left.set(text, count - 1);
    return count > 0;
  });
}
