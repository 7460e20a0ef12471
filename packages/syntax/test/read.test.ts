import { hasGrammar, locateImport, readFacts, readOutline } from "@proofmark/syntax";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const typescript = (text, path = "a.test.ts") => ({ path, text, language: "typescript" });

describe("readFacts", () => {
  it("nests tests in suites, with their skips and assertions", async () => {
    const { units, errors } = await readFacts(
      typescript(
        `describe.skipIf(a || !b)("cart", () => {\n  it("adds", () => {\n    expect(ids.length).toBe(2);\n  });\n});\n`,
      ),
    );
    expect(errors).toEqual([]);
    expect(units).toMatchObject([
      { kind: "file", parent: undefined },
      { kind: "suite", name: "cart", parent: 0, skips: [{ line: 1, effect: "skip", when: [["a"], ["!b"]] }] },
      {
        kind: "test",
        name: "adds",
        parent: 1,
        line: 2,
        endLine: 4,
        assertions: [{ line: 3, subject: "ids", facet: "length", relation: "equal", values: ["2"], inert: undefined }],
      },
    ]);
  });

  it("says what each comment covers", async () => {
    const text = [
      "// the whole test",
      "// the same",
      `it("adds", () => {`,
      "  run(); // its own line",
      "  // nothing follows",
      "});",
      `const text = "// not a comment";`,
      "class Cart {",
      "  // through the decorator",
      "  @memo",
      "  total() {",
      "  }",
      "}",
    ].join("\n");
    const { comments } = await readFacts(typescript(text));
    expect(comments.map(({ covers }) => [covers.line, covers.endLine])).toEqual([
      [1, 6],
      [2, 6],
      [4, 4],
      [5, 5],
      [9, 12],
    ]);
  });

  it("counts columns and lines in characters, whatever the script", async () => {
    const { comments } = await readFacts(typescript(`const 名前 = "😀";\nuse("é😀"); // here`));
    expect(comments).toMatchObject([{ text: "// here", line: 2, column: 12 }]);
  });

  it("reads JSX, and Flow's annotations in a .js file", async () => {
    const jsx = await readFacts(typescript("const a = <b>{c as any}</b>;", "a.tsx"));
    const flow = await readFacts({ path: "a.js", language: "javascript", text: "function f(a: string): number {}" });
    expect([jsx.errors, flow.errors, jsx.suppressions.length]).toEqual([[], [], 1]);
  });

  it.each([
    `export type * from "./types";`,
    "interface Box<in out T> { value: T }",
    `type Visitor = import("walker").Visitor<string>;`,
    `const real = await importActual<typeof import("./cart")>("./cart");`,
    "interface Get {\n  <K>(key: K): K\n  <K>(key: K, other: K): K\n}",
  ])("reads newer TypeScript: %s", async (text) => {
    expect((await readFacts(typescript(text))).errors).toEqual([]);
  });

  it("refuses a file past the size limit without parsing it", async () => {
    const { errors } = await readFacts(typescript("a;\n".repeat(800_000)));
    expect(errors).toEqual([{ line: 1, endLine: 800_000, reason: "the file is larger than 2 MiB" }]);
  });

  it("has nothing to say about a language with no grammar", async () => {
    expect(hasGrammar("sql")).toBe(false);
    expect(await readFacts({ path: "a.sql", text: "select 1", language: "sql" })).toBeUndefined();
  });

  it("keeps every fact inside the file, on any soup of tokens", () => {
    const token = fc.constantFrom(
      ..."it describe expect assert .skip .each .toBe .not ( ) { } [ ] => , ; = if else try catch return const a 1 as any".split(
        " ",
      ),
      `"x"`,
      "\n",
      "// c\n",
      "`${",
      "constructor",
      ".constructor",
      ".__proto__",
    );
    return fc.assert(
      fc.asyncProperty(fc.array(token, { maxLength: 60, size: "max" }), async (tokens) => {
        const text = tokens.join(" ");
        const { units, comments, suppressions, errors } = await readFacts(typescript(text));
        const lines = [...units, ...comments, ...suppressions, ...errors].map(({ line }) => line);
        expect(lines.filter((line) => line < 1 || line > text.split("\n").length)).toEqual([]);
      }),
      { numRuns: 300 },
    );
  });
});

describe("readOutline", () => {
  const SOURCE = `import { tax } from "./tax";\nexport const total = (a) => a + tax;\nexport class Cart { add(item) { return "x"; } }\n`;

  it("lists declarations and imports", async () => {
    const { declarations, imports } = await readOutline(typescript(SOURCE));
    expect(imports).toEqual(["./tax"]);
    expect(declarations.map(({ kind, owners, name }) => [kind, ...owners, name].join(" "))).toEqual([
      "function total",
      "type Cart",
      "function Cart add",
    ]);
  });

  it("has a digest that sees code and not layout", async () => {
    const digest = async (text) => (await readOutline(typescript(text))).digest;
    const reformatted = `// Sums.\n${SOURCE.replaceAll(";", "").replaceAll('"', "'").replace("(a)", "a")}`;
    expect(await digest(reformatted)).toBe(await digest(SOURCE));
    expect(await digest(SOURCE.replace("+", "-"))).not.toBe(await digest(SOURCE));
  });
});

it("locates relative imports, and no packages", () => {
  const importer = { path: "test/a.test.ts", language: "typescript" };
  expect(locateImport("../src/cart.js", importer)).toContain("src/cart.ts");
  expect(locateImport("../src", importer)).toContain("src/index.ts");
  expect(locateImport("vitest", importer)).toBeUndefined();
});
