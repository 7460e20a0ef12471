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

it.each([
  ["docs/caf\u00e9/**", "docs/cafe\u0301/a.md"],
  ["docs/cafe\u0301/**", "docs/caf\u00e9/a.md"],
  ["app/(shop)/**", "app/(shop)/page.tsx"],
  ["app/@modal/(.)photo/*.tsx", "app/@modal/(.)photo/page.tsx"],
  ["app/(shop)/[id]/**", "app/(shop)/[id]/page.tsx"],
  ["**/*.(spec|test).ts", "src/a.test.ts"],
  ["**/?(*.)+(spec|test).[jt]s?(x)", "src/a.test.tsx"],
  ["**/a/**/b/**/c/**/d/**/e/**", "a/b/c/d/e/f"],
])("%s matches %s, and not its neighbour", (glob, path) => {
  expect([path, "app/other/page.tsx"].map(globMatcher([glob]))).toEqual([true, false]);
});

it.each(["{a,a}".repeat(14), "?(a)".repeat(14), "@(a|a)".repeat(14)])("refuses a bomb of choices (%#)", (glob) => {
  expect(() => globMatcher([glob])).toThrow("it has over 10000 alternatives");
});
