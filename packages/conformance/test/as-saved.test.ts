import { parseReview, scanRules, validateReview } from "@proofmark/conformance";
import fc from "fast-check";
import { expect, it } from "vitest";

const manifestSha256 = "a".repeat(64);
const answer = (more = {}) => ({
  ruleId: "AÑO-1",
  verdict: "pass",
  evidence: [{ path: "diseño.ts", line: 1, quote: "café();", ...more }],
});
const textOf = (verdict = answer()) => JSON.stringify({ manifestSha256, verdicts: [verdict] }, null, 2);
const validate = (text, path = "diseño.ts") =>
  validateReview(parseReview(text).review, {
    manifestSha256,
    rules: [{ id: "AÑO-1", paths: [path] }],
    read: async (name) => (name === path ? "café();\n" : undefined),
  });

it.each([
  ["decomposed accents", textOf().normalize("NFD"), "diseño.ts"],
  ["a file whose name has them", textOf(), "diseño.ts".normalize("NFD")],
  ["keys in capitals", textOf().replace(/"\w+":/g, (key) => key.toUpperCase()), "diseño.ts"],
])("reads a review with %s", async (_, text, path) => {
  expect(await validate(text, path)).toMatchObject({ problems: [], answers: [{ citations: [{ path, line: 1 }] }] });
});

it.each([
  [{ path: "Diseño.ts" }, "diseño.ts is, and letter case counts"],
  [{ quote: "a\n".repeat(300) }, "longer than 200 lines"],
])("says what is wrong with evidence: %#", async (evidence, cause) => {
  expect((await validate(textOf(answer(evidence)))).problems[0].message).toContain(cause);
});

it.each([
  [textOf().replace(/\]\n\}$/, "],\n}"), "a comma before a closing bracket"],
  [textOf().replace('"pass"', "“pass”"), "curly quotes"],
  [textOf().replace('"line": 1', '"line": NaN'), "a value such as NaN"],
  [textOf().replace('"pass",', '"pass", // fine'), "a comment"],
  [`{"verdicts": [${"{},".repeat(100_000)}{}]}`, "more than 200000 commas and brackets"],
  [" ".repeat(2 ** 22 + 1), "larger than 4 MiB"],
])("names why a text is no review: %#", (text, cause) => {
  expect(parseReview(text).fault).toContain(cause);
});

it("gives a review or a fault, wherever a review is damaged", () => {
  const text = textOf();
  fc.assert(
    fc.property(fc.nat(text.length), fc.nat(20), fc.oneof(fc.string(), fc.json()), (at, cut, put) => {
      const { review, fault } = parseReview(text.slice(0, at) + put + text.slice(at + cut));
      expect(review?.verdicts ?? fault).toBeTruthy();
    }),
  );
});

it("matches a pattern on code with decomposed accents", async () => {
  const rule = { id: "A", title: "A", severity: "blocking", enforcement: "scan", pattern: "señal" };
  const file = { path: "a.ts", lines: [{ line: 3, text: "señal()".normalize("NFD") }], comments: [] };
  expect(await scanRules([{ rule, registry: { path: "r.yml" }, paths: ["a.ts"] }], [file])).toMatchObject([
    { line: 3 },
  ]);
});
