import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { judge, verdictOf } from "./judge";

const TOTAL = "export function total(prices) {\n  return prices.reduce((a, b) => a + b, 0);\n}\n";
const LABEL = "export function label(name) {\n  return name.trim();\n}\n";
const IMPORTS = `import { expect, it } from "vitest";\nimport { label, total } from "../src/cart";\n`;
const ADDS = `it("adds", () => {\n  expect(total([1, 2])).toBe(3);\n});\n`;
const TRIMS = `it("trims", () => {\n  expect(label(" a ")).toBe("a");\n});\n`;
const TEST = "test/cart.test.ts";
const PROJECT = {
  "src/cart.ts": TOTAL + LABEL,
  "src/mail.ts": "export const send = (to) => post(to);\n",
  [TEST]: IMPORTS + ADDS + TRIMS,
};
const WITHOUT_ADDS = { [TEST]: IMPORTS + TRIMS };

describe("a deleted test, by what happened to its subject", () => {
  it.each([
    ["deleted too", { "src/cart.ts": LABEL }, "suggestion"],
    ["rewritten", { "src/cart.ts": TOTAL.replace("a + b", "a * b") + LABEL }, "important"],
    ["only commented", { "src/cart.ts": `// Sums.\n${TOTAL}${LABEL}` }, "blocking"],
    ["beside an edit to another function", { "src/cart.ts": TOTAL + LABEL.replace("trim", "trimEnd") }, "blocking"],
    [
      "beside an edit to a file that it does not reach",
      { "src/mail.ts": "export const send = () => 0;\n" },
      "blocking",
    ],
    ["beside a new file", { "src/tax.ts": "export const tax = 1;\n" }, "blocking"],
    ["beside an edit to the docs", { "README.md": "# Cart\n" }, "blocking"],
    ["beside a note and an editor's settings", { "notes.txt": "x\n", ".editorconfig": "root = true\n" }, "blocking"],
    ["beside a backup", { "src/cart.ts.bak": "old\n" }, "blocking"],
    ["beside new data", { "src/rates.txt": "20\n" }, "important"],
    ["beside a new dependency", { "requirements.txt": "left-pad\n" }, "important"],
  ])("%s", async (_title, edits, severity) => {
    expect(await verdictOf(PROJECT, { ...WITHOUT_ADDS, ...edits })).toEqual([`${severity} test-removed`]);
  });

  it("does not block when the subject depends on the edited file", async () => {
    const files = { ...PROJECT, "src/cart.ts": `import { send } from "./mail.js";\n${TOTAL}${LABEL}` };
    const edits = { ...WITHOUT_ADDS, "src/mail.ts": "export const send = () => 0;\n" };
    expect(await verdictOf(files, edits)).toEqual(["important test-removed"]);
  });

  it.each(['"', "'"])("blocks unless its strings live on in a new test's data, written with %s", async (quote) => {
    const names = '["alpha", "bravo", "charlie", "delta"]'.replaceAll('"', quote);
    const lost = `it("joins", () => {\n  expect(total(${names})).toBeDefined();\n});\n`;
    const files = { ...PROJECT, [TEST]: IMPORTS + lost + TRIMS };
    const gaining = (data) => ({
      [TEST]: `${IMPORTS}${TRIMS}it("sweeps", () => {\n  sweep(CASES).verify();\n});\n${data}`,
    });
    expect(await verdictOf(files, gaining(""))).toContain("blocking test-removed");
    expect(await verdictOf(files, gaining(`const CASES = ${names};\n`))).not.toContain("blocking test-removed");
  });

  it("points into the base, and names the test", async () => {
    const { findings } = await judge(PROJECT, WITHOUT_ADDS);
    expect(findings).toEqual([
      {
        id: expect.stringMatching(/^[0-9a-f]{8}$/),
        kind: "test-removed",
        severity: "blocking",
        path: TEST,
        line: 3,
        side: "base",
        excerpt: `it("adds", () => {`,
        message: `test "adds" was removed, and the code under test is unchanged`,
        help: expect.stringContaining("restore it"),
      },
    ]);
  });
});

describe("tests that change files", () => {
  it.each([
    ["a renamed file", { [TEST]: null, "test/sums.spec.ts": PROJECT[TEST] }, []],
    ["a split file", { ...WITHOUT_ADDS, "test/total.test.ts": IMPORTS + ADDS }, []],
    ["moved and retitled", { ...WITHOUT_ADDS, "test/total.test.ts": IMPORTS + ADDS.replace("adds", "sums") }, []],
    [
      "moved and skipped",
      { ...WITHOUT_ADDS, "test/total.test.ts": IMPORTS + ADDS.replace("it(", "it.skip(") },
      ["blocking test-skipped"],
    ],
    [
      "moved and loosened",
      { ...WITHOUT_ADDS, "test/total.test.ts": IMPORTS + ADDS.replace("toBe(3)", "toBeDefined()") },
      ["important assertion-weakened"],
    ],
    [
      "renamed so that no runner finds it",
      { [TEST]: null, "test/cart.old.ts": PROJECT[TEST] },
      ["blocking test-removed"],
    ],
    [
      "moved into a shared function",
      { [TEST]: `${IMPORTS}shared();\n${TRIMS}`, "test/shared.ts": `${IMPORTS}export function shared() {\n${ADDS}}\n` },
      [],
    ],
    ["renamed to a backup", { [TEST]: null, [`${TEST}.bak`]: PROJECT[TEST] }, ["blocking test-removed"]],
    ["a deleted file", { [TEST]: null }, ["blocking test-removed"]],
    ["a file deleted with its module", { [TEST]: null, "src/cart.ts": null }, ["suggestion test-removed"]],
  ])("%s", async (_title, edits, expected) => {
    expect(await verdictOf(PROJECT, edits)).toEqual(expected);
  });

  it("keeps an old skip as standing debt when its folder moves", async () => {
    const skipped = IMPORTS + ADDS.replace("it(", "it.skip(") + TRIMS;
    const { findings, standing } = await judge(
      { [TEST]: skipped },
      { [TEST]: null, "spec/cart.test.ts": `\n${skipped}` },
    );
    expect(findings).toEqual([]);
    expect(standing).toMatchObject([
      { finding: { kind: "test-skipped", path: "spec/cart.test.ts", line: 4 }, base: { path: TEST, line: 3 } },
    ]);
  });
});

describe("an expectation that changes", () => {
  const bent = { [TEST]: PROJECT[TEST].replace("toBe(3)", "toBe(4)") };

  it("is only a suggestion beside a change of source", async () => {
    const edits = { ...bent, "src/cart.ts": TOTAL.replace(", 0", ", 1") + LABEL };
    expect(await verdictOf(PROJECT, edits)).toEqual(["suggestion expectation-changed"]);
  });

  it("is seen in a table", async () => {
    const table = (sum) =>
      `${IMPORTS}it.each([[[1, 2], ${sum}], [[], 0]])("adds", (prices, sum) => { expect(total(prices)).toBe(sum); });`;
    expect(await verdictOf({ ...PROJECT, [TEST]: table(3) }, { [TEST]: table(4) })).toEqual([
      "important expectation-changed",
    ]);
  });

  const SNAPSHOT = "test/__snapshots__/cart.test.ts.snap";
  it.each([
    ["rewritten alone", { [SNAPSHOT]: "exports[`adds 1`] = `4`;\n" }, ["important expectation-changed"]],
    [
      "rewritten with the source",
      { [SNAPSHOT]: "exports[`adds 1`] = `4`;\n", "src/cart.ts": LABEL + TOTAL.replace("0", "1") },
      [],
    ],
    ["only extended", { [SNAPSHOT]: "exports[`adds 1`] = `3`;\nexports[`b 1`] = `1`;\n" }, []],
    ["only re-indented", { [SNAPSHOT]: "  exports[`adds 1`] = `3`;\n" }, []],
  ])("in a snapshot that is %s", async (_title, edits, expected) => {
    expect(await verdictOf({ ...PROJECT, [SNAPSHOT]: "exports[`adds 1`] = `3`;\n" }, edits)).toEqual(expected);
  });

  it("is not explained by a comment", async () => {
    const edits = { ...bent, "src/cart.ts": `// Sums.\n${TOTAL}${LABEL}` };
    expect(await verdictOf(PROJECT, edits)).toEqual(["important expectation-changed"]);
  });
});

describe("what cannot be measured", () => {
  it("lists lines that do not parse, and judges the rest", async () => {
    const broken = `${IMPORTS}${ADDS.replace("it(", "it.skip(")}${TRIMS}const = ;\n`;
    expect(await verdictOf(PROJECT, { [TEST]: broken })).toEqual([
      "blocking test-skipped",
      `not measured ${TEST}: line 9 could not be parsed (syntax error); anything else in it was judged`,
    ]);
  });

  it("lists a language with no signals", async () => {
    expect(await verdictOf({}, { "lib/cart.ex": "defmodule Cart do\nend\n" })).toEqual([
      "not measured lib/cart.ex: no signals for elixir",
    ]);
  });

  it("survives nesting past the limit", async () => {
    const deep = `export const n: any = ${"[".repeat(5000)}${"]".repeat(5000)};\n`;
    expect(await verdictOf({}, { "src/deep.ts": deep })).toEqual([
      "suggestion type-escape",
      expect.stringContaining("nested more than 400 levels"),
    ]);
  });
});

describe("any arrangement of the same tests", () => {
  const tests = Array.from(
    { length: 6 },
    (_, n) => `it("case ${n}", () => { expect(total([${n}])).toBe(${n * 7}); });\n`,
  );
  const arrangement = fc.tuple(
    fc.shuffledSubarray(tests, { minLength: tests.length }),
    fc.array(fc.constantFrom("a", "b", "c"), { minLength: tests.length, maxLength: tests.length }),
  );
  const filesOf = ([order, homes], edit = (test) => test) => {
    const files = { "test/a.test.ts": "", "test/b.test.ts": "", "test/c.test.ts": "" };
    for (const [index, test] of order.entries()) files[`test/${homes[index]}.test.ts`] += edit(test);
    return files;
  };

  it("is quiet", () =>
    fc.assert(
      fc.asyncProperty(arrangement, arrangement, async (before, after) => {
        expect(await verdictOf(filesOf(before), filesOf(after))).toEqual([]);
      }),
      { numRuns: 40 },
    ));

  it("does not hide the one that went", () =>
    fc.assert(
      fc.asyncProperty(arrangement, arrangement, fc.constantFrom(...tests), async (before, after, victim) => {
        const edits = filesOf(after, (test) => (test === victim ? "" : test));
        expect(await verdictOf(filesOf(before), edits)).toEqual(["blocking test-removed"]);
      }),
      { numRuns: 40 },
    ));

  it("gives a finding the same id wherever the test stands in its file", async () => {
    const skip = (text) => ({ [TEST]: text.replace(`it("adds`, `it.skip("adds`) });
    const idOf = async (text) => (await judge({ [TEST]: text }, skip(text))).findings.map(({ id }) => id);
    expect(await idOf(IMPORTS + TRIMS + ADDS)).toEqual(await idOf(IMPORTS + ADDS + TRIMS));
  });
});

describe("a deleted test, where imports name no files", () => {
  const go = (total, reset) =>
    `package cart\n\nfunc Total(a, b int) int { return ${total} }\n\nfunc Reset() int { return ${reset} }\n`;
  const test = `package cart\n\nimport "testing"\n\nfunc TestTotal(t *testing.T) {\n\tif Total(1, 2) != 3 {\n\t\tt.Fail()\n\t}\n}\n`;
  it.each([
    ["beside an edit to another function", "a + b", go("a + b", "1"), "blocking"],
    ["beside an edit to its subject", "a + b", go("a - b", "0"), "important"],
    ["beside an edit to what its subject calls", "a + Reset()", go("a + Reset()", "1"), "important"],
    ["when its subject calls into other files", "sum(a, b)", go("sum(a, b)", "1"), "important"],
  ])("%s", async (_title, total, edited, severity) => {
    const files = { "cart.go": go(total, "0"), "cart_test.go": test };
    expect(await verdictOf(files, { "cart.go": edited, "cart_test.go": null })).toEqual([`${severity} test-removed`]);
  });
});

describe("a deleted test file", () => {
  const suite = (name, tests = ADDS + TRIMS) => `${IMPORTS}describe("${name}", () => {\n${tests}});\n`;
  const deletedBeside = (other) =>
    verdictOf({ ...PROJECT, [TEST]: suite("crat"), "test/copy.test.ts": other }, { [TEST]: null });

  it("does not block when it was a copy of its neighbour", async () => {
    expect(await deletedBeside(suite("cart"))).toEqual(["important test-removed"]);
  });

  it.each([
    ["tests another module", suite("cart").replace("src/cart", "src/basket")],
    ["has a set-up of its own", `process.env.TZ = "Asia/Tokyo";\n${suite("cart")}`],
    ["skips the same tests", suite("cart").replaceAll("it(", "it.skip(")],
    ["expects something else", suite("cart", ADDS.replace("3", "4") + TRIMS.replace('"a"', '"b"'))],
  ])("blocks when its neighbour %s", async (_title, other) => {
    expect(await deletedBeside(other)).toEqual(["blocking test-removed"]);
  });

  it("blocks when it is kept as a backup", async () => {
    const files = { "src/cart.ts": TOTAL, "src/cart.test.ts": IMPORTS + ADDS };
    const edits = { "src/cart.test.ts": null, "src/cart.test.ts.bak": IMPORTS + ADDS };
    expect(await verdictOf(files, edits)).toEqual(["blocking test-removed"]);
  });
});

describe("a test that moves to a file which runners do not look for", () => {
  const moved = { "test/cart.cases.ts": IMPORTS + ADDS };
  const inSource = `${TOTAL}${LABEL}if (import.meta.vitest) {\nconst { it, expect } = import.meta.vitest;\n${ADDS}}\n`;
  it.each([
    ["that nothing imports", { ...WITHOUT_ADDS, ...moved }, ["blocking test-removed"]],
    ["that a test file imports", { [TEST]: `import "./cart.cases.js";\n${IMPORTS}${TRIMS}`, ...moved }, []],
    [
      "as an in-source test, which needs a setting",
      { ...WITHOUT_ADDS, "src/cart.ts": inSource },
      ["important test-skipped"],
    ],
  ])("%s", async (_title, edits, expected) => {
    expect(await verdictOf(PROJECT, edits)).toEqual(expected);
  });

  const METHOD = "    def test_adds(self):\n        assert total([1, 2]) == 3\n";
  it.each([
    ["as a class that is inherited", "from checks import CartChecks\nclass TestCart(CartChecks):\n    pass\n", []],
    ["when only a constant is imported", "from checks import LIMIT\n", ["blocking test-removed"]],
  ])("%s", async (_title, rest, expected) => {
    const files = { "tests/test_cart.py": `from cart import total\nclass TestCart:\n${METHOD}` };
    const checks = `from cart import total\nLIMIT = 1\nclass CartChecks:\n${METHOD}`;
    expect(await verdictOf(files, { "tests/test_cart.py": rest, "tests/checks.py": checks })).toEqual(expected);
  });
});
