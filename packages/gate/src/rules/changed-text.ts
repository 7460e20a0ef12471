import type { Change, ChangedFile, Side } from "@proofmark/diff-census";
import type { SourceText } from "@proofmark/syntax";

export interface ChangedText extends SourceText {
  /** Why this is only the changed lines, in their places, with the rest left blank. */
  partial?: string;
}

const MAX_LINE_NUMBER = 5_000_000;

/** Undefined when that side has no text at all. */
export async function changedText(change: Change, file: ChangedFile, side: Side): Promise<ChangedText | undefined> {
  const content = await change.read(file, side);
  if (content.status === "text") return content;
  const path = side === "head" ? file.newPath : file.oldPath;
  if (content.status !== "unavailable" || path === null) return undefined;
  const { added, deleted } = await change.lines(file);
  const lines: string[] = [];
  for (const { line, text } of side === "head" ? added : deleted) {
    if (line <= MAX_LINE_NUMBER) lines[line - 1] = text;
  }
  return { path, text: lines.join("\n"), language: file.language, partial: content.reason };
}
