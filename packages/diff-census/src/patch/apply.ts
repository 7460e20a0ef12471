import { splitLines } from "../census/line-diff";
import type { FilePatch, Hunk } from "./file-patch";

/** Each patch of a series goes over the whole file again. */
const MAX_CHARACTERS_READ = 16 * 1024 * 1024;

export type Direction = "forward" | "reverse";

export interface Applied {
  text: string;
  /** How many lines of the given text the hunks confirmed. */
  evidence: number;
}

/** Applies successive patches of one file, each hunk exactly where it says. Undefined when one does not fit, or past the limit. */
export function applyPatches(text: string, patches: readonly FilePatch[], direction: Direction): Applied | undefined {
  let [result, read]: [Applied, number] = [{ text, evidence: 0 }, 0];
  for (const { hunks } of direction === "forward" ? patches : patches.toReversed()) {
    read += result.text.length;
    const next = read > MAX_CHARACTERS_READ ? undefined : applyHunks(result.text, hunks, direction);
    if (!next) return undefined;
    result = { text: next.text, evidence: result.evidence + next.evidence };
  }
  return result;
}

function applyHunks(text: string, hunks: readonly Hunk[], direction: Direction): Applied | undefined {
  const source = splitLines(text);
  const inserted = direction === "forward" ? "added" : "deleted";
  const parts: string[] = [];
  let at = 0;
  let evidence = 0;
  for (const { oldStart, newStart, lines } of hunks) {
    const start = (direction === "forward" ? oldStart : newStart) - 1;
    if (start < at || start > source.length) return undefined;
    parts.push(source.slice(at, start).join(""));
    at = start;
    for (const line of lines) {
      if (line.kind === inserted) {
        parts.push(line.text);
        continue;
      }
      const found = source[at++];
      if (found === undefined || comparable(found) !== comparable(line.text)) return undefined;
      if (line.kind === "context") parts.push(found);
      evidence++;
    }
    // Context is missing after a change only at the end of the file.
    if (lines[0]?.kind === "context" && lines.at(-1)?.kind !== "context" && at < source.length) return undefined;
  }
  return { text: parts.join("") + source.slice(at).join(""), evidence };
}

/** A checkout may have other line ends than the blobs that the patch was made from. */
function comparable(line: string): string {
  return line.endsWith("\r\n") ? `${line.slice(0, -2)}\n` : line;
}
