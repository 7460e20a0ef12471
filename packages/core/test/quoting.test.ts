import { didYouMean, maskSecrets, printable, shorten } from "@proofmark/core";
import fc from "fast-check";
import { expect, it } from "vitest";

// Made up, and assembled here so that no file holds a token-shaped string.
const TOKEN = ["ghp", "a1B2".repeat(9)].join("_");

it.each([
  [`use(${TOKEN})`, "use([masked])"],
  ['password: "correct-horse"', 'password: "[masked]"'],
  ["API_KEY=abcdef123 run", "API_KEY=[masked] run"],
  ["postgres://app:letmein@db/app", "postgres://app:[masked]@db/app"],
  ["Authorization: Bearer abc123def456ghi", "Authorization: Bearer [masked]"],
])("masks %s", (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
});

it.each(["const token = readToken();", "TOKEN=$GITHUB_TOKEN", "Basic authentication"])("leaves %s alone", (text) => {
  expect(maskSecrets(text)).toBe(text);
});

it("shortens without showing the start of a secret or half a character", () => {
  expect(shorten(`key ${TOKEN} and more`, 12)).toBe("key [masked…");
  expect(shorten("ab😀cd", 4)).toBe("ab…");
  expect(shorten("abcd", 4)).toBe("abcd");
});

it("makes control characters visible, and keeps every script", () => {
  expect(printable("Ávila/日本語\t\n\u001b[31m\u202e😀")).toBe("Ávila/日本語\\t\\n\\u{1b}[31m\\u{202e}😀");
  fc.assert(fc.property(fc.string({ unit: "binary" }), (text) => !/\p{Cc}/u.test(printable(text))));
});

it.each([
  ["chekc", "Did you mean `check`? "],
  ["max_exception_days", "Did you mean `maxExceptionDays`? "],
  ["mani", "Did you mean `manifest`? "],
  ["deploy", ""],
  ["", ""],
])("suggests for %j", (typed, hint) => {
  expect(didYouMean(typed, ["check", "manifest", "maxExceptionDays"])).toBe(hint);
});
