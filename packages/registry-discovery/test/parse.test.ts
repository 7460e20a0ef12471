import { ProofmarkError } from "@proofmark/core";
import { parseRegistry, registryFileSchema } from "@proofmark/registry-discovery";
import fc from "fast-check";
import { expect, it } from "vitest";

const parse = (text) => parseRegistry(text, { path: "r.yml" });
const withRule = (rule) => `scope: { languages: [go], paths: ["src/**"] }\nrules:\n  - { id: A-1, ${rule} }`;

it("reads aliases, other letter case and a map of rules, and ignores unknown keys", async () => {
  const registry = await parse(`version: 3
Scope: { language: [TypeScript, objc, "c#"], exclude_paths: gen, not-covered: { SQL: none yet } }
exceptionMarker: "// waive <id>"
toolchain: eslint
rules:
  A-1: { name: One, severity: CRITICAL, enforcement: Judgment, mechanism: "grep (", owner: web }
  A-2: { pattern: 'log\\(' }
  3: Three
`);
  expect(registry).toEqual({
    skill: "",
    declaredIn: "",
    path: "r.yml",
    sha256: expect.stringMatching(/^[0-9a-f]{64}$/),
    mode: "enforced",
    scope: {
      languages: ["typescript", "objective-c", "csharp"],
      excludePaths: ["gen"],
      notCovered: { sql: "none yet" },
    },
    exceptionMarker: "// waive <id>",
    exceptionMarkerLine: 3,
    toolchain: { name: "eslint" },
    rules: [
      { id: "3", title: "Three", severity: "important", enforcement: "judgement", line: 8 },
      { id: "A-1", title: "One", severity: "blocking", enforcement: "judgement", mechanism: "grep (", line: 6 },
      { id: "A-2", title: "A-2", severity: "important", enforcement: "scan", pattern: "log\\(", line: 7 },
    ],
    warnings: [],
  });
});

it.each([
  ["", "r.yml:1: the registry is empty."],
  ["- a", "r.yml:1: a registry must be a map."],
  ["rules:\n  - a: [", "Cannot parse r.yml:2"],
  ["scope: swift", "r.yml:1: `scope` must be a map."],
  ["rules: many", "r.yml:1: `rules` must be a list, or a map keyed by ID."],
  ["rules:\n  - title: x", "r.yml:2: this rule has no `id`."],
  ["rules:\n  - id: A\n  - id: a", "r.yml:3: duplicate rule ID a, which is also at r.yml:2."],
  [withRule("severity: blokcing"), 'r.yml:3: "blokcing" is not a known severity.'],
  [withRule("pattern: 'a(?=b)'"), "r.yml:3: the pattern of A-1 is not valid RE2"],
  [withRule("pattern: [a-z]"), "r.yml:3: `pattern` must be text."],
  [
    withRule("scope: { paths: ['*a*a*a*a*a*a*'] }"),
    'r.yml:3: the glob "*a*a*a*a*a*a*" is empty or too complex: it has over 5',
  ],
])("refuses %j", async (text, message) => {
  await expect(parse(text)).rejects.toThrow(message);
});

it.each([
  [
    "rules: [{ id: A }]",
    ["the registry's scope names no languages or paths, so it is reference-only and no rule applies"],
  ],
  ["scope: { languages: [go] }\nrule: [{ id: A }]", ["the registry has no rules", "the key `rule` is ignored"]],
  [withRule("severty: blocking"), ["the key `severty` is ignored"]],
  [withRule("enforcement: scan"), ["A-1 is a scan rule with no `pattern`, so nothing runs it"]],
  [withRule("enforcement: lint, pattern: x"), ["the pattern of A-1 never runs"]],
  [withRule("pattern: 'x|'"), ["the pattern of A-1 matches every line"]],
  [withRule("pattern: /x/i"), ["the slashes around the pattern of A-1 are matched as text"]],
  [withRule('pattern: "\\bx"'), ["the pattern of A-1 holds a backspace or a line break, which no line has"]],
  [withRule("scope: { notCovered: [pyhton] }"), ['no file has the language "pyhton"']],
  [withRule("scope: { excludePaths: ['*.go'] }"), ['"*.go" matches only at the top of the repository']],
  [
    withRule("scope: { languages: [go, rust], paths: [lib/**] }"),
    ["a rule's scope cannot widen the registry's, which leaves out rust, lib/**"],
  ],
  [withRule("scope: { paths: [src/api/**, '**/*_test.go'] }, rationale: x, examples: y, tags: z"), []],
])("advises on %j", async (text, messages) => {
  expect((await parse(text)).warnings.map(({ message }) => message)).toEqual(messages);
});

it("loads or refuses any JSON, and loads rules that its schema accepts", async () => {
  const scope = fc.oneof(fc.jsonValue(), fc.record({ languages: fc.jsonValue(), paths: fc.jsonValue() }));
  const rule = fc.record({ id: fc.jsonValue(), scope, pattern: fc.string() }, { requiredKeys: [] });
  const file = fc.record({ scope, toolchain: fc.jsonValue(), rules: fc.array(rule) }, { requiredKeys: [] });
  await fc.assert(
    fc.asyncProperty(file, async (value) => {
      const outcome = await parse(JSON.stringify(value)).catch((error) => error);
      expect(outcome instanceof ProofmarkError || Array.isArray(outcome.rules)).toBe(true);
    }),
  );
  const usual = registryFileSchema.parse({ scope: { languages: "go" }, rules: [{ id: "A-1", owner: "web" }] });
  expect((await parse(JSON.stringify(usual))).rules).toHaveLength(1);
});

it("reads a toolchain's command and a rule's source", async () => {
  const text =
    "scope: { paths: [src] }\ntoolchain: { name: semgrep, command: [semgrep, --sarif] }\nrules: [{ id: A, source: 'CLAUDE.md:3' }]";
  expect(await parseRegistry(text, { path: "r.yml" })).toMatchObject({
    toolchain: { name: "semgrep", command: ["semgrep", "--sarif"] },
    rules: [{ source: "CLAUDE.md:3" }],
  });
});
