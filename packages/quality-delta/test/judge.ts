import { changeBetween } from "@proofmark/diff-census";
import { compareQuality } from "@proofmark/quality-delta";
import { expect, it } from "vitest";

/** Judges `edits` laid over `files`; null deletes. */
export async function judge(files, edits, options = {}) {
  const head = Object.fromEntries(Object.entries({ ...files, ...edits }).filter(([, content]) => content !== null));
  return compareQuality(await changeBetween(files, head), options);
}

/** The whole result, as "severity kind" for each finding. Anything unmeasured is part of the result too. */
export async function verdictOf(files, edits) {
  const { findings, notMeasured } = await judge(files, edits, { wantsStanding: () => false });
  return [
    ...findings.map(({ severity, kind }) => `${severity} ${kind}`),
    ...notMeasured.map(({ what, reason }) => `not measured ${what}: ${reason}`),
  ];
}

/**
 * One test for each row of `[title, before, after, ...expected]`. `wrap` puts a snippet into the file at `path`, and
 * `others` are files that stay as they are.
 */
export function editsOf(path, wrap, rows, others = {}) {
  it.each(rows)("%s", async (_title, before, after, ...expected) => {
    expect(await verdictOf({ ...others, [path]: wrap(before) }, { [path]: wrap(after) })).toEqual(expected);
  });
}
