import { jsonInAnswer } from "@proofmark/core";
import fc from "fast-check";
import { expect, it } from "vitest";

it.each([
  ["alone", '{"a": 1}'],
  ["in a fence", 'Here:\n```json\n{"a": 1}\n```\nDone.'],
  ["after a draft and a stray brace", 'if (x) { "no" {"a": 0}} then {"b": 2} {"a": 1}'],
])("finds the answer %s", (_, text) => {
  expect(jsonInAnswer(text, "a")).toEqual({ value: { a: 1 } });
});

it.each([
  [" ", "it is empty"],
  ['{"a": [{"b": 1}, {"b"', "its JSON is cut off"],
  ["I cannot help with that.", 'it holds no valid JSON object with "a"'],
  ['{"a": 1,}', 'it holds no valid JSON object with "a"'],
])("names the fault in %j", (text, fault) => {
  expect(jsonInAnswer(text, "a")).toEqual({ fault });
});

it("is not misled by braces, quotes or fences inside strings", () => {
  const tricky = fc.string({ unit: fc.constantFrom("{", "}", '"', "\\", "```", "\n", "a") });
  fc.assert(
    fc.property(tricky, (a) => {
      expect(jsonInAnswer(`\`\`\`json\n${JSON.stringify({ a })}\n\`\`\``, "a")).toEqual({ value: { a } });
    }),
  );
});
