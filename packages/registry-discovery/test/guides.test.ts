import { memorySource } from "@proofmark/core";
import { findModuleGuides } from "@proofmark/registry-discovery";
import { expect, it } from "vitest";

const CHANGED = ["api/src/a.ts", "web/b.tsx"];

async function guidesOf(files) {
  const { guides, notMeasured } = await findModuleGuides(memorySource(files), CHANGED);
  return { guides: Object.fromEntries(guides.map(({ path, paths }) => [path, paths])), notMeasured };
}

it("looks only along the changed files' ancestors, and counts a link and its target once", async () => {
  const source = memorySource({
    "AGENTS.md": "",
    "CLAUDE.md": { symlink: "AGENTS.md" },
    ".github/copilot-instructions.md": "",
    "api/GEMINI.md": "",
    "web/.claude/CLAUDE.md": "",
    "web/agents.md": "",
    "other/CLAUDE.md": "",
  });
  const listed = new Set();
  const watched = { ...source, list: (path) => listed.add(path) && source.list(path) };
  const { guides } = await findModuleGuides(watched, CHANGED);
  expect(guides.map(({ path, kind, paths }) => [path, kind, paths])).toEqual([
    [".github/copilot-instructions.md", "copilot", CHANGED],
    ["AGENTS.md", "agents", CHANGED],
    ["api/GEMINI.md", "gemini", ["api/src/a.ts"]],
    ["web/.claude/CLAUDE.md", "claude", ["web/b.tsx"]],
  ]);
  expect([...listed].sort()).toEqual(["", ".github", "api", "api/src", "web", "web/.claude"]);
});

it.each([
  [".cursor/rules/a.mdc", "globs: **/*.go, **/*.ts", ["api/src/a.ts"]],
  [".cursor/rules/a.mdc", "globs: *.{ts,tsx}", CHANGED],
  [".cursor/rules/a.mdc", "globs: [**/*.tsx, *.go]", ["web/b.tsx"]],
  [".cursor/rules/deep/a.mdc", "globs: ['web/**']\nalwaysApply: false", ["web/b.tsx"]],
  [".cursor/rules/a.mdc", "globs: *.go\nalwaysApply: true", CHANGED],
  [".cursor/rules/a.mdc", "description: on request\nglobs:", undefined],
  [".cursor/rules/a.md", "alwaysApply: true", undefined],
  ["api/.cursor/rules/a.mdc", "globs: src/**", ["api/src/a.ts"]],
  [".claude/rules/a.md", "paths:\n  - **/*.tsx\n  - docs/**", ["web/b.tsx"]],
  [".claude/rules/a.md", "name: all", CHANGED],
  [".github/instructions/a.instructions.md", 'applyTo: "**/*.ts,**/*.go"', ["api/src/a.ts"]],
])("applies %s with %j", async (path, frontmatter, paths) => {
  const found = await guidesOf({ [path]: `---\n${frontmatter}\n---\n` });
  expect(found).toEqual({ guides: paths ? { [path]: paths } : {}, notMeasured: [] });
});

it("follows imports through a cycle, but not out of the repository or from code", async () => {
  const found = await guidesOf({
    "api/CLAUDE.md":
      "See @../docs/style.md. Use @types/node, `@x.md`, dev@x.md, @gone.md and @~/mine.md\n```\n@x.md\n```",
    "api/x.md": "",
    "docs/style.md": "@./more.md",
    "docs/more.md": "@style.md",
  });
  const paths = ["api/src/a.ts"];
  const reason = "guide not read: it is not a file of this repository";
  expect(found).toEqual({
    guides: { "api/CLAUDE.md": paths, "docs/style.md": paths, "docs/more.md": paths },
    notMeasured: [
      { what: "@gone.md in api/CLAUDE.md", reason },
      { what: "@~/mine.md in api/CLAUDE.md", reason },
    ],
  });
});

it("says where a chain of imports was cut", async () => {
  const chain = Object.fromEntries([1, 2, 3, 4, 5, 6].map((hop) => [`${hop}.md`, `@${hop + 1}.md`]));
  expect((await guidesOf({ "CLAUDE.md": "@1.md", ...chain })).notMeasured).toEqual([
    { what: "@6.md in 5.md", reason: "guide not read: imports are followed for 5 hops" },
  ]);
});
