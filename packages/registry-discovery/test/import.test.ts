import { memorySource } from "@proofmark/core";
import { findGuides, importGuides, parseRegistry, readStatements, selectRules } from "@proofmark/registry-discovery";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const path = "rules.yml";
const draft = (text, existing?) =>
  importGuides({ guides: [{ path: "CLAUDE.md", text, paths: ["**"] }], path, existing });
const titles = async (text) => (await draft(text)).rules.map(({ title }) => title);

describe("readStatements", () => {
  it("keeps lines, labels and lead-ins, and skips frontmatter and comments", async () => {
    const text =
      "---\na: b\n---\n# Top\n<!-- x\n\ny -->\nNever:\n\n8. **Eat** `<!--`\n8b. Drink\n   - tea\n\n```\nls\n```\n\n|A|B|\n|-|-|\n|1|2|";
    const headings = ["Top"];
    expect(await readStatements(text.replaceAll("\n", "\r\n"))).toMatchObject([
      { kind: "heading", text: "Top", line: 4, headings: [] },
      { kind: "paragraph", text: "Never:", line: 8, headings },
      { kind: "item", text: "Eat `<!--`", line: 10, endLine: 10, label: "8", leadIn: "Never:" },
      { kind: "item", text: "Drink", line: 11, label: "8b", leadIn: "Never:" },
      { kind: "item", text: "tea", line: 12, leadIn: "Drink" },
      { kind: "code", text: "ls", line: 15 },
      { kind: "row", text: "A | B", line: 18 },
      { kind: "row", text: "1 | 2", line: 20, leadIn: "A | B" },
    ]);
  });
});

describe("importGuides", () => {
  it.each([
    ["## Don't\n- Use globals\n- Never sleep in tests", ["Don't: Use globals", "Never sleep in tests"]],
    ["**Never:**\n- Read the clock directly", ["Never: Read the clock directly"]],
    ["## Don't\n### Tests\n- Mock the database", ["Don't: Mock the database"]],
    ["- ❌ Throw strings", ["Avoid: Throw strings"]],
    ["The old client is slow. Do not call it.", ["The old client is slow. Do not call it."]],
    [
      "- NUNCA guardar claves en el código\n- 禁止使用全局变量",
      ["NUNCA guardar claves en el código", "禁止使用全局变量"],
    ],
    ["This is a shop.\n- `make x` - Build all\n- [Docs](a.md)\n- Test files are in `t/`\n```\nNever do this\n```", []],
    ["- Never force-push\n- Run the linter first\n- Never commit API keys", ["Never commit API keys"]],
  ])("reads %j", async (text, expected) => expect(await titles(text)).toEqual(expected));

  it.each([
    "Every public function has a docstring.",
    "Each migration is reversible, so that a release can be undone.",
    "All amounts of money are integer cents.",
    "Errors: every error that reaches a user has a code.",
    "Every change to the API comes with a changelog entry.",
    "Card numbers are never written to a log.",
    "Cada función pública tiene un comentario.",
  ])("takes %j for a rule among rules, and nowhere else", async (sentence) => {
    for (const above of ["## Rules\n- ", "# Shop\n## Conventions\n", "# Shop\n## Code style\n### Python\n1. "])
      expect(await titles(above + sentence)).toEqual([expect.stringContaining(sentence)]);
    for (const above of ["- ", "## How it works\n- ", "# Guidelines\n## Architecture\n"])
      expect(await titles(above + sentence)).toEqual([]);
  });

  it.each([
    "All rules are checked in CI.",
    "All of these are explained in the wiki.",
    "Each of the following has an example.",
    "Every release reaches thousands of shops.",
    "Every new field silently slips past such a check, and the list is then wrong.",
    "This is always a surprise to newcomers.",
    "Every function has a docstring?",
  ])("does not take %j for one", async (sentence) => expect(await titles(`## Rules\n${sentence}`)).toEqual([]));

  it.each([
    "Never push to a shared array in a reducer.",
    "Always merge props with `cn`.",
    "Merge class names with `twMerge`.",
    "Never merge user input into a config object.",
    "Push side effects to the edges.",
    "Pull shared logic into a hook.",
    "Commit the transaction before sending mail.",
    "Use `navigate` rather than pushing onto the history stack.",
    "Never push heavy jobs to the main thread.",
  ])("keeps %j, which is about code", async (rule) => expect(await titles(`- ${rule}`)).toEqual([rule]));

  it.each([
    "Never push to main.",
    "Never push directly to `develop`.",
    "Do not push.",
    "Never push without asking.",
    "Always format the code before pushing.",
    "Push your changes at the end.",
    "Never merge your own PR.",
    "Do not merge a failing branch.",
    "Pull the latest version first.",
    "Push back on unclear requests.",
    "Commit small steps.",
    "~~Never use classes.~~",
  ])("leaves %j out", async (rule) => expect(await titles(`- ${rule}`)).toEqual([]));

  it("keeps IDs, edits and deletions, and reports what is gone", async () => {
    const lines = [
      "Never log card numbers",
      "Use integer cents for money",
      "Prefer small pure functions",
      "Avoid default exports",
    ];
    const first = await draft(lines.map((line) => `- ${line}`).join("\n"));
    const edited = first.text
      .replace("severity: important", "severity: blocking # ours")
      .replace(/ {2}- id: SMALL.*\n(?: {4}.*\n)+/, "  - { id: OWN-1, title: Ours }\n");
    const guide =
      "- Validate every webhook\n- Never log full card numbers\n- Use integer cents for money\n- Prefer small pure functions";
    const second = await draft(guide, edited);
    expect(second.rules.map(({ id, status }) => `${id} ${status}`)).toEqual([
      "VALIDATE-WEBHOOK added",
      "NO-LOG-CARD-NUMBERS updated",
      "INTEGER-CENTS-MONEY kept",
      "SMALL-PURE-FUNCTIONS deleted",
      "NO-DEFAULT-EXPORTS orphaned",
    ]);
    const { rules } = await parseRegistry(second.text, { path });
    expect(rules[0]).toMatchObject({
      title: "Never log full card numbers",
      severity: "blocking",
      source: "CLAUDE.md:2",
    });
    expect(rules[2]?.id).toBe("OWN-1");
    expect(second.text).toContain("# ours");
    await expect(draft(guide, edited.replace("version: 1", "version: 2"))).rejects.toThrow("later version");
  });

  it("scopes rules by folder, globs and importer, and leaves lockfiles out", async () => {
    const source = memorySource({
      "AGENTS.md": "- Never log tokens",
      "CLAUDE.md": "@AGENTS.md",
      "app/[id]/CLAUDE.md": "@more.md\n- Never log tokens",
      "app/[id]/more.md": "- Validate route params",
      ".cursor/rules/go.mdc": "---\nglobs: *.go\n---\n- Wrap returned errors",
    });
    const { guides } = await findGuides(source, () => true);
    const registry = await parseRegistry((await importGuides({ guides, path })).text, { path });
    const files = ["a/b.go", "app/[id]/c.ts", "pnpm-lock.yaml", "app/[id]/yarn.lock"];
    const { selected } = selectRules(
      [registry],
      files.map((path) => ({ path, language: "unknown", role: "source" })),
    );
    expect(selected.map(({ rule, paths }) => [rule.id, paths])).toEqual([
      ["NO-LOG-TOKENS", ["a/b.go", "app/[id]/c.ts"]],
      ["VALIDATE-ROUTE-PARAMS", ["app/[id]/c.ts"]],
      ["WRAP-RETURNED-ERRORS", ["a/b.go"]],
    ]);
  });

  it("gives a registry with no warning, which a second import leaves alone", async () => {
    const line = fc.tuple(fc.constantFrom("- Never ", "Use x ", "# ", "1. 禁止", "Avoid:\n- "), fc.string());
    const property = fc.asyncProperty(fc.array(line), async (lines) => {
      const guide = `- Never nap\n${lines.map((parts) => parts.join("")).join("\n")}`;
      const { text } = await draft(guide);
      expect((await parseRegistry(text, { path })).warnings).toEqual([]);
      expect((await draft(guide, text)).text).toBe(text);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
