import { blankMarkdownCode } from "@proofmark/core";
import fc from "fast-check";
import { expect, it } from "vitest";

it("blanks fences, nested fences and spans", () => {
  const text = "a `b` c ``d ` e`` f\n````md\n```\ng\n```\n````\nh\n- ~~~\n  i\n  ~~~\n```j``` k";
  expect(blankMarkdownCode(text).match(/\w/g)).toEqual(["a", "c", "f", "h", "k"]);
});

it("keeps every line's length", () => {
  const lengths = (text) => text.split("\n").map((line) => line.length);
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom("`", "```", "~~~", "\n", " ", "a") }), (text) => {
      expect(lengths(blankMarkdownCode(text))).toEqual(lengths(text));
    }),
  );
});
