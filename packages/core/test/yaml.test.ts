import { parseYaml } from "@proofmark/core";
import { expect, it } from "vitest";

const parse = (text) => parseYaml(text, "rules.yml", "BROKEN");
const bomb = (seed) =>
  `a0: &a0 ${seed}\n${Array.from({ length: 40 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]\n`).join("")}`;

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
  ["endless nesting", "[".repeat(20_000), /rules\.yml:1: it is nested too deeply/],
  ["one level too many", `${"- ".repeat(101)}a`, /over 100 levels/],
  ["a list that holds itself", "a: &a [*a]", /over 100 levels/],
  ["an alias too many", `a: &a 1\nb: [${"*a,".repeat(1001)}]`, /rules\.yml:2: it has over 1000 aliases/],
  ["a bomb of empty lists", bomb("[]"), /its aliases expand to too much/],
  ["a bomb of words", bomb("lol"), /its aliases expand to too much/],
  ["a long text, often named", `a: &a ${"x".repeat(9000)}\nb: [${"*a,".repeat(500)}]`, /expand to too much/],
  ["a glob without quotes", "a: 1\nb:\n  - **/*.md\n", /rules\.yml:3: \*\*\/\*\.md reads as an alias/],
  ["a second document", "a: 1\n---\nb: 2\n", /rules\.yml:2: a second document/],
])("refuses %s", (_, text, message) => {
  expect(() => parse(text)).toThrow(
    expect.objectContaining({ code: "BROKEN", message: expect.stringMatching(message) }),
  );
});

it("reads lines that end in a bare carriage return", () => {
  expect(parse("a: 1\rb: 2\r").value).toEqual({ a: 1, b: 2 });
});

it("reads what stands just within the limits, and a closing `---`", () => {
  expect(parse(`${"- ".repeat(100)}a`).value.flat(100)).toEqual(["a"]);
  expect(parse(`a: &a 1\nb: [${"*a,".repeat(1000)}]`).value.b).toHaveLength(1000);
  expect(parse("---\na: &a { x: 1 }\nb: { <<: *a }\n---\n# end\n").value.b).toEqual({ x: 1 });
});
