import type { Directive, Escape, Language } from "../../language";
import type { SyntaxNode } from "../../tree";
import { argumentsOf, wordBefore } from "./macros";

const coverage = { kind: "coverage-ignored", family: "coverage" } as const;
const NOT_COUNTED =
  /[[,]\s*(coverage\(off\)|no_coverage\b|tarpaulin::skip\b)|\bnot\((tarpaulin_include|tarpaulin|coverage)\)\)\]|\(tarpaulin,\s*skip\)/;

export const directives: readonly Directive[] = [
  { ...coverage, pattern: /^(?:(?:L|GR)COV_EXCL_(?:BR_)?LINE|grcov-excl-(?:br-)?line|cov:ignore-line)\b(?<reason>.*)/ },
  {
    ...coverage,
    scope: "region",
    pattern: /^(?:(?:L|GR)COV_EXCL_(?:BR_)?START|grcov-excl-(?:br-)?start|cov:ignore-start)\b(?<reason>.*)/,
  },
  { kind: "lint-suppression", family: "scanner", pattern: /^(?:NOSONAR|nosemgrep)\b/ },
];

export const escapes: Language["escapes"] = {
  token_tree: allowed,
  attribute_item: (node) => (NOT_COUNTED.test(node.text) ? { ...coverage, target: itemAfter(node) } : undefined),
  inner_attribute_item: (node) => (NOT_COUNTED.test(node.text) ? { ...coverage, scope: "file" } : undefined),
};

/** The list of `allow(..)` or `expect(..)`: in an attribute, in a `cfg_attr`, or in code that a macro writes. */
function allowed(list: SyntaxNode): Escape | undefined {
  if (!/^(allow|expect)$/.test(wordBefore(list))) return undefined;
  let holder = list.parent;
  while (holder?.type === "token_tree" && wordBefore(holder) === "cfg_attr") holder = holder.parent;
  const bracket = holder?.type === "attribute" ? holder.parent?.childOfType("[") : holder;
  const opening =
    bracket && /#!?\[$/.exec(list.file.text.slice(Math.max(0, bracket.start - 2), bracket.start + 1))?.[0];
  if (!opening) return undefined;

  const parts = argumentsOf(list).map((part) => part.map(({ text }) => text).join(""));
  const rules = parts.filter((part) => !part.startsWith("reason="));
  if (rules.length === 0) return undefined;
  const scope =
    opening === "#[" ? "line" : list.closest(({ type }) => /^(block|mod_item)$/.test(type)) ? "region" : "file";
  const mild = scope !== "file" && rules.length < parts.length;
  const target = holder?.parent?.type === "attribute_item" ? itemAfter(holder.parent) : undefined;
  return { kind: "lint-suppression", family: "rustc", rules, scope, mild, target };
}

function itemAfter({ parent, end }: SyntaxNode): SyntaxNode | undefined {
  return parent?.children.find(({ start, type }) => start >= end && type !== "attribute_item");
}
