import { Opaque, readExports } from "@proofmark/syntax";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const read = (text, load?) => readExports({ path: "tool.config.ts", text }, load);
const shown = (value) =>
  JSON.parse(JSON.stringify(value, (_key, item) => (item instanceof Opaque ? `<${item.code}>` : item)) ?? "null");

describe("the value that a module exports", () => {
  it.each([
    ["a default export", "export default { a: [1, -2, 'x', true, null] }", { a: [1, -2, "x", true, null] }],
    ["module.exports", "module.exports = { a: 1 }; module.exports.b = 2", { a: 1, b: 2 }],
    ["a named default", "const c = { a: 1 } satisfies C; export { c as default }", { a: 1 }],
    ["export =", "export = { a: 1 } as const", { a: 1 }],
    ["no export", "const a = 1", null],
    ["constants and shorthand", "const a = 80 + 5, k = 'b'; export default { a, [k]: a }", { a: 85, b: 85 }],
    ["spreads", "const l = [1], o = { a: 1, b: 1 }; export default { ...o, b: [...l, 2] }", { a: 1, b: [1, 2] }],
    ["a member", "const o = { a: { b: 3 } }; export default o.a", { b: 3 }],
    ["escapes and patterns", String.raw`export default ["\\.js$", /a\.b/]`, ["\\.js$", { regex: "a\\.b" }]],
    ["defineConfig with a function", "export default defineConfig(async ({ mode }) => ({ mode }))", { mode: "<mode>" }],
    ["a declared function", "export default function () { const a = 1; return { a } }", { a: 1 }],
    [
      "a helper",
      "function p(name) { return { name } } export default [p('a'), p('b')]",
      [{ name: "a" }, { name: "b" }],
    ],
    ["tseslint.config", "import t from 'typescript-eslint'; export default t.config({ a: 1 })", [{ a: 1 }]],
    [
      "mergeConfig",
      "export default mergeConfig({ t: { l: [1], a: 1 } }, defineConfig({ t: { l: [2], b: 2 } }))",
      { t: { l: [1, 2], a: 1, b: 2 } },
    ],
    ["concat", "export default [1].concat([2], 3)", [1, 2, 3]],
    ["later edits", "const c = { l: [], a: 1 }; c.l.push(2); c.b = 3; delete c.a; export default c", { l: [2], b: 3 }],
    ["an edit that may not run", "const c = { a: 1 }; if (ci) c.a = 2; export default c", { a: "<c.a = 2>" }],
    ["an assignment that may not run", "let a = 1; if (ci) a = 2; export default { a }", { a: "<a>" }],
    ["a settled condition", "const on = false; export default [on ? 1 : 2, on || 3]", [2, 3]],
    ["an open condition", "export default { a: process.env.CI ? 2 : 0 }", { a: "<process.env.CI ? 2 : 0>" }],
    ["an unknown spread", "export default { ...base, l: [...more] }", { "...base": "<base>", l: ["<more>"] }],
    ["two ways to return", "const f = () => { if (a) return 1; return 2 }; export default [f()]", ["<f()>"]],
    ["a cycle", "const a = [b], b = [a]; export default a", [["<[b]>"]]],
    ["endless recursion", "function f() { return f() } export default f()", "<f()>"],
  ])("%s", async (_title, text, expected) => {
    expect(shown((await read(text)).value)).toEqual(expected);
  });

  it("is any JSON value that is written out", async () => {
    const data = fc.letrec((tie) => ({
      value: fc.oneof({ maxDepth: 3 }, fc.string(), fc.integer(), fc.boolean(), fc.array(tie("value")), tie("record")),
      record: fc.dictionary(fc.string(), tie("value")),
    })).value;
    await fc.assert(
      fc.asyncProperty(data, async (value) => {
        const text = JSON.stringify(value);
        expect(JSON.stringify((await read(`export default ${text};`)).value)).toBe(text);
      }),
      { numRuns: 40 },
    );
  });

  it("names a computed value by the module that it comes from", async () => {
    const { value } = await read("import x from 'plugin'; export default [x.configs['all'], x({ a: 1 })]");
    expect(value).toEqual([
      new Opaque('x.configs["all"]', ["plugin", "configs", "all"]),
      new Opaque("x({a: 1})", ["plugin"], [{ a: 1 }]),
    ]);
  });

  it("takes in the modules that it is given, and leaves them unchanged", async () => {
    const base = { default: { l: [1] }, extra: 2 };
    const text =
      "import b, { extra } from './b'; export const n = extra; export default mergeConfig(b, { l: [extra] })";
    expect(await read(text, async () => base)).toMatchObject({ value: { l: [1, 2] }, named: { n: 2 } });
    expect(base.default).toEqual({ l: [1] });
  });

  it("gives the line where each part is written", async () => {
    const { lineOf } = await read("const l = [\n'a',\n];\nexport default {\n  l: [...l,\n 'b'],\n};");
    expect([[], ["l"], ["l", 0], ["l", 1], ["l", 9], ["x"]].map(lineOf)).toEqual([4, 5, 2, 6, 5, 4]);
  });

  it("refuses a module that does not parse, or that grows without bound", async () => {
    await expect(read("\nexport default { a: ")).rejects.toThrow(/Cannot parse tool\.config\.ts:2/);
    const doubling = Array.from({ length: 40 }, (_, at) => `const a${at + 1} = [...a${at}, ...a${at}];`).join("");
    await expect(read(`const a0 = [1]; ${doubling} export default a40`)).rejects.toThrow(RangeError);
  });
});
