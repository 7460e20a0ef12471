import { memorySource } from "@proofmark/core";
import {
  discoverRegistries,
  findGuides,
  importGuides,
  parseRegistry,
  readStatements,
} from "@proofmark/registry-discovery";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const SCOPE = "scope: { languages: [go] }\n";
const parse = (text) => parseRegistry(SCOPE + text, { path: "r.yml" });
const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
const discover = (frontmatter, name = "rules.yml") =>
  discoverRegistries([
    {
      label: "",
      path: "",
      source: memorySource({ "a/SKILL.md": `---\n${frontmatter}\n---\n`, [`a/${name}`]: `${SCOPE}rules: [{ id: A }]` }),
    },
  ]);
const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((all) => all.join(""));

describe("a registry", () => {
  it("is the same with decomposed accents", async () => {
    const { rules } = await parse("rules:\n  AÑO-1: { title: Café, pattern: señal }".normalize("NFD"));
    expect(rules).toMatchObject([{ id: "AÑO-1", title: "Café", pattern: "señal" }]);
  });

  it("keeps IDs and patterns that YAML takes for numbers", async () => {
    const { rules } = await parse("rules:\n  - id: 1.1\n  - id: 1.10\n  - { id: 007, pattern: 0xFF }");
    expect(rules).toMatchObject([{ id: "1.1" }, { id: "1.10" }, { id: "007", pattern: "0xFF" }]);
    expect((await parse("rules:\n  2.10: A title")).rules).toMatchObject([{ id: "2.10" }]);
  });

  it.each([
    ["rules:\n  - id: A\n    Severity: blocking\n    severity: low", "r.yml:5: `severity` repeats the key `Severity`"],
    ["rules: [{ id: A, scope: { paths: [“src/**”] } }]", "is in curly quotes"],
    [`rules: [{ id: A, scope: { paths: [${"a,".repeat(1001)}] } }]`, "more than 1000 globs"],
    [`x: &x [${"go,".repeat(999)}]\nrules:\n${lines(60, (at) => `- { id: A${at}, scope: { lang: *x } }`)}`, "values"],
    [`rules: [{ id: A, pattern: '${"a{1000}".repeat(21)}' }]`, "more than 20000 steps"],
    [`rules:\n${lines(11, (at) => `- { id: A${at}, pattern: '${"a{1000}".repeat(19)}' }`)}`, "more than 200000 steps"],
  ])("is refused with the cause: %#", async (text, cause) => {
    await expect(parse(text)).rejects.toThrow(cause);
  });
});

describe("a declaration", () => {
  it.each([
    ["Metadata:\n  Standards-Registry: rules.yml  ", "rules.yml"],
    ["standards-registry\u00a0:\u00a0rules.yml", "rules.yml"],
    ["standards-registry: diseño.yml".normalize("NFD"), "diseño.yml"],
    ["standards-registry: diseño.yml", "diseño.yml".normalize("NFD")],
  ])("is found in %j", async (frontmatter, name) => {
    expect((await discover(frontmatter, name)).registries).toMatchObject([{ rules: [{ id: "A" }] }]);
  });

  it.each([
    ["standards-registry: Rules.YML", "Rules.YML does not exist; rules.yml does, and letter case counts"],
    [`standards-registry: [${"rules.yml,".repeat(21)}]`, "more than 20 registries"],
    [`standards-registry: rules.yml${"\na: b".repeat(2000)}`, "frontmatter has more than 2000 lines"],
  ])("is refused with the cause: %#", async (frontmatter, cause) => {
    expect((await discover(frontmatter)).problems).toMatchObject([{ message: expect.stringContaining(cause) }]);
  });

  it("is never lost in silence, whatever the entry after it holds", async () => {
    const noise = textOf(
      "\n",
      "\r\n",
      " ",
      "\t",
      ": ",
      "- ",
      "[",
      "{",
      '"',
      "'",
      "*a",
      "&a",
      "|",
      "#",
      "é",
      "metadata",
    );
    await fc.assert(
      fc.asyncProperty(noise, async (text) => {
        const { registries } = await discover(`standards-registry: rules.yml\ndescription: ${text}`);
        expect(registries).toHaveLength(1);
      }),
    );
  });
});

describe("a guide", () => {
  it("is found by an ending in capitals, and imports a name whose accent is encoded otherwise", async () => {
    const source = memorySource({ ".claude/rules/A.MD": "@../../guía.md".normalize("NFD"), "guía.md": "Never." });
    const { guides } = await findGuides(source, () => false);
    expect(guides.map(({ path }) => path)).toEqual([".claude/rules/A.MD", "guía.md"]);
  });

  it("past a limit is listed as not measured", async () => {
    const many = Array.from({ length: 12 }, (_, at) => [`.claude/rules/${10 + at}.md`, "\n".repeat(9000)]);
    const source = memorySource({ "CLAUDE.md": "- a\n".repeat(10_001), ...Object.fromEntries(many) });
    expect((await findGuides(source, () => false)).notMeasured).toEqual([
      { what: "CLAUDE.md", reason: "guide not read: it has more than 10000 lines" },
      { what: ".claude/rules/21.md", reason: expect.stringContaining("past 4 MiB or 100000 lines") },
    ]);
  });

  const markdown = textOf(
    ...["\n", "\n\n", "- ", "1. ", "# ", "> ", "```", "`", "|", "---", "<!--", "-->", ": ", '"', "é", "❌"],
    ...["Never use ", "Always name tests well", "`a`", ". "],
  );

  it("gives the same statements with CRLF, a BOM and decomposed accents", async () => {
    await fc.assert(
      fc.asyncProperty(markdown, async (text) => {
        const saved = `\ufeff${text.normalize("NFD").replaceAll("\n", "\r\n")}`;
        expect(await readStatements(saved)).toEqual(await readStatements(text));
      }),
    );
  });

  it("imports to a registry that a second import leaves alone", async () => {
    await fc.assert(
      fc.asyncProperty(markdown, async (text) => {
        const request = { guides: [{ path: "CLAUDE.md", text, paths: ["**"] }], path: "r.yml" };
        const first = await importGuides(request);
        expect((await importGuides({ ...request, existing: first.text })).text).toBe(first.text);
      }),
    );
  });
});
