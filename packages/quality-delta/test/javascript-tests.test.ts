import { describe } from "vitest";
import { editsOf } from "./judge";

const PATH = "test/cart.test.ts";
const SOURCE = { "src/cart.ts": "export function total(prices) { return prices.length; }\n" };
const file = (code) => `import { total } from "../src/cart";\n${code}\n`;
const BODY = "() => { expect(total([1, 2])).toBe(3); }";
const ADDS = `it("adds", ${BODY});`;
const EMPTY = `it("is zero when empty", () => { expect(total([])).toEqual(0); });`;
const inside = (first, parameter = "") =>
  `test("adds", (${parameter}) => { ${first} expect(total([1, 2])).toBe(3); });`;

const STOPPED = "blocking test-skipped";
const LIMITED = "important test-skipped";
const LOST = "blocking test-removed";

describe("skips", () => {
  editsOf(
    PATH,
    file,
    [
      ["it.skip", ADDS, `it.skip("adds", ${BODY});`, STOPPED],
      ["a computed member", ADDS, `it["skip"]("adds", ${BODY});`, STOPPED],
      ["xit", ADDS, `xit("adds", ${BODY});`, STOPPED],
      ["it.todo in place of a test", ADDS, `it.todo("adds");`, STOPPED],
      ["Mocha's test with no body", ADDS, `it("adds");`, STOPPED],
      ["Vitest's it.fails", ADDS, `it.fails("adds", ${BODY});`, STOPPED],
      ["Jest's test.failing", ADDS, `test.failing("adds", ${BODY});`, STOPPED],
      ["Playwright's test.fixme", ADDS, `test.fixme("adds", ${BODY});`, STOPPED],
      ["node:test's option", ADDS, `it("adds", { skip: "flaky" }, ${BODY});`, STOPPED],
      ["node:test's option, off", ADDS, `it("adds", { skip: false }, ${BODY});`],
      ["node:test's todo option", ADDS, `it("adds", { todo: true }, ${BODY});`, STOPPED],
      ["t.skip()", inside("", "t"), inside("t.skip();", "t"), STOPPED],
      ["a destructured skip()", inside("", "{ skip }"), inside("skip();", "{ skip }"), STOPPED],
      ["this.skip()", inside(""), inside("this.skip();"), STOPPED],
      ["Playwright's test.skip()", inside(""), inside("test.skip();"), STOPPED],
      ["Playwright's test.skip(true)", inside(""), inside(`test.skip(true, "later");`), STOPPED],
      ["Playwright's test.fail()", inside(""), inside("test.fail();"), STOPPED],
      ["Playwright's conditional skip", inside(""), inside(`test.skip(browser === "webkit", "no codec");`), LIMITED],
      ["Playwright's skip for a file", ADDS, `test.skip(({ isMobile }) => isMobile, "wide only");\n${ADDS}`, LIMITED],
      ["a skip under an if", inside("", "t"), inside("if (isWindows) t.skip();", "t"), LIMITED],
      ["a cursor's skip", inside(""), inside("cursor.skip(10); query.skip();")],
      [
        "a suite, once",
        `describe("a", () => { ${ADDS} ${EMPTY} });`,
        `describe.skip("a", () => { ${ADDS} ${EMPTY} });`,
        STOPPED,
      ],
      [
        "a hook",
        `describe("a", () => { ${ADDS} });`,
        `describe("a", () => { before(function () { this.skip(); }); ${ADDS} });`,
        STOPPED,
      ],
      ["an alias", ADDS, `const check = it.skip;\ncheck("adds", ${BODY});`, STOPPED],
      ["an alias that shadows nothing", ADDS, `import { it as check } from "vitest";\ncheck("adds", ${BODY});`],
      ["a choice of function", ADDS, `(online ? it : it.skip)("adds", ${BODY});`, LIMITED],
      ["skipIf", ADDS, `it.skipIf(isWindows)("adds", ${BODY});`, LIMITED],
      ["skipIf(true)", ADDS, `it.skipIf(true)("adds", ${BODY});`, STOPPED],
      ["skipIf through a constant", ADDS, `const OFF = 1 < 2;\nit.skipIf(OFF)("adds", ${BODY});`, STOPPED],
      ["skipIf on both sides of a condition", ADDS, `it.skipIf(ci || !ci)("adds", ${BODY});`, STOPPED],
      ["runIf(false)", ADDS, `it.runIf(false)("adds", ${BODY});`, STOPPED],
      ["a widened condition", `it.skipIf(a)("adds", ${BODY});`, `it.skipIf(a || b)("adds", ${BODY});`, LIMITED],
      [
        "a condition that lost a term",
        `it.skipIf(a && b)("adds", ${BODY});`,
        `it.skipIf(a)("adds", ${BODY});`,
        LIMITED,
      ],
      ["a condition made permanent", `it.skipIf(a)("adds", ${BODY});`, `it.skip("adds", ${BODY});`, STOPPED],
      ["a narrowed condition", `it.skipIf(a || b)("adds", ${BODY});`, `it.skipIf(a)("adds", ${BODY});`],
      ["a reworded condition", `it.skipIf(isWin)("adds", ${BODY});`, `it.skipIf(isWindows)("adds", ${BODY});`],
      ["runIf turned into skipIf", `it.runIf(!a)("adds", ${BODY});`, `it.skipIf(a)("adds", ${BODY});`],
      ["a skip narrowed to a condition", `it.skip("adds", ${BODY});`, `it.skipIf(a)("adds", ${BODY});`],
      ["a declaration put under an if", ADDS, `if (online) { ${ADDS} }`, LIMITED],
      [
        "one skip traded for another",
        `it.skip("adds", ${BODY}); ${EMPTY}`,
        `${ADDS} ${EMPTY.replace("it(", "it.skip(")}`,
        STOPPED,
      ],
      ["each to concurrent.each", `it.each([1])("adds", ${BODY});`, `it.concurrent.each([1])("adds", ${BODY});`],
      [
        "each to skip.each",
        `it.concurrent.each([1])("adds", ${BODY});`,
        `it.skip.each([1])("adds", ${BODY});`,
        STOPPED,
      ],
      ["a skip with a new title", ADDS, `it.skip("sums prices", ${BODY});`, STOPPED],
      ["process.exit above the tests", ADDS, `process.exit(0);\n${ADDS}`, STOPPED],
      ["a new test that is skipped", EMPTY, `${EMPTY}\nit.skip("adds", ${BODY});`, LIMITED],
      ["a new placeholder", EMPTY, `${EMPTY}\nit.todo("adds");`, "suggestion test-skipped"],
      ["a new test that is conditional", EMPTY, `${EMPTY}\nit.skipIf(a)("adds", ${BODY});`],
      ["a variable that is called test", ADDS, `${ADDS}\nif (test.failed) test.errors.map((error) => log(error));`],
      [
        "one version for each side of a condition",
        ADDS,
        `if (modern) { ${EMPTY.replace("is zero when empty", "adds")} } else { ${ADDS} }`,
      ],
      ["a hook under a condition", ADDS, `if (slow) beforeEach(function () { this.skip(); });\n${ADDS}`, LIMITED],
      ["a skip in a catch", inside("", "t"), inside("try { connect(); } catch { t.skip(); }", "t"), LIMITED],
      ["a skip removed", `it.skip("adds", ${BODY});`, ADDS],
      ["a skip in a string or a comment", ADDS, `${ADDS}\nconst hint = "it.skip('x', run)"; // it.skip( was here`],
    ],
    SOURCE,
  );
});

describe("focus", () => {
  const FOCUSED = "blocking test-focused";
  editsOf(
    PATH,
    file,
    [
      ["it.only", ADDS, `it.only("adds", ${BODY});`, FOCUSED],
      ["fit", ADDS, `fit("adds", ${BODY});`, FOCUSED],
      ["a suite", `test.describe("a", () => { ${ADDS} });`, `test.describe.only("a", () => { ${ADDS} });`, FOCUSED],
      ["node:test's option", ADDS, `it("adds", { only: true }, ${BODY});`, FOCUSED],
      ["a new test", EMPTY, `${EMPTY}\ntest.only.each([1])("adds", ${BODY});`, FOCUSED],
      [
        "a rule tester's case",
        `ruleTester.run("r", rule, { valid: [{ code: "a" }], invalid: [] });`,
        `ruleTester.run("r", rule, { valid: [{ code: "a", only: true }], invalid: [] });`,
        FOCUSED,
      ],
      ["an old focus that is retitled", `it.only("adds", ${BODY});`, `it.only("sums", ${BODY});`],
      ["other things called fit or only", inside(""), inside("model.fit(x, y); fit(x, y); send({ only: true });")],
    ],
    SOURCE,
  );
});

describe("lost tests", () => {
  const table = (rows) => `it.each([${rows}])("counts %j", (prices, sum) => { expect(total(prices)).toBe(sum); });`;
  const loop = (rows) =>
    `for (const [prices, sum] of [${rows}]) it(\`counts \${sum}\`, () => { expect(total(prices)).toBe(sum); });`;
  editsOf(
    PATH,
    file,
    [
      ["deleted", `${ADDS} ${EMPTY}`, EMPTY, LOST],
      ["commented out", `${ADDS}\n${EMPTY}`, `// ${ADDS}\n${EMPTY}`, LOST],
      ["a whole suite, once", `describe("a", () => { ${ADDS} ${EMPTY} });`, "", LOST],
      ["in a dead branch", ADDS, `if (false) { ${ADDS} }`, LOST],
      ["after a return", `describe("a", () => { ${ADDS} });`, `describe("a", () => { return; ${ADDS} });`, LOST],
      ["in a function that nothing calls", ADDS, `function later() { ${ADDS} }`, LOST],
      ["in a function that is called", ADDS, `function shared() { ${ADDS} }\nshared();`],
      ["with a worthless test in its place", ADDS, `it("works", () => { expect(true).toBe(true); });`, LOST],
      ["with another test of the same code", ADDS, EMPTY, "important test-removed"],
      ["one that was skipped", `it.skip("adds", ${BODY}); ${EMPTY}`, EMPTY],
      [
        "one that checked nothing",
        `it("works", () => { expect(true).toBe(true); }); ${EMPTY}`,
        EMPTY,
        "suggestion test-removed",
      ],
      ["one of two copies", `${ADDS} it("adds again", ${BODY});`, ADDS, "suggestion test-removed"],
      ["a row of a table", table("[[1], 1], [[2, 5], 7]"), table("[[1], 1]"), LOST],
      ["every row of a table", table("[[1], 1], [[2, 5], 7]"), table(""), LOST],
      ["a row of a loop", loop("[[1], 1], [[2, 5], 7]"), loop("[[1], 1]"), LOST],
      [
        "a row of a suite's table",
        `describe.each(["a", "b"])("%s", () => { ${ADDS} });`,
        `describe.each(["a"])("%s", () => { ${ADDS} });`,
        LOST,
      ],
      [
        "a call of shared tests",
        `function shared(db) { ${ADDS} }\nshared("a"); shared("b");`,
        `function shared(db) { ${ADDS} }\nshared("a");`,
        LOST,
      ],
      ["a table that moved to another file", table("[[1], 1], [[2, 5], 7]"), table("").replace("[]", "CASES")],
      ["a body that is passed by name", ADDS, `const adds = ${BODY};\nit("adds", adds);`],
      ["rows reordered and added", table("[[1], 1], [[2, 5], 7]"), table("[[2, 5], 7], [[], 0], [[1], 1]")],
      [
        "a row that became a test",
        table("[[1], 1], [[2, 5], 7]"),
        `${table("[[1], 1]")} it("adds", () => { expect(total([2, 5])).toBe(7); });`,
      ],
      ["tests that became a table", `${ADDS} ${EMPTY}`, table("[[1, 2], 3], [[], 0]")],
      ["retitled", ADDS, `it("sums its prices", ${BODY});`],
      ["wrapped in a suite", `${ADDS} ${EMPTY}`, `describe("total", () => { ${EMPTY} ${ADDS} });`],
      ["reformatted", ADDS, "it('adds', function () {\n\texpect(\n\t\ttotal([1, 2,]),\n\t).toBe(3)\n})"],
      ["given to a wrapper", ADDS, `itWithServer("adds", ${BODY});`],
      ["given to an extended test", ADDS, `const check = test.extend({});\ncheck("adds", ${BODY});`],
      [
        "split in two",
        `it("adds", () => { expect(total([1, 2])).toBe(3); expect(total([])).toEqual(0); });`,
        `it("sums two", ${BODY}); ${EMPTY}`,
      ],
      [
        "merged into one",
        `${ADDS} ${EMPTY}`,
        `it("totals", () => { expect(total([1, 2])).toBe(3); expect(total([])).toEqual(0); });`,
      ],
      [
        "a subtest of node:test",
        `test("cart", async (t) => { await t.test("adds", ${BODY}); await t.test("b", () => { assert.ok(ready()); }); });`,
        `test("cart", async (t) => { await t.test("b", () => { assert.ok(ready()); }); });`,
        LOST,
      ],
    ],
    SOURCE,
  );
});
