import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compareRuns } from "../src/delta/compare";
import { maskFor } from "../src/delta/describe";
import { behavioursIn } from "../src/delta/pair";

const paths = { root: "/tmp/scratch/run/shop", temporary: ["/tmp"] };
const mask = maskFor({ DEPLOY_TOKEN: "correct horse battery" });

const passed = (name, more = {}) => ({ name, status: "passed", unloaded: false, failures: [], output: "", ...more });
const failed = (name, message, body = "") => passed(name, { status: "failed", failures: [{ message, body }] });
const run = (tests, { exitCode = 0, suites = [] } = {}) => ({
  outcome: { exitCode },
  tests: behavioursIn({ tests, suites }, paths),
});
const rowsOf = (a, b, again = {}) => compareRuns({ a, b }, again, mask).differences;
const rows = (a, b) => rowsOf(run(a), run(b)).map((row) => `${row.test} | ${row.a} | ${row.b}`);

describe("two failures", () => {
  const between = (a, b) => rows([failed("t", "", a)], [failed("t", "", b)]);

  it.each([
    [
      "V8",
      "no\n    at f (file:///tmp/scratch/run/shop/a.js:1:2) {",
      "no\n    at g (b.js:9:9)\n    at Array.map (<anonymous>)",
    ],
    ["Vitest", "no\n ❯ f a.ts:1:2", "no\n ❯ g b.ts:3:4\n ❯ a.ts:8:1"],
    ["Jest", "no\n  > 3 | throw a;\n      |       ^", "no\n    8 | if (b)\n  > 9 |   throw b;"],
    ["the JVM", "no\n\tat a.B.c(B.java:3)\n\t... 4 more", "no\n\tat a.B.d(Native Method)\n\t... 9 more"],
    [".NET", "no\n   at A.B() in C:\\a.cs:line 3", "no\n   at A.C(Int32 n)"],
    [
      "unittest",
      '  File "a.py", line 1, in f\n    g()\nKeyError',
      '  File "b.py", line 7, in h\n    i[0]\n    ~^^^\nKeyError',
    ],
    ["pytest", ">   a()\nE   KeyError\n\na.py:1: KeyError", "def b():\n>   c\nE   KeyError\n\nb.py:5: KeyError"],
    ["Go", "no (0.01s)\ngoroutine 6 [running]:\na.F(0x1)\n\t/a.go:3 +0x1d", "no (1.20s)\na.G()\n\t/b.go:9 +0x2"],
    ["Ruby", "no\n./a.rb:3:in `f'", "no\n./b.rb:4:in `g'"],
    ["a duration", "took 12ms", "took 1.5 s"],
    ["a temporary folder", "no /tmp/x1Ab/out.txt", "no /tmp/Zq93/out.txt"],
    ["an address", "<Cart object at 0x7fe04b8255e0>", "<Cart object at 0x7f11aa0000f0>"],
    ["a log's clock", "2026-01-02T10:00:01.5Z no", "2026-01-02T10:00:09.1Z no"],
    ["line ends", "no\r\nway", "no\nway"],
  ])("are the same apart from %s", (_, a, b) => {
    expect(between(a, b)).toEqual([]);
  });

  it.each([
    ["got 3", "got 4"],
    ["got '5s'", "got '6s'"],
    ["got example.com:80", "got example.com:81"],
    ["at 10:30", "at 10:45"],
    ["due 2026-01-02T10:00:00Z", "due 2026-01-03T10:00:00Z"],
    ["got 0xdeadbeef", "got 0xdeadbee0"],
    ["no src/a.json", "no src/b.json"],
  ])("differ as %s and %s", (a, b) => {
    expect(between(a, b)).toEqual([`t | failed: ${a} | failed: ${b}`]);
  });

  it("show what differs, however far in it is", () => {
    expect(between("no\nsame\n+ 3", "no\nsame\n+ 4")).toEqual(["t | failed: + 3 | failed: + 4"]);
    expect(between(`${"x ".repeat(500)}3`, `${"x ".repeat(500)}4`)[0]).toMatch(
      /^t \| failed: …[x ]+3 \| failed: …[x ]+4$/,
    );
  });

  it("differ by a secret, and do not show it", () => {
    const [a, b] = ["a", "b"].map((letter) => `ghp_${letter.repeat(30)} correct horse battery`);
    expect(between(a, b)).toEqual(["t | failed: [masked] [masked] | failed: [masked] [masked]"]);
  });
});

it.each([
  ["{}", "[]"],
  ["1 | Ada", "1 | Bo"],
  ["  item", "item"],
])("tells the output %j from %j", (a, b) => {
  expect(rows([passed("t", { output: a })], [passed("t", { output: b })])).toEqual([
    `t | passed, and printed: ${a} | passed, and printed: ${b}`,
  ]);
});

it("compares a suite's own output, and does not count it as a test", () => {
  const printing = (output) => run([passed("t")], { suites: [{ name: "Cart", output }] });
  expect(rowsOf(printing("1"), printing("2"))).toMatchObject([{ test: "Cart (the suite's output)", b: "printed: 2" }]);
  expect(compareRuns({ a: printing("1"), b: printing("1") }, {}, mask).same).toHaveLength(1);
});

it("sees a command that fails on one side with nothing in its report", () => {
  expect(rowsOf(run([passed("t")]), run([passed("t")], { exitCode: 1 }))).toEqual([
    { test: "(the command)", a: "exited with 0", b: "exited with 1", aspect: "command" },
  ]);
});

describe("tests of one name", () => {
  const [good, bad] = [passed("t"), failed("t", "no")];

  it("go by their order, so that a swap is seen", () => {
    expect(rows([good, bad], [bad, good])).toEqual([
      "t (1 of 2) | passed | failed: no",
      "t (2 of 2) | failed: no | passed",
    ]);
  });

  it("give one row when one is missing", () => {
    expect(rows([good, bad, good], [good, good])).toEqual(["t (2 of 3) | failed: no | not reported"]);
  });

  it("go by their file, in whatever order files ran", () => {
    const [x, y] = [{ file: "x.js" }, { file: "y.js" }];
    const a = [passed("t", x), passed("t", y)];
    expect(rows(a, [{ ...bad, ...y }, a[0]])).toEqual(["y.js > t | passed | failed: no"]);
  });
});

it.each([
  ["passes the second time", [failed("t", "1")], [passed("t")], true],
  ["fails again in other words", [failed("t", "1")], [failed("t", "2")], undefined],
  ["turns up the second time", [], [passed("t")], true],
  ["stays away", [], [], undefined],
])("a test that %s: flaky is right", (_, first, second, flaky) => {
  const withOther = (tests) => run([passed("other"), ...tests]);
  const a = withOther([passed("t")]);
  expect(rowsOf(a, withOther(first), { a, b: withOther(second) }).map((row) => row.flaky)).toEqual([flaky]);
});

it("agrees exactly when each name has the same outcomes in the same order, and loses no test", () => {
  const tests = fc.array(fc.tuple(fc.constantFrom("x", "y"), fc.boolean()), { maxLength: 4 });
  const runOf = (list) => run(list.map(([name, ok]) => (ok ? passed(name) : failed(name, "no"))));
  const byName = (list) => ["x", "y"].map((name) => list.filter(([own]) => own === name));
  fc.assert(
    fc.property(tests, tests, (a, b) => {
      const { differences, same } = compareRuns({ a: runOf(a), b: runOf(b) }, {}, mask);
      expect(differences.length === 0).toBe(String(byName(a)) === String(byName(b)));
      expect(same.length + differences.filter((row) => row.a !== "not reported").length).toBe(a.length);
      expect(compareRuns({ a: runOf(a), b: runOf(a) }, {}, mask).same).toHaveLength(a.length);
    }),
  );
});
