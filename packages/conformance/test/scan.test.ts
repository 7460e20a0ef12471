import { scanRules } from "@proofmark/conformance";
import { parseRegistry, selectRules } from "@proofmark/registry-discovery";
import { expect, it } from "vitest";

const registry = await parseRegistry(
  `scope: { paths: [src] }
rules:
  - { id: LOG-1, title: No console output, severity: blocking, pattern: 'console\\.log\\(' }
  - { id: SLOW-1, pattern: '^(a+)+$' }
  - { id: SPACE-1, pattern: '\\s$' }
  - { id: PROSE-1, enforcement: scan, mechanism: console }
  - { id: LINT-1, enforcement: lint, pattern: console }`,
  { path: "src/rules.yml" },
);

function scan(path, texts, comments = []) {
  const { selected } = selectRules([registry], [{ path, language: "typescript", role: "source" }]);
  return scanRules(selected, [{ path, comments, lines: texts.map((text, at) => ({ line: at + 1, text })) }]);
}

it("reports a match with the rule's severity", async () => {
  expect(await scan("src/a.ts", [`${"a".repeat(5000)}!`, "  console.log(1);"])).toEqual([
    {
      id: expect.any(String),
      kind: "rule-violated",
      severity: "blocking",
      ruleId: "LOG-1",
      path: "src/a.ts",
      line: 2,
      message: "this line breaks LOG-1: No console output",
      help: "change the code to follow the rule (src/rules.yml:3)",
      excerpt: "  console.log(1);",
    },
  ]);
});

it("skips comments, but not the code beside them", async () => {
  const lines = ["run(); // console.log(1)", "/* a", " console.log(2)", "*/ console.log(3)"];
  const comments = [
    { text: "// console.log(1)", line: 1, endLine: 1, column: 7 },
    { text: "/* a\n console.log(2)\n*/", line: 2, endLine: 4, column: 0 },
  ];
  expect((await scan("src/a.ts", lines, comments)).map(({ ruleId, line }) => [ruleId, line])).toEqual([["LOG-1", 4]]);
});

it.each(["lib/a.ts", "src/rules.yml"])("leaves %s alone", async (path) => {
  expect(await scan(path, ["console.log(1)"])).toEqual([]);
});
