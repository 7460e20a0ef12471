import { type FindingInput, maskSecrets, shorten } from "@proofmark/core";
import type { Change } from "@proofmark/diff-census";
import type { Spot } from "@proofmark/syntax";
import type { Subjects } from "../subjects/subjects";
import type { TestDelta } from "../tests/delta";
import type { Entry } from "../tests/entries";
import type { Version, Versions } from "../versions";

/** All that a signal may look at. */
export interface Evidence {
  change: Change;
  versions: Versions;
  tests: TestDelta;
  subjects: Subjects;
}

export interface Observation extends FindingInput {
  /** Set for debt that the change did not introduce: where it stood in the base. */
  standing?: { path: string; line: number };
}

export type Signal = (evidence: Evidence) => Observation[] | Promise<Observation[]>;

type FileText = Pick<Version, "path" | "side" | "text">;

const CODE_LENGTH = 90;
const DIFFERENCE_LEAD = 25;
const TITLE_LENGTH = 100;

const linesOf = new WeakMap<FileText, string[]>();

/** The fields of a finding that point at a line. */
export function at(version: FileText, line: number): Pick<FindingInput, "path" | "line" | "side" | "excerpt"> {
  const lines = linesOf.get(version) ?? version.text.split("\n");
  linesOf.set(version, lines);
  return { path: version.path, line, ...(version.side === "base" && { side: "base" }), excerpt: lines[line - 1] ?? "" };
}

/** Code for the middle of a sentence. */
export function code({ text }: Spot): string {
  return `\`${shorten(text.replace(/\s+/g, " ").trim(), CODE_LENGTH)}\``;
}

/** Two versions of some code, starting late enough for their difference to show. */
export function contrast(before: Spot, after: Spot): string {
  const [was, is] = [before, after].map(({ text }) => maskSecrets(text).replace(/\s+/g, " ").trim());
  let same = 0;
  while (same < (was?.length ?? 0) && was?.[same] === is?.[same]) same++;
  const from = same > CODE_LENGTH - DIFFERENCE_LEAD ? same - DIFFERENCE_LEAD : 0;
  const tail = (text = ""): string => code({ line: 0, text: from > 0 ? `…${text.slice(from)}` : text });
  return was === is ? `${code(after)} changed` : `${tail(was)} became ${tail(is)}`;
}

/** `test "adds"`, `suite "cart"`, `helper "check"` or `this file`. */
export function called({ unit }: Entry): string {
  return unit.kind === "file" ? "this file" : `${unit.kind} "${shorten(unit.name, TITLE_LENGTH)}"`;
}

/** How to keep something on purpose. */
export function exceptionHint(kind: FindingInput["kind"]): string {
  return `comment above it: \`proofmark-allow ${kind} until YYYY-MM-DD: why\``;
}
