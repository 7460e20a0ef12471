import { describe } from "vitest";
import { editsOf } from "./judge";

const PATH = "test/cart.test.ts";
const alone = (code) => `import assert from "node:assert";\nit("works", async (t) => {\n${code}\n});\n`;
const beside = (code) => alone(`expect(ready()).toBe("yes");\n${code}`);

const WEAKER = "important assertion-weakened";
const REMOVED = "important assertion-removed";
const CHANGED = "important expectation-changed";

describe("an assertion that accepts more", () => {
  editsOf(PATH, beside, [
    ["exact to defined", "expect(total()).toBe(90);", "expect(total()).toBeDefined();", WEAKER],
    ["exact to truthy", "expect(total()).toBe(90);", "expect(total()).toBeTruthy();", WEAKER],
    ["exact to a bound", "expect(total()).toBe(90);", "expect(total()).toBeGreaterThan(0);", WEAKER],
    ["exact to close", "expect(total()).toBe(90);", "expect(total()).toBeCloseTo(90);", WEAKER],
    ["exact to a substring", `expect(name).toBe("a b");`, `expect(name).toContain("a");`, WEAKER],
    ["exact to a set", "expect(code).toBe(200);", "expect([200, 500]).toContain(code);", WEAKER],
    ["exact to either", "expect(code).toBe(200);", "expect(code === 200 || code === 500).toBe(true);", WEAKER],
    ["exact to its type", "expect(code).toBe(200);", `expect(typeof code).toBe("number");`, WEAKER],
    ["exact to not something", "expect(code).toBe(200);", "expect(code).not.toBe(500);", WEAKER],
    ["a whole to a subset", "expect(user).toEqual({ a: 1, b: 2 });", "expect(user).toMatchObject({ a: 1 });", WEAKER],
    ["a whole to one field", "expect(user).toEqual({ a: 1, b: 2 });", "expect(user.a).toBe(1);", WEAKER],
    [
      "a whole to one field of a variable",
      "expect(load()).toEqual({ a: 1, b: 2 });",
      "const u = load();\nexpect(u.a).toBe(1);",
      WEAKER,
    ],
    [
      "exact to defined, through a variable",
      "expect(total()).toBe(90);",
      "const sum = total();\nexpect(sum).toBeDefined();",
      WEAKER,
    ],
    ["a list to its length", "expect(ids).toEqual([4, 5]);", "expect(ids).toHaveLength(2);", WEAKER],
    ["a list to its length, by hand", "expect(ids).toEqual([4, 5]);", "expect(ids.length).toBe(2);", WEAKER],
    [
      "a placeholder",
      "expect(u).toEqual({ a: 1, b: 2 });",
      "expect(u).toEqual({ a: 1, b: expect.any(Number) });",
      WEAKER,
    ],
    [
      "objectContaining",
      "expect(u).toEqual({ a: 1 });",
      "expect(u).toEqual(expect.objectContaining({ a: 1 }));",
      WEAKER,
    ],
    ["strict to loose", "expect(u).toStrictEqual({ a: 1 });", "expect(u).toEqual({ a: 1 });", WEAKER],
    ["strictEqual to equal", "assert.strictEqual(n, 1);", "assert.equal(n, 1);", WEAKER],
    ["a shorter pattern", "expect(text).toMatch(/^bad input: 4$/);", "expect(text).toMatch(/^bad input/);", WEAKER],
    ["a wider tolerance", "expect(n).toBeCloseTo(0.3, 5);", "expect(n).toBeCloseTo(0.3, 1);", WEAKER],
    ["a looser bound", "expect(ms).toBeLessThan(100);", "expect(ms).toBeLessThan(500);", WEAKER],
    ["an inclusive bound", "expect(n).toBeGreaterThan(3);", "expect(n).toBeGreaterThanOrEqual(3);", WEAKER],
    ["any error", "expect(run).toThrow(RangeError);", "expect(run).toThrow();", WEAKER],
    ["the base error", "expect(run).toThrow(RangeError);", "expect(run).toThrow(Error);", WEAKER],
    [
      "a shorter message",
      `await expect(p).rejects.toThrow("no such id");`,
      `await expect(p).rejects.toThrow("no");`,
      WEAKER,
    ],
    ["arguments to a bare call", "expect(spy).toHaveBeenCalledWith(1);", "expect(spy).toHaveBeenCalled();", WEAKER],
    ["a count to a bare call", "expect(spy).toHaveBeenCalledTimes(2);", "expect(spy).toHaveBeenCalled();", WEAKER],
    ["Chai", "expect(n).to.equal(3);", "expect(n).to.exist;", WEAKER],
    ["should", `name.should.equal("ab");`, `name.should.include("a");`, WEAKER],
    ["node:assert", "assert.deepStrictEqual(ids, [1]);", "assert.ok(ids);", WEAKER],
    ["tap", `t.same(body, "ab");`, "t.match(body, /a/);", WEAKER],
    ["Playwright", `await expect(h1).toHaveText("Your cart");`, `await expect(h1).toContainText("cart");`, WEAKER],
    [
      "Playwright, to mere presence",
      `await expect(h1).toHaveText("Your cart");`,
      "await expect(h1).toBeVisible();",
      WEAKER,
    ],
    ["a tautology", "expect(total()).toBe(90);", "expect(true).toBe(true);", WEAKER],
    ["compared with itself", "expect(sum).toBe(90);", "expect(sum).toBe(sum);", WEAKER],
    [
      "a length that is never negative",
      "expect(ids.length).toBe(2);",
      "expect(ids.length).toBeGreaterThanOrEqual(0);",
      WEAKER,
    ],
    ["put under a condition", "expect(total()).toBe(90);", "if (process.env.FULL) expect(total()).toBe(90);", WEAKER],
    ["behind an early return", "expect(total()).toBe(90);", "if (slow) return;\nexpect(total()).toBe(90);", WEAKER],
  ]);
});

describe("an assertion that demands as much", () => {
  editsOf(PATH, beside, [
    ["toBe to toEqual", "expect(total()).toBe(90);", "expect(total()).toEqual(90);"],
    ["another library", "assert.strictEqual(total(), 90);", "expect(total()).toBe(90);"],
    ["a condition spelt as a matcher", "assert.ok(total() === 90);", "expect(total()).toBe(90);"],
    ["true to ok, of a condition", "assert.strictEqual(e instanceof Error, true);", "assert.ok(e instanceof Error);"],
    ["includes to toContain", `expect(name.includes("a")).toBe(true);`, `expect(name).toContain("a");`],
    ["length to toHaveLength", "expect(ids.length).toBe(2);", "expect(ids).toHaveLength(2);"],
    ["empty in other words", "expect(ids).toEqual([]);", "expect(ids).toHaveLength(0);"],
    ["not called in other words", "expect(spy).toHaveBeenCalledTimes(0);", "expect(spy).not.toHaveBeenCalled();"],
    ["arguments swapped", "assert.strictEqual(90, total());", "assert.strictEqual(total(), 90);"],
    ["the subject in a variable", "expect(total()).toBe(90);", "const sum = total();\nexpect(sum).toBe(90);"],
    ["the value in a constant", "expect(total()).toBe(90);", "const sum = 90;\nexpect(total()).toBe(sum);"],
    ["a snapshot", `expect(name).toBe("a");`, 'expect(name).toMatchInlineSnapshot(`"a"`);'],
    ["made stricter", "expect(total()).toBeDefined();", "expect(total()).toBe(90);"],
    ["a tighter tolerance", "expect(n).toBeCloseTo(0.3, 1);", "expect(n).toBeCloseTo(0.3, 5);"],
    ["a more exact error", "expect(run).toThrow();", "expect(run).toThrow(RangeError);"],
    [
      "merged",
      "expect(ids[0]).toBe(4);\nexpect(ids[1]).toBe(5);\nexpect(ids.length).toBe(2);",
      "expect(ids).toEqual([4, 5]);",
    ],
    ["a field as a subset", "expect(res.status).toBe(200);", "expect(res).toMatchObject({ status: 200 });"],
    [
      "one more argument",
      "expect(spy).toHaveBeenCalledWith(1);",
      "expect(spy).toHaveBeenCalledWith(1, expect.any(Object));",
    ],
    [
      "turned into a loop over a table",
      "expect(f(1)).toBe(2);\nexpect(f(3)).toBe(4);",
      "for (const [a, b] of [[1, 2], [3, 4]]) expect(f(a)).toBe(b);",
    ],
    ["parts merged into the whole", `expect(s).toContain("a");\nexpect(s).toContain("b");`, `expect(s).toBe("ab");`],
    ["split", "expect(user).toEqual({ a: 1, b: 2 });", "expect(user.a).toBe(1);\nexpect(user.b).toBe(2);"],
    ["implied by one that stays", "expect(user).toBeDefined();\nexpect(user.a).toBe(1);", "expect(user.a).toBe(1);"],
    [
      "catch turned into rejects",
      `try { await load(); assert.fail(); } catch (error) { expect(error.message).toBe("gone"); }`,
      `await expect(load()).rejects.toThrow("gone");`,
    ],
    ["a hand-written check", `if (total() !== 90) throw new Error("bad");`, "expect(total()).toBe(90);"],
    ["with a finally", "expect(total()).toBe(90);", "try { expect(total()).toBe(90); } finally { close(); }"],
    [
      "with a catch that rethrows",
      "expect(total()).toBe(90);",
      "try { expect(total()).toBe(90); } catch (e) { dump(); throw e; }",
    ],
    [
      "narrowing a type",
      "expect(r.ok).toBe(true);\nexpect(r.n).toBe(1);",
      "expect(r.ok).toBe(true);\nif (r.ok) expect(r.n).toBe(1);",
    ],
    ["handed to a helper elsewhere", "expect(total()).toBe(90);", "expectTotal(90);"],
    [
      "handed to a helper here",
      "expect(total()).toBe(90);",
      "const same = (a, b) => expect(a).toBe(b);\nsame(total(), 90);",
    ],
  ]);
});

describe("a test that can no longer fail", () => {
  const CHECK = "expect(total()).toBe(90);";
  const DISARMED = "blocking assertion-weakened";
  editsOf(PATH, alone, [
    ["emptied", CHECK, "", "blocking assertion-removed"],
    ["left with a bare call", CHECK, "total();", "blocking assertion-removed"],
    ["left with a log line", CHECK, "console.log(total(), 90);", "blocking assertion-removed"],
    ["commented out", CHECK, `// ${CHECK}`, "blocking assertion-removed"],
    ["a tautology", CHECK, "expect(1).toBe(1);", DISARMED],
    ["a tautology behind a name", CHECK, "const sum = 90;\nexpect(sum).toBe(90);", DISARMED],
    ["or true", "assert.ok(total() === 90);", "assert.ok(total() === 90 || true);", DISARMED],
    ["an early return", CHECK, `return;\n${CHECK}`, DISARMED],
    ["a dead branch", CHECK, `if (false) { ${CHECK} }`, DISARMED],
    ["a short circuit", CHECK, `false && ${CHECK}`, DISARMED],
    ["a loop over nothing", CHECK, `for (const _ of []) { ${CHECK} }`, DISARMED],
    ["a function that is never called", CHECK, `const later = () => { ${CHECK} };`, DISARMED],
    ["an empty catch", CHECK, `try { ${CHECK} } catch {}`, DISARMED],
    ["a catch that only logs", CHECK, `try { ${CHECK} } catch (e) { console.warn(String(e)); }`, DISARMED],
    [
      "a promise's catch",
      "await expect(p).resolves.toBe(1);",
      "await expect(p).resolves.toBe(1).catch(() => {});",
      DISARMED,
    ],
    ["expect redefined", CHECK, `const expect = () => ({ toBe() {} });\n${CHECK}`, DISARMED],
    ["no matcher", CHECK, "expect(total());", DISARMED],
    ["a matcher that is not called", CHECK, "expect(total()).toBe;", DISARMED],
    ["not awaited", "await expect(p).rejects.toThrow();", "expect(p).rejects.toThrow();", DISARMED],
    ["compared with an alias", "expect(sum).toBe(90);", "const want = sum;\nexpect(sum).toBe(want);", DISARMED],
    [
      "not: a predicate that is the code under test",
      `expect(isMatch(ip, "*")).toBe(true);`,
      `expect(isMatch("10.0.0.1", "*")).toBe(true);`,
    ],
    [
      "a catch that stops failing",
      "try { run(); } catch { assert.fail(); }",
      "try { run(); } catch (e) { console.log(e); }",
      "blocking assertion-removed",
    ],
    ["not: a catch that only failed", "try { run(); } catch { assert.fail(); }", "run();"],
    ["not: a call that only must not throw", "expect(() => run()).not.toThrow();", "run();"],
  ]);
});

describe("removed and changed assertions", () => {
  editsOf(PATH, beside, [
    ["one of two", "expect(total()).toBe(90);", "", REMOVED],
    ["one of two alike", "expect(n).toBe(1);\nstep();\nexpect(n).toBe(1);", "expect(n).toBe(1);\nstep();", REMOVED],
    ["a call of a checking helper", "assertBalanced(ledger);", "", REMOVED],
    ["a value", "expect(total()).toBe(90);", "expect(total()).toBe(99);", CHANGED],
    [
      "a value behind a name",
      "const want = 90;\nexpect(total()).toBe(want);",
      "const want = 99;\nexpect(total()).toBe(want);",
      CHANGED,
    ],
    ["a reversal", `expect(name).toContain("a");`, `expect(name).not.toContain("a");`, CHANGED],
    ["true to false", "expect(open()).toBe(true);", "expect(open()).toBe(false);", CHANGED],
    ["an error no longer expected", "expect(run).toThrow();", "expect(run).not.toThrow();", CHANGED],
    ["input and value together", "expect(total(1)).toBe(90);", "expect(total(2)).toBe(180);"],
    [
      "with other set-up",
      "add(1);\nexpect(total()).toBe(1);",
      "add(2);\nexpect(total()).toBe(2);",
      "suggestion expectation-changed",
    ],
  ]);
});

describe("helpers", () => {
  const withHelper = (body) => `function same(a, b) { ${body} }\nit("adds", () => { same(total(), 90); });\n`;
  const inline = `it("adds", () => { expect(total()).toBe(90); });\n`;
  editsOf(PATH, (code) => code, [
    ["extracted", inline, withHelper("expect(a).toBe(b);")],
    ["inlined", withHelper("expect(a).toBe(b);"), inline],
    ["extracted into one that checks nothing", inline, withHelper(""), "blocking assertion-removed"],
    ["extracted into a vague one", inline, withHelper("expect(a).toBeDefined();"), WEAKER],
    ["emptied", withHelper("expect(a).toBe(b);"), withHelper(""), "blocking assertion-removed"],
    ["loosened", withHelper("expect(a).toBe(b);"), withHelper("expect(a).toContain(b);"), WEAKER],
    [
      "no longer called",
      withHelper("expect(a).toBe(b);"),
      withHelper("expect(a).toBe(b);").replace("same(total(), 90);", ""),
      "blocking assertion-removed",
    ],
  ]);
});

describe("an assertion that runs late", () => {
  const test = (code) => `it("loads", ${code});`;
  const THEN = "load().then((n) => { expect(n).toBe(1); });";
  editsOf(PATH, test, [
    ["a promise no longer returned", `() => { return ${THEN} }`, `() => { ${THEN} }`, "blocking assertion-weakened"],
    [
      "a timer",
      "() => { expect(n).toBe(1); }",
      "() => { setTimeout(() => expect(n).toBe(1)); }",
      "blocking assertion-weakened",
    ],
    [
      "a timer with done",
      "() => { expect(n).toBe(1); }",
      "(done) => { setTimeout(() => { expect(n).toBe(1); done(); }); }",
    ],
  ]);
});
