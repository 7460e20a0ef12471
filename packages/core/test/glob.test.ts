import { globMatcher } from "@proofmark/core";
import { expect, it } from "vitest";

const PATHS = ["src/a.ts", "src/.hidden.ts", "src/gen/b.ts", "docs/a.md"];

it.each([
  [["src/*.ts"], ["src/a.ts", "src/.hidden.ts"]],
  [["./docs/"], ["docs/a.md"]],
  [
    ["/src/**", "!**/gen/**"],
    ["src/a.ts", "src/.hidden.ts"],
  ],
  [["!src/**"], ["docs/a.md"]],
  [[], []],
])("%j matches %j", (globs, matched) => {
  expect(PATHS.filter(globMatcher(globs))).toEqual(matched);
});

it.each(["", "*a*a*a*a*a*a*b", "a".repeat(501)])("refuses an empty or costly glob (%#)", (glob) => {
  expect(() => globMatcher([glob])).toThrow(/empty or too complex/);
});
