// The changes that bench-scaling.mjs tries. Each gives both sides at a size, and how many findings of each kind are right.
const range = (size) => Array.from({ length: size }, (_, n) => n);
const lines = (size, line) => range(size).map(line).join("");

const source = (n, more = "") =>
  `export function f${n}(a: number) {\n  const floor = ${n};\n  const isHigh = a > floor;\n  return isHigh ? a : floor${more};\n}\n`;
const test = (n, { title = `gives ${n}`, call = "it", more = "" } = {}) =>
  `${call}("${title}", () => {\n  const got = f${n}(0);\n  expect(got).toBe(${n});\n${more}});\n`;
const MORE = "  expect(got).not.toBe(-1);\n";

/** Half sources, half their tests. */
function project(size, { root = "src", edited = false, stem = "f" } = {}) {
  return Object.fromEntries(
    range(size / 2).flatMap((n) => [
      [`${root}/m${n >> 5}/${stem}${n}.ts`, source(n, edited ? " + 0" : "")],
      [
        `${root}/m${n >> 5}/${stem}${n}.test.ts`,
        `import { f${n} } from "./${stem}${n}";\n${test(n, { title: "works", more: edited ? MORE : "" })}`,
      ],
    ]),
  );
}

const only = (files, pattern) => Object.fromEntries(Object.entries(files).filter(([name]) => pattern.test(name)));
const files = (name, change) => ({ name: `Files: ${name}`, size: 500, change });

/** One file, whose text `change` gives for both sides. */
const within = (name, path, change, size = 500) => ({
  name,
  size,
  change(size) {
    const [before, after, expected] = change(size);
    return { before: { [path]: before }, after: { [path]: after }, expected };
  },
});
const tests = (name, change) => within(`Tests: ${name}`, "a.test.ts", change);
const oneTest = (body) => `it("holds", () => {\n${body}});\n`;
const table = (rows) => `it.each([\n${rows}])("gives %d", (a, b) => {\n  expect(f(a)).toBe(b);\n});\n`;
const alike = (n, title, more = "") => `it("${title}", () => {\n  expect(parse(input, ${n})).toBe(true);\n${more}});\n`;
const scripts = (size, end) =>
  JSON.stringify({ scripts: Object.fromEntries(range(size).map((n) => [`test:${n}`, `jest p${n}${end}`])) }, null, 2);
const workflow = (size, end) =>
  `on: pull_request\njobs:\n${lines(size, (n) => `  j${n}:\n    runs-on: ubuntu-latest\n    steps:\n      - run: pytest p${n}${end}\n`)}`;
const rules = (size) => ({
  ".claude/skills/house/SKILL.md": "---\nname: house\ndescription: Rules\nstandards-registry: rules.yml\n---\n",
  ".claude/skills/house/rules.yml": `scope: { languages: [typescript] }\nrules:\n${lines(
    size,
    (n) => `  - { id: R-${n}, title: No old${n}, severity: important, enforcement: scan, pattern: '\\bold${n}\\(' }\n`,
  )}`,
});

export const SHAPES = [
  files("edited", (size) => ({ before: project(size), after: project(size, { edited: true }) })),
  files("moved", (size) => ({ before: project(size), after: project(size, { root: "lib" }) })),
  files("moved and edited", (size) => ({ before: project(size), after: project(size, { root: "lib", edited: true }) })),
  files("renamed and edited", (size) => ({ before: project(size), after: project(size, { stem: "g", edited: true }) })),
  files("deleted with their subjects", (size) => ({
    before: project(size),
    after: {},
    expected: { "suggestion test-removed": size / 2 },
  })),
  files("tests deleted, subjects edited", (size) => ({
    before: project(size),
    after: only(project(size, { edited: true }), /\d\.ts$/),
    expected: { "important test-removed": size / 2 },
  })),

  tests("edited", (size) => [lines(size, (n) => test(n)), lines(size, (n) => test(n, { more: MORE }))]),
  tests("renamed and edited", (size) => [
    lines(size, (n) => test(n)),
    lines(size, (n) => test(n, { title: `returns ${n}`, more: MORE })),
  ]),
  tests("reordered", (size) => [lines(size, (n) => test(n)), lines(size, (n) => test(size - 1 - n))]),
  tests("one name, alike bodies", (size) => [
    lines(size, (n) => alike(n, "works")),
    lines(size, (n) => alike(size - 1 - n, "works", MORE)),
  ]),
  {
    name: "Tests: moved to another file",
    size: 500,
    change: (size) => ({
      before: { "a.test.ts": lines(size + 1, (n) => test(n)), "b.test.ts": test(size + 1) },
      after: { "a.test.ts": test(size), "b.test.ts": test(size + 1) + lines(size, (n) => test(n)) },
    }),
  },
  tests("removed", (size) => [lines(size + 1, (n) => test(n)), test(size), { "blocking test-removed": size }]),
  tests("skipped", (size) => [
    lines(size, (n) => test(n)),
    lines(size, (n) => test(n, { call: "it.skip" })),
    { "blocking test-skipped": size },
  ]),
  tests("skipped under exceptions", (size) => [
    lines(size, (n) => test(n)),
    lines(size, (n) => `// proofmark-allow test-skipped until 2030-02-01: flaky\n${test(n, { call: "it.skip" })}`),
    { "excused test-skipped": size },
  ]),
  tests("emptied", (size) => [
    lines(size, (n) => test(n)),
    lines(size, (n) => test(n).replace(/ {2}expect.*\n/, "")),
    { "blocking assertion-removed": size },
  ]),

  within("Assertions in one test: weakened", "a.test.ts", (size) => [
    oneTest(lines(size, (n) => `  expect(f(${n})).toBe(${n});\n`)),
    oneTest(lines(size, (n) => `  expect(f(${n})).toBeDefined();\n`)),
    { "important assertion-weakened": 1 },
  ]),
  within("Assertions in one test: half removed", "a.test.ts", (size) => [
    oneTest(lines(size, (n) => `  expect(f(${n})).toBe(${n});\n`)),
    oneTest(lines(size / 2, (n) => `  expect(f(${n})).toBe(${n});\n`)),
    { "important assertion-removed": 1 },
  ]),
  within("Assertions in one test: made a table", "a.test.ts", (size) => [
    oneTest(lines(size, (n) => `  expect(f(${n})).toBe(${n});\n`)),
    table(lines(size, (n) => `  [${n}, ${n}],\n`)).replace("gives %d", "holds"),
  ]),
  within("Table rows: half removed", "a.test.ts", (size) => [
    table(lines(size, (n) => `  [${n}, ${n}],\n`)),
    table(lines(size / 2, (n) => `  [${n}, ${n}],\n`)),
    { "blocking test-removed": 1 },
  ]),
  within("Suppressions: replaced", "a.ts", (size) => [
    lines(size, (n) => `// eslint-disable-next-line no-console\nconsole.log(a${n}, b${n}, c${n});\n`),
    "\n".repeat(3 * size) + lines(size, (n) => `// eslint-disable-next-line no-eval\neval(x${n});\n`),
    { "important lint-suppression": size },
  ]),
  within(
    "package.json: scripts cannot fail",
    "package.json",
    (size) => [scripts(size, ""), scripts(size, " || true"), { "blocking config-weakened": size }],
    300,
  ),
  within(
    "Workflow: jobs cannot fail",
    ".github/workflows/ci.yml",
    (size) => [workflow(size, ""), workflow(size, " || true"), { "blocking config-weakened": size }],
    90,
  ),
  within(
    "Workflow: past the limit on size",
    ".github/workflows/ci.yml",
    (size) => [workflow(size, ""), workflow(size, " || true"), { "not measured": 1 }],
    1000,
  ),
  files("every package's tests leave its script", (size) => {
    const manifests = (test) =>
      Object.fromEntries(range(size).map((n) => [`p${n}/package.json`, JSON.stringify({ scripts: { test } })]));
    return { before: manifests("jest"), after: manifests("echo"), expected: { "blocking config-weakened": size } };
  }),
  {
    name: "Scan rules, on 200 edited files",
    size: 100,
    change: (size) => ({
      before: { ...rules(size), ...project(200) },
      after: { ...rules(size), ...project(200, { edited: true }), "src/new.ts": "old7();\n" },
      expected: { "important rule-violated": 1 },
    }),
  },
];
