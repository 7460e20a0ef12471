import type { Directive, Escape, Language } from "../../language";
import { entryOf, stringOf } from "../../shape";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { readAttribute } from "./attributes";
import { codeIn } from "./calls";

const lint = "lint-suppression";
const coverage = "coverage-ignored";
const RULES = "\\s+(?:All\\b|(?<rules>[\\w.]+(?:, ?[\\w.]+)*))(?<reason>.*)";

export const directives: readonly Directive[] = [
  { kind: lint, family: "resharper", pattern: new RegExp(`^ReSharper disable once${RULES}`) },
  { kind: lint, family: "resharper", scope: "file", pattern: new RegExp(`^ReSharper disable(?! once)${RULES}`) },
  { kind: lint, family: "scanner", pattern: /^(?:NOSONAR|nosemgrep)\b/ },
  {
    kind: coverage,
    family: "coverage",
    scope: "region",
    pattern: /^(?:dotcover disable|ncrunch: ?no coverage start)/i,
  },
  { kind: coverage, family: "coverage", pattern: /^ncrunch: ?no coverage(?! start| end)/i },
  { kind: coverage, family: "stryker", pattern: /^Stryker disable once\b[^:]*(?::(?<reason>.*))?/i },
  { kind: coverage, family: "stryker", scope: "region", pattern: /^Stryker disable (?!once)[^:]*(?::(?<reason>.*))?/i },
];

export const escapes: Language["escapes"] = {
  preproc_pragma: (node) => {
    if (!node.childOfType("disable")) return undefined;
    const rules = codeIn(node).map(({ text }) => (/^\d+$/.test(text) ? `CS${text.padStart(4, "0")}` : text));
    return { kind: lint, family: "analyzer", rules, ...extentOf(node) };
  },
  preproc_nullable: (node) =>
    node.childOfType("disable") && { kind: "type-escape", family: "nullable", ...extentOf(node) },
  attribute,
};

/** A directive holds to the end of the file, unless a later one undoes it. */
function extentOf(directive: SyntaxNode): Pick<Escape, "scope" | "target"> {
  const ends = directive.file.memo(restoringDirectives);
  const own = codeIn(directive).map(({ text }) => text);
  const undoes = (end: SyntaxNode): boolean => {
    const rules = codeIn(end);
    return end.type === directive.type && (rules.length === 0 || rules.some(({ text }) => own.includes(text)));
  };
  const scope = ends.some((end) => end.start > directive.start && undoes(end)) ? "region" : "file";
  const next = codeIn(directive.parent).find(({ start }) => start > directive.start);
  return { scope, target: next?.child("name") ?? next };
}

function restoringDirectives({ root }: SourceFile): SyntaxNode[] {
  return root.all((node) => node.type.startsWith("preproc_") && node.childOfType("restore", "enable") !== undefined);
}

function attribute(node: SyntaxNode): Escape | undefined {
  const { name, args, named } = readAttribute(node);
  const isCoverage = /^ExcludeFrom(Code)?Coverage$/.test(name);
  if (!isCoverage && !/^(Unconditional)?SuppressMessage$/.test(name)) return undefined;
  const declaration = node.parent?.type === "global_attribute" ? undefined : node.parent?.parent;
  const scope = declaration || entryOf(named, "Target") ? "region" : "file";
  const reason = entryOf(named, "Justification");
  const mild = scope === "region" && reason !== undefined && !/^(<Pending>)?$/.test(stringOf(reason) ?? "given");
  const place = { scope, mild, target: declaration?.child("name") } as const;
  if (isCoverage) return { kind: coverage, family: "coverage", ...place };
  const check = args[1] ?? entryOf(named, "checkId");
  return {
    kind: lint,
    family: "analyzer",
    rules: [(stringOf(check) ?? check?.text ?? "").split(":")[0] ?? ""],
    ...place,
  };
}
