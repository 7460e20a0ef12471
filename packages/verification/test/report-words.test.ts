import { expect, it } from "vitest";
import { tierFor } from "../src/report/tier";
import { familiesOf, TOOL_FAMILIES, type ToolFamily } from "../src/report/tool-families";

const TOOLS: Record<ToolFamily, string[]> = {
  "Curated MCP docs lookup": [
    "mcp__context7__query-docs",
    "mcp__context7__*",
    "mcp__plugin_context7_context7__resolve-library-id",
    "Context7 MCP",
    "get-library-docs",
    "MCP (context7)",
  ],
  "Direct vendor docs": [
    "WebFetch",
    "web_fetch",
    "Bash: curl",
    "Bash(wget:*)",
    "mcp__fetch__fetch",
    "WebFetch(domain:docs.github.com)",
    "Direct URL fetch",
    "WebFetch (different from the Generator's Context7)",
    "WebFetch, not WebSearch",
  ],
  "GitHub access": [
    "gh",
    "`gh` CLI",
    "Bash: gh",
    "Bash(gh api:*)",
    "gh search code",
    "mcp__github__search_code",
    "mcp__github__*",
    "get_file_contents",
    "WebFetch (raw.githubusercontent.com)",
    "gh CLI via Bash",
  ],
  "Web search": [
    "WebSearch",
    "web_search",
    "google_web_search",
    "web_search_preview",
    "mcp__brave-search__brave_local_search",
    "mcp__exa__search",
  ],
  "Vendor-specific MCP": [
    "mcp__firebase__list_apps",
    "Dart MCP",
    "mcp__dart__run_tests",
    "mcp__stripe__fetch_resources",
    "mcp__aws__search_docs",
  ],
  "Local execution": [
    "Bash",
    "command_execution",
    "run_shell_command",
    "PowerShell",
    "Bash: npm",
    "run_shell_command: pytest",
    "the test suite",
    "vitest",
    "BashOutput",
  ],
};

it.each(
  TOOL_FAMILIES.flatMap((family) => [family, family.toUpperCase(), ...TOOLS[family]].map((tool) => [tool, family])),
)("%s is in %s", (tool, family) => {
  expect(familiesOf([tool])).toEqual([family]);
});

it.each([
  "Read",
  "Grep",
  "Glob",
  "Edit",
  "Write",
  "MultiEdit",
  "apply_patch",
  "read_file",
  "read_many_files",
  "grep_search",
  "search_file_content",
  "ToolSearch",
  "Read(test/a.test.ts)",
  "Bash: rg",
  "Bash: cat",
  "Bash: test",
  "Bash: [",
  "mcp__filesystem__read_file",
  "thought",
  "",
])("%j is in no family", (tool) => expect(familiesOf([tool])).toEqual([]));

it("finds each family of a list once, in the table's order", () => {
  expect(familiesOf(["Bash(npm test, gh api) + WebFetch", "gh / Context7"])).toEqual([
    "Curated MCP docs lookup",
    "Direct vendor docs",
    "GitHub access",
    "Local execution",
  ]);
});

it.each([
  ["How does the login flow work?", "login"],
  ["Hashing PASSWORDS", "PASSWORDS"],
  ["OAuth2 scopes", "OAuth2"],
  ["token\nsigning", "token signing"],
  ["node:crypto", "crypto"],
  ["Breaking changes in v5", "Breaking changes"],
  ["what getAuthHeader() returns", "Auth"],
  ["the refresh_token's lifetime", "refresh token"],
  ["the Authorization header", "Authorization"],
  ["ログインの流れ", "ログイン"],
])("%j needs T1", (text, word) => expect(tierFor(text)).toEqual({ tier: "T1", word }));

it.each([
  "The author of an authoritative guide",
  "REQUEST CHANGES to public APIs and layout primitives",
  "a non-breaking change",
  "line breaking in cryptocurrency prices",
  "the lexer's next token, and a function's signature",
  "to log in JSON format",
  "the sign in front of a number",
  "see https://example.org/auth/login",
])("%j demands no tier", (text) => expect(tierFor(text)).toBeUndefined());
