import type { RE2JS } from "re2js";

/** Compiling costs more than scanning a file, so patterns are kept, up to this many steps in all. */
const MAX_KEPT_STEPS = 200_000;

/** With a counted repeat, the states that a pattern remembers can grow to 8 MiB. Only one such is kept. */
const MAY_GROW = /\{\d|\.{8}/;

const kept = new Map<string, RE2JS>();
let keptSteps = 0;
let lastGrowing = "";

/** Compiles an RE2 pattern, which runs in linear time. The engine is large, so it is loaded on first use. */
export async function compilePattern(pattern: string): Promise<(text: string) => boolean> {
  const compiled = await compile(pattern);
  return (text) => compiled.test(text);
}

/** The size of a pattern's program, to which the time and memory of a match are proportional. */
export async function stepsOf(pattern: string): Promise<number> {
  return (await compile(pattern)).programSize();
}

async function compile(pattern: string): Promise<RE2JS> {
  const known = kept.get(pattern);
  if (known) return known;
  const compiled = (await import("re2js")).RE2JS.compile(pattern);
  keptSteps += compiled.programSize();
  if (keptSteps > MAX_KEPT_STEPS) {
    kept.clear();
    keptSteps = compiled.programSize();
  }
  if (MAY_GROW.test(pattern)) {
    kept.delete(lastGrowing);
    lastGrowing = pattern;
  }
  kept.set(pattern, compiled);
  return compiled;
}
