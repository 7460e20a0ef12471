import { parseYaml } from "@proofmark/core";
import { expect, it } from "vitest";

const parse = (text) => parseYaml(text, "rules.yml", "BROKEN");

it("finds the line of a key, or of its nearest ancestor", () => {
  const { value, lineOf } = parse("# top\nrules:\n  - id: A\n  - id: B\n    title: b\n");
  expect(value).toEqual({ rules: [{ id: "A" }, { id: "B", title: "b" }] });
  expect([["rules"], ["rules", 1, "title"], ["rules", 1, "missing"], ["other"]].map(lineOf)).toEqual([2, 5, 4, 1]);
});

it.each([
  ["a repeated key", "a: 1\na: 2\n", /rules\.yml:2/],
  ["a code fence", "```yaml\na: 1\n```\n", /rules\.yml:1: it holds a Markdown code fence/],
  ["a no-break space", "a: 1\nb:\u00a02\n", /rules\.yml:2: a no-break space/],
  ["a huge file", "#".repeat(2 ** 20 + 1), /larger than 1 MiB/],
  ["endless nesting", "[".repeat(20_000), /Cannot parse rules\.yml/],
])("refuses %s", (_, text, message) => {
  expect(() => parse(text)).toThrow(
    expect.objectContaining({ code: "BROKEN", message: expect.stringMatching(message) }),
  );
});

it("reads lines that end in a bare carriage return", () => {
  expect(parse("a: 1\rb: 2\r").value).toEqual({ a: 1, b: 2 });
});
