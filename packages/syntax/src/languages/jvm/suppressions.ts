import type { Directive, Escape, Language } from "../../language";
import { stringOf } from "../../shape";
import { forTypes } from "../../shape-builders";
import type { SyntaxNode } from "../../tree";
import { ANNOTATION_TYPES, type Annotation, annotationsAt, argumentOf, valuesOf } from "./annotations";

const lint = "lint-suppression";
const coverage = { kind: "coverage-ignored", family: "coverage" } as const;

const FAMILIES = new Map([
  ["SuppressWarnings", "suppress"],
  ["Suppress", "suppress"],
  ["SuppressLint", "android-lint"],
  ["SuppressFBWarnings", "spotbugs"],
  ["SuppressForbidden", "forbidden-apis"],
]);
/** Kotlin's names for warnings that Java has too, so that converting a file adds no suppression. */
const JAVA_SPELLINGS = new Map([
  ["UNCHECKED_CAST", "unchecked"],
  ["DEPRECATION", "deprecation"],
  ["UNUSED", "unused"],
]);
const EXCLUDES_COVERAGE =
  /^(?:(?:Coverage|Kover|Jacoco)(?:Ignore|Excluded?)\w*|(?:Exclude|Ignore|No|Skip)\w*(?:Coverage|Ja[cC]o[cC]o|Kover|Generated)\w*)$/;

export const suppressionHint =
  /Suppress|Generated|Coverage|Kover|Ja[cC]o[cC]o|NOSONAR|NOPMD|CHECKSTYLE|CS(?:OFF|IGNORE)|noinspection|ktlint|nosemgrep|CLOVER|COVERAGE/;

export const directives: readonly Directive[] = [
  { kind: lint, family: "scanner", pattern: /(?:^|\s)(?:NOSONAR|nosemgrep)\b(?<reason>.*)/ },
  { kind: lint, family: "pmd", pattern: /(?:^|\s)NOPMD\b(?<reason>.*)/ },
  { kind: lint, family: "suppress", pattern: /^noinspection\s+(?<rules>\w+(?:\s*,\s*\w+)*)/ },
  {
    kind: lint,
    family: "checkstyle",
    scope: "region",
    pattern: /^(?:CHECKSTYLE[:. ] ?OFF|CSOFF)\b(?:: ?(?<rules>\w+))?/,
  },
  {
    kind: lint,
    family: "checkstyle",
    pattern: /^(?:SUPPRESS CHECKSTYLE|CHECKSTYLE[:. ](?:IGNORE|SUPPRESS)|CSIGNORE)\b(?::? ?(?<rules>\w+))?/,
  },
  { kind: lint, family: "ktlint", pattern: /^ktlint-disable\b(?<rules>.*)/ },
  { ...coverage, scope: "region", pattern: /^(?:CLOVER:OFF|\$COVERAGE-(?:IGNORE|OFF)\$)/ },
];

export const escapes: NonNullable<Language["escapes"]> = forTypes(ANNOTATION_TYPES, (node: SyntaxNode) => {
  const found = annotationsAt(node).map(escapeOf).find(Boolean);
  return found && { ...found, ...reachOf(node) };
});

function escapeOf(annotation: Annotation): Escape | undefined {
  const { name, from, given } = annotation;
  // The `@Generated` of code generators names the tool and is gone from the class file, so JaCoCo never sees it.
  const isBareGenerated = name === "Generated" && given.length === 0 && !/^(javax|jakarta)\./.test(from);
  if (isBareGenerated || EXCLUDES_COVERAGE.test(name)) return coverage;
  const family = FAMILIES.get(name);
  if (!family) return undefined;
  const written = name === "SuppressForbidden" ? [] : valuesOf(annotation, "value", "names");
  // With no names, `@Suppress` is Android's way to skip a test.
  if (family === "suppress" && written.length === 0) return undefined;
  const rules = written.map((rule) => stringOf(rule) ?? rule.text).map((rule) => JAVA_SPELLINGS.get(rule) ?? rule);
  const mild = argumentOf(annotation, "justification", "reason") !== undefined;
  return { kind: lint, family, rules: rules.some((rule) => /^all$/i.test(rule)) ? [] : rules, mild };
}

function reachOf(annotation: SyntaxNode): Pick<Escape, "scope" | "target"> {
  if (annotation.type === "file_annotation") return { scope: "file" };
  const owner = annotation.parent?.type === "modifiers" ? annotation.parent.parent : annotation.parent;
  const isLoose = annotation.parent?.type !== "modifiers";
  const is = isLoose ? undefined : owner?.shape?.is;
  if (is === "type" || is === "function") return { scope: "region", target: owner?.child("name") };
  return { target: owner?.namedChildren.find(({ start }) => start >= annotation.end) };
}
