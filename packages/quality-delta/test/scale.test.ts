import { changeBetween } from "@proofmark/diff-census";
import { compareQuality } from "@proofmark/quality-delta";
import { describe, expect, it } from "vitest";
import { verdictOf } from "./judge";

const range = (size) => Array.from({ length: size }, (_, n) => n);
const lines = (size, line) => range(size).map(line).join("");
const WORKFLOW = ".github/workflows/ci.yml";

describe("among many tests", () => {
  it("tells namesakes apart by their bodies", async () => {
    const test = (n, more = "") => `it("works", () => { expect(parse(input, ${n})).toBe(${n}); ${more} });\n`;
    const after = lines(100, (n) => test(99 - n, "expect(log).toBe(empty);"));
    expect(await verdictOf({ "a.test.ts": lines(100, (n) => test(n)) }, { "a.test.ts": after })).toEqual([]);
  });

  it("finds a retitled test in its own file, though every file uses its words", async () => {
    const files = (title, more) =>
      Object.fromEntries(
        range(600).map((n) => [`f${n}.test.ts`, `it("${title}", () => { expect(run(input)).toBe(output); ${more} });`]),
      );
    const change = await changeBetween(files("works", ""), files("works well", "expect(input).toBe(output);"));
    const fates = (await compareQuality(change)).testFates();
    expect(fates.filter(({ outcome, path, oldPath }) => outcome === "renamed" && path === oldPath)).toHaveLength(600);
  });

  it("lists a folder a fixed number of times, however many tests import from it", async () => {
    const listings = async (size) => {
      const sources = (value) => range(size).map((n) => [`f${n}.ts`, `export const f${n} = () => ${value};`]);
      const tests = range(size).map((n) => [
        `f${n}.test.ts`,
        `import { f${n} } from "./f${n}";\nit("works", () => { expect(f${n}()).toBe(1); });`,
      ]);
      const change = await changeBetween(Object.fromEntries([...sources(1), ...tests]), Object.fromEntries(sources(2)));
      let count = 0;
      const list = (folder) => {
        count++;
        return change.trees.base.list(folder);
      };
      const trees = { ...change.trees, base: { ...change.trees.base, list } };
      expect((await compareQuality({ ...change, trees })).findings).toHaveLength(size);
      return count;
    };
    expect(await listings(50)).toBe(await listings(5));
  });

  it("knows a renamed rule among many suppressions", async () => {
    const file = (rule) => lines(150, (n) => `// eslint-disable-next-line ${rule}\nrun(a${n}, b${n});\n`);
    const added = "// eslint-disable-next-line no-eval\neval(code);\n";
    expect(await verdictOf({ "a.ts": file("old") }, { "a.ts": file("new") + added })).toEqual([
      "important lint-suppression",
    ]);
  });
});

describe("past a limit", () => {
  const doubling = lines(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`);
  const axis = `[${range(16)}]`;
  const job = (n) =>
    `  j${n}:\n    strategy: { matrix: { a: ${axis}, b: ${axis} } }\n    steps:\n${"    - run: jest\n".repeat(100)}`;

  it.each([
    ["aliases that double", WORKFLOW, `a0: &a0 [x]\n${doubling}jobs: *a40\n`, /alias/],
    ["an alias inside itself", ".swiftlint.yml", "custom_rules: &c\n  a: *c\n  b: *c\n", /aliases|nested/],
    ["deep JSON", "tsconfig.json", `{"exclude":${"[".repeat(1000)}${"]".repeat(1000)}}`, /nested too deeply/],
    ["a vast matrix", WORKFLOW, `on: push\njobs:\n${lines(30, job)}`, /50,000 steps/],
    ["unclosed substitutions", ".husky/pre-commit", `jest ${"$(".repeat(100_000)}`, /nested too deeply/],
    ["dense data", "a.test.ts", `x = [${"1,".repeat(310_000)}]`, /600,000 syntax nodes/],
    ["a long chain of calls", "ATest.kt", `class ATest { @Test fun t() { a${".b()".repeat(3000)} } }`, /nested/],
  ])("%s: the file is not measured", async (_, path, text, reason) => {
    expect(await verdictOf({ [path]: "" }, { [path]: text })).toEqual([expect.stringMatching(reason)]);
  });

  it("a glob that backtracks without end: the file is not measured", async () => {
    const files = { "tsconfig.json": "{}", [`src/${"a".repeat(60)}.ts`]: "" };
    expect(await verdictOf(files, { "tsconfig.json": '{ "exclude": ["src/(a+)+b"] }' })).toEqual([
      expect.stringMatching(/^not measured tsconfig.json.*too complex/),
    ]);
  });

  it("reads thousands of comment lines in a row, and goes on after more than it can", async () => {
    const file = (body) => `import XCTest\nclass T: XCTestCase {\nfunc testA() {\n${body}}\n}\n`;
    const before = file("XCTAssertEqual(f(), 1)\n");
    const edited = (count) => file(`f()\n${"// note\n".repeat(count)}`);
    expect(
      await verdictOf(
        { "ATests.swift": before, "BTests.swift": before },
        { "ATests.swift": edited(60_000), "BTests.swift": edited(4000) },
      ),
    ).toEqual(["blocking assertion-removed", expect.stringMatching(/ATests.swift.*nested too deeply/)]);
  });
});

describe.each([
  ["a byte-order mark", (text) => `\ufeff${text}`],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["big-endian UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ["trailing spaces", (text) => text.replaceAll("\n", " \t\n")],
])("saved with %s", (_, save) => {
  it.each([
    ["a.test.ts", '// eslint-disable-next-line a\nit("a", () => {\n  expect(f()).toBe(1);\n});\n', "it(", "it.skip("],
    ["test_a.py", "def test_a():\n    x = f()  # noqa: E1\n    assert x == 1\n", "assert x == 1", "pass"],
    ["a_test.go", 'package a\nimport "testing"\nfunc TestA(t *testing.T) {\n\tf(t)\n}\n', "f(t)", "t.Skip()"],
    ["tsconfig.json", '{\n"compilerOptions": { "strict": true }\n}\n', "true", "false"],
    ["package.json", '{\n"scripts": { "test": "jest" }\n}\n', "jest", "jest || true"],
    [WORKFLOW, "on: push\njobs:\n  t:\n    steps:\n      - run: |\n          pytest\n", "pytest", "pytest || true"],
    ["pyproject.toml", "[tool.mypy]\nstrict = true\n", "true", "false"],
    ["mypy.ini", "[mypy]\nstrict = True\n", "True", "False"],
    ["Makefile", "test:\n\tpytest\n", "pytest", "-pytest"],
  ])("%s is quiet, and a weakening in it still blocks", async (path, text, was, is) => {
    expect(await verdictOf({ [path]: text }, { [path]: save(text) })).toEqual([]);
    const weakened = await verdictOf({ [path]: text }, { [path]: save(text.replace(was, is)) });
    expect(weakened).toEqual([expect.stringMatching(/^blocking/)]);
  });
});
