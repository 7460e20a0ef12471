import type { Directive, Language } from "../../language";
import { shapeAs } from "../../shape";

const lint = "lint-suppression";
/** At the start of the comment, or of a line of a docblock. Prose that mentions a directive is none. */
const spelt = (source: string): RegExp => new RegExp(`(?:^|\\n)[ \\t*]*${source}`, "g");
const SNIFFS = "(?![\\w-])(?<rules>(?:(?!--).)*)(?:--(?<reason>.*))?";
const ISSUES = "[ \\t]+(?<rules>[\\w.]+(?:, ?[\\w.]+)*)(?<reason>.*)";

export const directives: readonly Directive[] = [
  { kind: lint, family: "phpcs", pattern: spelt(`@?phpcs:ignore${SNIFFS}`) },
  { kind: lint, family: "phpcs", scope: "region", pattern: spelt(`@?phpcs:disable${SNIFFS}`) },
  { kind: lint, family: "phpcs", scope: "file", pattern: spelt("@?(?:phpcs:ignoreFile|codingStandardsIgnoreFile)") },
  { kind: lint, family: "phpcs", scope: "region", pattern: spelt("@codingStandardsIgnoreStart") },
  { kind: lint, family: "phpcs", pattern: spelt("@codingStandardsIgnoreLine") },
  { kind: lint, family: "phpcs", pattern: spelt(`@phpcsSuppress${ISSUES}`) },
  { kind: lint, family: "phpmd", pattern: spelt(`@SuppressWarnings ?\\(["']?(?:PHPMD\\.?)?(?<rules>\\w*)`) },
  { kind: lint, family: "inspection", pattern: spelt(`@noinspection${ISSUES}`) },
  { kind: lint, family: "mago", pattern: spelt("@mago-(?:ignore|expect) (?<rules>\\S+)(?<reason>.*)") },
  { kind: lint, family: "scanner", pattern: /^(?:NOSONAR|nosemgrep)\b/ },

  { kind: "type-escape", family: "phpstan", pattern: spelt("@phpstan-ignore-(?:next-)?line\\b(?<reason>.*)") },
  { kind: "type-escape", family: "phpstan", pattern: spelt(`@phpstan-ignore${ISSUES}`) },
  { kind: "type-escape", family: "psalm", pattern: spelt(`@psalm-suppress${ISSUES}`) },
  { kind: "type-escape", family: "phan", pattern: spelt(`@(?:phan-)?suppress(?:-(?:next|current)-line)?${ISSUES}`) },
  { kind: "type-escape", family: "phan", scope: "file", pattern: spelt(`@phan-file-suppress${ISSUES}`) },

  { kind: "coverage-ignored", family: "coverage", pattern: spelt("@codeCoverageIgnore\\b(?<reason>.*)") },
  { kind: "coverage-ignored", family: "coverage", scope: "region", pattern: spelt("@codeCoverageIgnoreStart\\b") },
];

export const escapes: Language["escapes"] = {
  attribute: (node) => {
    const name = shapeAs(node, "call")?.name;
    if (name === "CodeCoverageIgnore") return { kind: "coverage-ignored", family: "coverage" };
    return name === "SuppressWarnings" ? { kind: lint, family: "phpmd" } : undefined;
  },
};
