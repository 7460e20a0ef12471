import type { Language } from "../../language";
import { claimsOf } from "./assertions";
import { discovery, locate } from "./paths";
import { shapes } from "./shapes";
import { directives, escapes } from "./suppressions";
import { siteOf, skipOf } from "./tests";

export const javascript: Language = {
  ids: ["javascript", "typescript"],
  grammars(path) {
    if (/\.[cm]?ts$/i.test(path)) return ["typescript"];
    // Flow's annotations are close enough to TypeScript's.
    return /\.tsx$/i.test(path) ? ["tsx"] : ["javascript", "tsx"];
  },
  shapes,
  prefixes: ["decorator"],
  testHint:
    /\b(?:expect|assert)|\.(?:should|skip|only)\b|(?<![.\w])(?:[xf]?(?:it|test|describe)|specify|suite)\w*[.(]|(?:Test|\bt\.test|Deno\.test|ester\.run)\(|node:test|vitest/,
  discovery,
  locate,
  siteOf,
  skipOf,
  claimsOf,
  directives,
  escapes,
};
