import type { Directive, Escape, Language } from "../../language";
import type { SyntaxNode } from "../../tree";

const lint = "lint-suppression";
const CHECKS = "\\b(?:\\((?<rules>[^)]*)\\))?(?<reason>.*)";
const IDS = "(?:\\s*\\[|\\s+)(?<rules>[\\w*-]+(?:, ?[\\w*-]+)*)(?<reason>.*)";
/** These tools find their word anywhere in a comment. In quotes or backticks it is only being talked about. */
const anywhere = (source: string): RegExp => new RegExp(`(?<![\\w\`"'])${source}`);

export const directives: readonly Directive[] = [
  { kind: lint, family: "nolint", pattern: anywhere(`NOLINT(?:NEXTLINE)?${CHECKS}`) },
  { kind: lint, family: "nolint", scope: "region", pattern: anywhere(`NOLINTBEGIN${CHECKS}`) },
  { kind: lint, family: "cppcheck", pattern: new RegExp(`^cppcheck-suppress(?:-macro)?${IDS}`) },
  { kind: lint, family: "cppcheck", scope: "region", pattern: new RegExp(`^cppcheck-suppress-begin${IDS}`) },
  { kind: lint, family: "cppcheck", scope: "file", pattern: new RegExp(`^cppcheck-suppress-file${IDS}`) },
  { kind: lint, family: "coverity", pattern: /^coverity\[(?<rules>\w+)\b[^\]]*\](?<reason>.*)/ },
  { kind: lint, family: "pc-lint", pattern: /^lint\s+(?:-save\s+)?(?<rules>[-!]e\S+)/ },
  { kind: lint, family: "oclint", pattern: /^!?OCLINT\b(?<reason>.*)/i },
  { kind: lint, family: "scanner", pattern: /^(?:NOSONAR|nosemgrep|flawfinder: ignore)\b/i },

  {
    kind: "coverage-ignored",
    family: "coverage",
    pattern: anywhere("(?:[LG]COV|GCOVR)_EXCL_(?:(?:EXCEPTION_)?BR_)?(?:LINE|FUNCTION)\\b(?<reason>.*)"),
  },
  {
    kind: "coverage-ignored",
    family: "coverage",
    scope: "region",
    pattern: anywhere("(?:[LG]COV|GCOVR)_EXCL_(?:(?:EXCEPTION_)?BR_)?START\\b"),
  },
];

export const escapes: Language["escapes"] = {
  preproc_call: (node) => (/^#\s*pragma$/.test(node.child("directive")?.text ?? "") ? pragma(node) : undefined),
  // `_Pragma("...")`, on its own or in the body of a macro.
  ...Object.fromEntries(
    ["call_expression", "preproc_arg"].map((type) => [
      type,
      (node: SyntaxNode) => (isOperator(node) ? pragma(node) : undefined),
    ]),
  ),
  attribute: (node) => {
    if (node.child("name")?.text !== "suppress") return undefined;
    return { kind: lint, family: "attribute", rules: /^[^(]*\((.*)\)/.exec(node.text)?.[1]?.match(/[\w.-]+/g) ?? [] };
  },
  string_literal: (node) => {
    const match = /^"oclint:suppress(?:\[([^\]]*)\])?"$/.exec(node.text);
    const isAnnotation = match && node.file.text.endsWith("annotate(", node.start);
    return isAnnotation ? { kind: lint, family: "oclint", rules: match[1] ? [match[1]] : [] } : undefined;
  },
};

function isOperator(node: SyntaxNode): boolean {
  const spelt = node.type === "preproc_arg" ? node.text : (node.child("function")?.text ?? "");
  return node.type === "preproc_arg" ? /\b(_Pragma|__pragma)\b/.test(spelt) : /^(_Pragma|__pragma)$/.test(spelt);
}

/** One family for all compilers: the same warning is often switched off for each of them. */
function pragma({ text }: SyntaxNode): Escape | undefined {
  const found = { kind: lint, family: "pragma", scope: "region" } as const;
  const warnings = [...text.matchAll(/\bdiagnostic\s+ignored\s*\\?"(-W[\w+=#-]+)/g)].flatMap(([, flag]) => flag ?? []);
  if (warnings.length > 0) return { ...found, rules: warnings };
  const [, how, numbers] = /\bwarning\s*\(\s*(disable|suppress)\s*:([\w\s]*)/.exec(text) ?? [];
  if (how) return { ...found, scope: how === "suppress" ? "line" : "region", rules: numbers?.match(/\w+/g) ?? [] };
  if (/\bwarning\s*\(\s*push\s*,\s*0/.test(text)) return found;
  return /\b(GCC|clang) system_header/.test(text) ? { ...found, scope: "file" } : undefined;
}
