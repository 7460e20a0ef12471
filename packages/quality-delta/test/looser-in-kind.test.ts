import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { matchesMore } from "../src/assertions/patterns";
import { editsOf, verdictOf } from "./judge";

const WEAKENED = "important assertion-weakened";
const CHANGED = "important expectation-changed";
const REMOVED = "important assertion-removed";

describe("regular expressions", () => {
  it.each([
    ["^[a-z]+$", "^[a-z0-9]+$", true],
    ["^\\d{9}$", "^\\d{8}(X|\\d)?$", true],
    ["(\\w+ ?){3,4}", "(\\w+ ?){2,4}", true],
    ["^total: 3$", "total: 3", true],
    ["\\Aok\\z", "\\A(ok|fine)\\z", true],
    ["<b>Hi</b>", "<b>.*</b>", true],
    ["^[a-z0-9]+$", "^[a-z]+$", false],
    ["^\\d+$", "^[0-9]+$", false],
    ["cat", "dog", false],
    ["(a)\\1", "a", false],
    ["(", "(.*", false],
    ["(a|b)*a(a|b){30}c", "(a|b)*a(a|b){30}", false],
  ])("/%s/ to /%s/: %s", (before, after, wider) => {
    expect(matchesMore(before, after)).toBe(wider);
  });

  it("never calls a pattern wider when it refuses a text that the old one took", () => {
    const piece = fc.tuple(fc.constantFrom("a", "b", ".", "[ab]", "(a|bb)"), fc.constantFrom("", "?", "*", "+", "{2}"));
    const pattern = fc
      .tuple(fc.constantFrom("", "^"), fc.array(piece, { minLength: 1, maxLength: 3 }), fc.constantFrom("", "$"))
      .map((parts) => parts.flat(2).join(""));
    const texts = [""];
    for (const text of texts) if (text.length < 5) texts.push(...[..."abc"].map((char) => text + char));
    let wider = 0;
    fc.assert(
      fc.property(pattern, pattern, (before, after) => {
        if (!matchesMore(before, after)) return;
        wider++;
        expect(texts.filter((text) => RegExp(before).test(text) && !RegExp(after).test(text))).toEqual([]);
      }),
      { numRuns: 300 },
    );
    expect(wider).toBeGreaterThan(20);
  });
});

describe("JavaScript", () => {
  editsOf("id.test.ts", (body) => `it("makes an id", () => {\n  const id = make();\n  ${body}\n});\n`, [
    ["a wider class", "expect(id).toMatch(/^[a-z]+$/)", "expect(id).toMatch(/^[a-z0-9]+$/)", WEAKENED],
    ["a narrower class", "expect(id).toMatch(/^[a-z0-9]+$/)", "expect(id).toMatch(/^[a-z]+$/)", CHANGED],
    ["a wider pattern for a helper", "assertBody(/<b>Hi<.b>/)", "assertBody(/<b>.*<.b>/)", WEAKENED],
    ["a suffix found anywhere", 'assert(id.endsWith("-x"))', 'assert(id.includes("-x"))', WEAKENED],
    ["a prefix still a prefix", 'assert(id.startsWith("x-"))', 'expect(id.startsWith("x-")).toBe(true)'],
    ["any arguments", "expect(id).toHaveBeenCalledWith(expect.any(Error))", "expect(id).toHaveBeenCalled()", WEAKENED],
    [
      "a part of renamed options",
      "expect(id).toEqual(all)",
      "expect(id).toEqual(expect.objectContaining(some))",
      WEAKENED,
    ],
    ["a value looked for in another", 'expect(id).toBe("name=x")', 'expect(send().body).toContain("name=x")', WEAKENED],
    [
      "a failure thrown by hand",
      "id.on(() => { assert.fail() })",
      'id.on(() => { throw new Error("must not be called") })',
    ],
    ["the same value in a wrapper", "expect(id).toBe(label)", "expect(id.value).toBe(label)"],
    ["a shorter key", 'expect(id).toHaveProperty("timestamp")', 'expect(id).toHaveProperty("time")', CHANGED],
    [
      "two texts merged into one",
      'expect(id).toContain("busy"); expect(id).toContain("pid 1")',
      'expect(id).toContain("busy, pid 1")',
    ],
    [
      "a check at an earlier moment",
      "expect(id).not.toBeNull(); drop(id); expect(id).toBeNull()",
      "drop(id); expect(id).toBeNull()",
      REMOVED,
    ],
  ]);

  editsOf("test/plain.js", (body) => `const assert = require("assert");\n${body}\n`, [
    ["a script loses an assertion", "assert.equal(a(), 1);\nassert.equal(b(), 2);", "assert.equal(a(), 1);", REMOVED],
    ["a script's assertion moves into a test", "assert.equal(a(), 1);", 'test("a", () => { assert.equal(a(), 1); });'],
  ]);

  it("does not block an expected error that became a bare call along with the code", async () => {
    const test = (body) => ({ "parse.test.ts": `import { parse } from "./parse";\nit("parses", () => { ${body} });` });
    const before = {
      ...test('expect(() => parse("")).toThrow();'),
      "parse.ts": "export function parse() { throw 1; }",
    };
    const bare = test('parse("");');
    expect(await verdictOf(before, { ...bare, "parse.ts": "export function parse() {}" })).toEqual([REMOVED]);
    expect(await verdictOf(before, bare)).toEqual(["blocking assertion-removed"]);
  });
});

describe("skips whose condition moved", () => {
  const skipIf = (condition) => `@pytest.mark.skipif(${condition}, reason="r")\ndef test_a():\n    assert a() == 1\n`;
  editsOf("test_a.py", (condition) => `import pytest\n${skipIf(condition)}`, [
    ["more old versions", "sys.version_info < (3, 9)", "sys.version_info < (3, 10)", "important test-skipped"],
    ["fewer old versions", "sys.version_info < (3, 10)", "sys.version_info < (3, 9)"],
    ["more new versions", "sys.version_info >= (3, 13)", "sys.version_info >= (3, 12)", "important test-skipped"],
    ["a family of platforms", 'sys.platform == "win32"', 'sys.platform.startswith("win")', "important test-skipped"],
    ["another spelling", 'sys.platform == "win32"', 'os.name == "nt"'],
  ]);
});

describe("Rust", () => {
  const macro = "macro_rules! case {\n  ($name:ident, $q:expr, $f:expr) => { #[test] fn $name() { $f($q); } };\n}\n";
  editsOf("tests/cli.rs", (body) => `${macro}${body}\n`, [
    [
      "a test that the file's own macro declares",
      'case!(finds, "x", |out| { assert_eq!(out, one); });',
      'case!(finds, "x", |out| { assert!(out == one || out == two); });',
      WEAKENED,
    ],
    [
      "ignored on some compilers",
      "#[test]\nfn ui() { assert!(ok()); }",
      "#[rustversion::attr(not(nightly), ignore)]\n#[test]\nfn ui() { assert!(ok()); }",
      "important test-skipped",
    ],
  ]);
});

describe("PHP", () => {
  editsOf("tests/CartTest.php", (body) => `<?php\nclass CartTest extends TestCase {\n${body}\n}\n`, [
    [
      "a predicate given to the library",
      "function testA() { $this->assertEquals(1, preg_match($p, $s)); }",
      "function testA() { $this->assertRegExp($p, $s); }",
    ],
    ["a provider renamed", "function testRows() { return [[1], [2]]; }", "function rows() { return [[1], [2]]; }"],
  ]);
});

describe("a test whose cases move into data beside a new test", () => {
  const old = 'it("rejects", () => { assertError("--png", "bad format"); assertError("--loki", "bad name"); });';
  const cases = (second) => `const CASES = build(["--png", "bad format"], ${second});
    it("explains", () => { expect(explainAll(CASES)).toEqual([]); });`;
  editsOf("errors.test.ts", (body) => body, [
    ["all of them", old, cases('["--loki", "bad name"]'), "important test-removed"],
    ["only some", old, cases("[]"), "blocking test-removed"],
  ]);
});
