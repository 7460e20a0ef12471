import type { NotMeasured } from "@proofmark/core";
import { type Change, type ChangedFile, type FileContent, pathOf } from "@proofmark/diff-census";
import { isCode, OWN_ROLES } from "../own-code";

export type Text = Extract<FileContent, { status: "text" }>;

export interface TouchedSource {
  file: ChangedFile;
  base: Text | undefined;
  head: Text | undefined;
}

/** Code that people write, tests included. */
export function sourceFilesOf({ files }: Change): ChangedFile[] {
  return files.filter(({ role, language }) => OWN_ROLES.includes(role) && isCode(language));
}

/** One file at a time. One whose text cannot be had on both sides is left out, and noted in `notMeasured`. */
export async function* readSources(change: Change, notMeasured: NotMeasured[]): AsyncIterable<TouchedSource> {
  for (const file of sourceFilesOf(change)) {
    const sides = [
      file.status === "copied" ? undefined : await change.read(file, "base"),
      await change.read(file, "head"),
    ];
    const unavailable = sides.find((side) => side?.status === "unavailable");
    const [base, head] = sides.map((side) => (side?.status === "text" ? side : undefined));
    if (unavailable) notMeasured.push({ what: pathOf(file), reason: unavailable.reason });
    else yield { file, base, head };
  }
}
