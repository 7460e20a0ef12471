import { counted, type LanguageId, type NotMeasured } from "@proofmark/core";
import { type Change, pathOf } from "@proofmark/diff-census";
import { type Declaration, readOutline } from "@proofmark/syntax";
import { Matching } from "../matching";
import type { Metrics } from "./schema";
import { readSources, sourceFilesOf, type Text, type TouchedSource } from "./sources";

/** Complexity needs a parse of both sides, and never changes a verdict. */
const MAX_PARSED_FILES = 200;

const COMMENT = /^(\/\/|\/\*|\*\/|\*(\s|$)|<!--|-->|#(\s|$)|#!)/;
const DASH_COMMENTS: readonly LanguageId[] = ["sql", "lua", "haskell"];

export async function measureSources(change: Change, notMeasured: NotMeasured[]): Promise<Metrics> {
  const nloc = { before: 0, after: 0 };
  const complexity: Metrics["complexity"] = [];
  let programFiles = 0;
  for await (const source of readSources(change, notMeasured)) {
    nloc.before += linesOfCode(source.base);
    nloc.after += linesOfCode(source.head);
    if (source.file.role !== "source" || ++programFiles > MAX_PARSED_FILES) continue;
    for (const touched of await touchedFunctions(source)) complexity.push(touched);
  }
  if (programFiles > MAX_PARSED_FILES) {
    const what = `the complexity of ${counted(programFiles - MAX_PARSED_FILES, "file")}`;
    notMeasured.push({ what, reason: `it is measured in the first ${MAX_PARSED_FILES} only` });
  }

  const files = sourceFilesOf(change);
  const old = files.filter(({ status }) => status !== "added" && status !== "copied");
  const kept = old.flatMap(({ newPath }) => newPath ?? []);
  const legacy = (paths: string[]) => ({ status: paths.length > 0 ? "touched" : "none", files: paths }) as const;
  return {
    sourceFiles: {
      added: files.filter(({ status }) => status === "added" || status === "copied").map(pathOf),
      changed: kept,
      deleted: old.filter(({ newPath }) => newPath === null).map(pathOf),
    },
    sourceNloc: { ...nloc, delta: nloc.after - nloc.before },
    touchedLegacy: { before: legacy(old.flatMap(({ oldPath }) => oldPath ?? [])), after: legacy(kept) },
    complexity,
  };
}

function linesOfCode(file: Text | undefined): number {
  if (!file) return 0;
  const hasDashes = DASH_COMMENTS.includes(file.language);
  const lines = file.text.split("\n").map((line) => line.trim());
  return lines.filter((line) => line !== "" && !COMMENT.test(line) && !(hasDashes && line.startsWith("--"))).length;
}

async function touchedFunctions({ file, base, head }: TouchedSource): Promise<Metrics["complexity"]> {
  if (base?.id === head?.id) return [];
  const untouched = new Matching(await functionsIn(base), await functionsIn(head)).byKey(
    (one) => `${nameOf(one)} ${one.digest}`,
  );
  const { pairs, before, after } = new Matching(untouched.before, untouched.after).byKey(nameOf);
  const entry = (shown: Declaration, was: Declaration | undefined, is: Declaration | undefined) => ({
    path: pathOf(file),
    name: nameOf(shown),
    line: shown.line,
    before: was?.complexity ?? null,
    after: is?.complexity ?? null,
  });
  return [
    ...pairs.map(([was, is]) => entry(is, was, is)),
    ...after.map((is) => entry(is, undefined, is)),
    ...before.map((was) => entry(was, was, undefined)),
  ].sort((a, b) => a.line - b.line);
}

async function functionsIn(file: Text | undefined): Promise<Declaration[]> {
  const outline = file && (await readOutline(file));
  return outline?.declarations.filter(({ kind }) => kind === "function") ?? [];
}

function nameOf({ owners, name }: Declaration): string {
  return [...owners, name].join(".");
}
