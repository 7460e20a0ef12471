import type { Language } from "../../language";
import { claimsOf } from "./assertions";
import { discovery, locate } from "./paths";
import { repair } from "./repair";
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
  repair,
  shapes,
  prefixes: ["decorator"],
  testHint:
    /(?<![.\w])(?:[xf]?(?:it|test|describe)|specify|suite)(?:\.\w{1,20}){0,3}\(\s{0,80}["'`]|\.(?:each|skipIf|runIf)\(|(?:Deno\.test|ester\.run)\(|["'](?:node:test|vitest)["']/,
  discovery,
  locate,
  siteOf,
  isTestOnly: (node) => node.type === "if_statement" && node.child("condition")?.text === "(import.meta.vitest)",
  skipOf,
  claimsOf,
  suppressionHint: /\b(?:any|unknown)\b|lint|@ts-|ignore|coverage|NOSONAR|nosemgrep|\$Flow/,
  directives,
  escapes,
};
