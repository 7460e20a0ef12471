export const TOOL_FAMILIES = [
  "Curated MCP docs lookup",
  "Direct vendor docs",
  "GitHub access",
  "Web search",
  "Vendor-specific MCP",
  "Local execution",
] as const;
export type ToolFamily = (typeof TOOL_FAMILIES)[number];

/** `files` reads or edits the project, or plans, which both sides do. */
type Use = ToolFamily | "files" | "unknown";

const MAX_NAME = 500;
const FILE_TOOLS =
  /^(?:(?:read|write|edit|view|open|list|create)(?: many)?(?: files?| director(?:y|ies)| dir| image)?|(?:multi|notebook) (?:edit|read)|replace|apply patch|file (?:change|read(?:ing)?|edit(?:ing)?)|str replace.*|glob|grep(?: search)?|search file content|(?:codebase|file|tool) search|todo (?:write|list)|write todos|update plan|task|agent|skill|structured output|(?:mcp )?filesystem\b.*)$/;
const FILE_PROGRAMS =
  /^(?:cat|head|tail|less|nl|ls|tree|find|fd|rg|e?grep|sed|awk|cut|sort|uniq|tr|wc|jq|diff|stat|file|pwd|cd|echo|printf|true|mkdir|cp|mv|rm|touch|tee|base64|git)\b/;
const BUILTINS = /^(?:test|false|set|export|sleep|which|type|date|read|exit|basename|dirname|realpath)?$/;
const SHELL =
  /^(?:bash|sh|zsh|shell|local shell|power shell|terminal|command execution|run shell command|exec command)$/;

/** In order: `mcp__github__search_code` is GitHub's, and not a search or another vendor's server. */
const PATTERNS: readonly (readonly [RegExp, Use])[] = [
  [FILE_TOOLS, "files"],
  [/\bcurated\b|context ?7|deep ?wiki|resolve library id|get library docs|query docs/, "Curated MCP docs lookup"],
  [/git ?hub|\bgh\b|^(?:get file contents|search (?:code|issues|repositories))$/, "GitHub access"],
  [
    /\bweb ?search|google search|search engine|\b(?:brave|bing|exa|tavily|perplexity|duck ?duck ?go)\b|^(?:search|google)$/,
    "Web search",
  ],
  [
    /\b(?:web ?)?fetch\b|\b(?:curl|wget|firecrawl|browser)\b|\bdirect url|\b(?:vendor|official) doc/,
    "Direct vendor docs",
  ],
  [/\bmcp\b/, "Vendor-specific MCP"],
  [SHELL, "Local execution"],
  [/\blocal(?:ly)?\b|\b(?:tests?|profiler|static analy\w+|benchmarks?|bash|shell)\b/, "Local execution"],
  [
    /^(?:npm|npx|pnpm|yarn|node|python3?|pytest|vitest|jest|tsc|eslint|cargo|go|make|gradlew?|mvn)\b/,
    "Local execution",
  ],
  [FILE_PROGRAMS, "files"],
];

/** A remark on what was not used, as in "WebFetch (different from the Generator's Context7)". */
const CONTRAST =
  /\b(?:(?:different|distinct|disjoint) from|instead of|rather than|unlike|without|not|no|vs\.?) [^)]*/gi;
const SEPARATOR = /[,;+&、]| \/ | and | then /;

/** The families that tools' names, or families' names, stand for, in the order of `TOOL_FAMILIES`. */
export function familiesOf(tools: readonly string[]): ToolFamily[] {
  const uses = new Set(tools.flatMap(usesOf));
  return TOOL_FAMILIES.filter((family) => uses.has(family));
}

export function isUnknownTool(tool: string): boolean {
  return usesOf(tool).every((use) => use === "unknown");
}

function usesOf(tool: string): Use[] {
  const text = tool.slice(0, MAX_NAME).replace(/\s+/g, " ").replace(CONTRAST, "");
  const calls = text.replace(/\([^()]*\)/g, (inside) => inside.replace(new RegExp(SEPARATOR, "g"), "\n"));
  return calls.split(SEPARATOR).flatMap((call) => {
    const [, name = "", detail = ""] = /^(.*?)(?:(?:\(|: | [—–] )(.*))?$/s.exec(call) ?? [];
    const details = detail.split("\n").filter((one) => /[\p{L}\p{N}[]/u.test(one));
    // A shell is whatever it ran: `Bash(gh api)`, "Bash: curl".
    if (SHELL.test(words(name)) && details.length > 0) return details.map(programUse);
    const use = useOf(name);
    const isVague = use === "unknown" || words(name) === "mcp";
    if (isVague && details.some((one) => useOf(one) !== "unknown")) return details.map(useOf);
    if (use === "Direct vendor docs" && details.length > 0) return details.map(pageUse);
    return [use];
  });
}

function programUse(command: string): Use {
  const program = words(command);
  if (/^gh\b/.test(program)) return "GitHub access";
  if (/^(?:curl|wget)\b/.test(program)) return pageUse(command);
  return FILE_PROGRAMS.test(program) || BUILTINS.test(program) ? "files" : "Local execution";
}

function pageUse(page: string): Use {
  return /(?<!docs\.)\bgithub(?:usercontent)?\.com/i.test(page) ? "GitHub access" : "Direct vendor docs";
}

function useOf(name: string): Use {
  // A server decides, whatever its tools are called.
  const text = words(/^\W*mcp__.+?(?=__)/.exec(name)?.[0] ?? name);
  return PATTERNS.find(([pattern]) => pattern.test(text))?.[1] ?? "unknown";
}

/** `WebFetch`, `web_fetch` and "web fetch" are the same words. */
function words(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}
