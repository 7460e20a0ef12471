import type { Directive, Language } from "../../language";
import type { SyntaxNode } from "../../tree";

const lint = "lint-suppression";
const RULES_AND_REASON = "(?:\\s+(?<rules>(?:(?!--).)*))?(?:--(?<reason>.*))?$";
const spelt = (start: string): RegExp => new RegExp(`^${start}${RULES_AND_REASON}`, "s");

export const directives: readonly Directive[] = [
  { kind: lint, family: "eslint", pattern: spelt("(?:es|ox)lint-disable-(?:next-)?line") },
  { kind: lint, family: "eslint", scope: "file", pattern: spelt("(?:es|ox)lint-disable") },
  {
    kind: lint,
    family: "eslint",
    scope: "file",
    pattern: /^eslint\s+["']?(?<rules>[\w@/-]+)["']?\s*:\s*\[?\s*(?:0|["']?off)/,
  },
  { kind: lint, family: "biome", pattern: /^biome-ignore\s+(?<rules>lint[^:]*)(?::(?<reason>.*))?/s },
  {
    kind: lint,
    family: "biome",
    scope: "region",
    pattern: /^biome-ignore-start\s+(?<rules>lint[^:]*)(?::(?<reason>.*))?/s,
  },
  { kind: lint, family: "biome", scope: "file", pattern: /^biome-ignore-all\s+(?<rules>lint[^:]*)/ },
  { kind: lint, family: "deno", pattern: spelt("deno-lint-ignore") },
  { kind: lint, family: "deno", scope: "file", pattern: spelt("deno-lint-ignore-file") },
  { kind: lint, family: "tslint", pattern: /^tslint:disable-(?:next-)?line:?(?<rules>.*)/ },
  { kind: lint, family: "tslint", scope: "file", pattern: /^tslint:disable(?:$|:(?<rules>.*))/ },
  { kind: lint, family: "jshint", pattern: /^jshint ignore:(?:line|start)/ },
  { kind: lint, family: "scanner", pattern: /^(?:NOSONAR|nosemgrep)\b/ },

  { kind: "type-escape", family: "ts-comment", pattern: /^@ts-ignore\b/ },
  { kind: "type-escape", family: "ts-comment", pattern: /^@ts-expect-error\b(?<reason>.*)/ },
  { kind: "type-escape", family: "ts-comment", scope: "file", pattern: /^@ts-nocheck\b/ },
  { kind: "type-escape", family: "flow", pattern: /^\$Flow(?:FixMe|Ignore|ExpectedError)\b/ },
  { kind: "type-escape", family: "any", pattern: /^@type\s*\{\s*any\s*\}/ },

  { kind: "coverage-ignored", family: "coverage", scope: "file", pattern: /^(?:istanbul|[cv]8) ignore file\b/ },
  {
    kind: "coverage-ignored",
    family: "coverage",
    scope: "region",
    pattern: /^(?:(?:istanbul|[cv]8) ignore start|node:coverage disable)\b/,
  },
  {
    kind: "coverage-ignored",
    family: "coverage",
    pattern: /^(?:istanbul|[cv]8|node:coverage) ignore (?:next|if|else)\b(?:[^-]*--(?<reason>.*))?/,
  },
];

export const escapes: Language["escapes"] = {
  predefined_type: (node) => {
    if (node.text !== "any" || isKeyConstraint(node)) return undefined;
    const isCast = node.parent?.type === "as_expression" || node.parent?.parent?.type === "type_assertion";
    return { kind: "type-escape", family: "any", mild: !isCast };
  },
  as_expression: (node) => {
    const [value, target] = node.namedChildren;
    const inner = value?.type === "parenthesized_expression" ? value.namedChildren[0] : value;
    const throughUnknown = inner?.type === "as_expression" && inner.namedChildren[1]?.text === "unknown";
    return throughUnknown && target?.text !== "any" ? { kind: "type-escape", family: "any" } : undefined;
  },
};

/** `keyof any` is the precise type of a property key. */
function isKeyConstraint(node: SyntaxNode): boolean {
  return node.parent?.type === "index_type_query";
}
