import { type Environment, maskLines, maskVariables, shorten } from "@proofmark/core";
import type { Behaviour, Pair } from "./pair";
import type { Difference } from "./result";

const PHRASE_LENGTH = 200;
const LABEL_LENGTH = 300;
/** How much is shown before the first character that differs. */
const LEAD_IN = 60;

/** Hides secrets in lines: those of a known shape, and the values of the run's secret variables. */
export type Mask = (lines: readonly string[]) => string[];

export function maskFor(env: Environment): Mask {
  return (lines) => maskLines(lines.map((line) => maskVariables(line, env)));
}

export function labelOf({ label }: Pair, mask: Mask): string {
  return shorten(mask([label]).join(""), LABEL_LENGTH);
}

/** A phrase for each side, which shows the part that differs however far into a message it is. */
export function describe(pair: Pair, aspect: Difference["aspect"], mask: Mask): Difference {
  const { a, b } = pair;
  const test = labelOf(pair, mask);
  if (a?.status === "printed" || b?.status === "printed" || aspect === "output") {
    const [left, right] = contrast(a?.output ?? [], b?.output ?? [], mask);
    const verb = a && a.status !== "printed" ? `${a.status}, and printed` : "printed";
    const phrase = (text: string | undefined) => (text === undefined ? `${verb} no such line` : `${verb}: ${text}`);
    return { test, a: phrase(left), b: phrase(right), aspect: "output" };
  }
  if (aspect !== "failure") return { test, a: outcomeOf(a, mask), b: outcomeOf(b, mask), aspect };
  const [left, right] = contrast(a?.failure ?? [], b?.failure ?? [], mask);
  const phrase = (side: Behaviour | undefined, text: string | undefined) =>
    text === undefined ? outcomeOf(side, mask) : `${verbOf(side)}: ${text}`;
  return { test, a: phrase(a, left), b: phrase(b, right), aspect };
}

export function outcomeOf(side: Behaviour | undefined, mask: Mask): string {
  // These headlines say nothing that the verb does not.
  const [headline] = mask(side?.failure ?? []).filter((line) => !/^collection failure$|test failed($|\])/.test(line));
  return headline ? `${verbOf(side)}: ${shorten(headline, PHRASE_LENGTH)}` : verbOf(side);
}

function verbOf(side: Behaviour | undefined): string {
  if (!side) return "not reported";
  if (!side.unloaded) return side.status;
  return side.status === "failed" ? "did not load" : "ended before it reported any test";
}

/** The first line that differs, on each side. Masking comes before any cut, which could halve a secret. */
function contrast(a: readonly string[], b: readonly string[], mask: Mask): (string | undefined)[] {
  const at = firstDifference(a, b);
  const [left, right] = [mask(a)[at], mask(b)[at]];
  const column = left === right ? 0 : firstDifference(left ?? "", right ?? "");
  const start = column > PHRASE_LENGTH - LEAD_IN ? column - LEAD_IN : 0;
  return [left, right].map((line) => line && (start > 0 ? "…" : "") + shorten(line.slice(start), PHRASE_LENGTH));
}

function firstDifference(a: ArrayLike<string>, b: ArrayLike<string>): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at;
}
