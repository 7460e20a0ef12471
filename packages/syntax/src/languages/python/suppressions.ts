import type { Directive, Language } from "../../language";
import { shapeAs } from "../../shape";

const lint = "lint-suppression";
const type = "type-escape";
const CODES = "(?::\\s*(?<rules>[A-Z]+\\d+(?:[\\s,]+[A-Z]+\\d+)*))?";
const NAMES = "(?<rules>[\\w-]+(?:\\s*,\\s*[\\w-]+)*)";
const BRACKETED = "(?:\\s?\\[(?<rules>[^\\]]*)\\])?";
/** Another tool's directive on the same line explains nothing. */
const REASON = "(?:\\s*(?:--?|#(?!\\s*(?:noqa|nosec|pragma|\\w+:)))\\s(?<reason>.*))?";

/** One comment may hold several directives, each after its own `#`. */
const spelt = (source: string): RegExp => new RegExp(`(?:^|#\\s*)${source}${REASON}`, "i");

export const directives: readonly Directive[] = [
  { kind: lint, family: "noqa", pattern: spelt(`noqa\\b${CODES}`) },
  { kind: lint, family: "noqa", scope: "file", pattern: spelt(`(?:ruff|flake8)\\s?[:=]\\s*noqa\\b${CODES}`) },
  { kind: lint, family: "noqa", pattern: spelt("ruff:\\s*ignore\\[(?<rules>[^\\]]*)\\]") },
  { kind: lint, family: "noqa", scope: "region", pattern: spelt("ruff:\\s*disable\\[(?<rules>[^\\]]*)\\]") },
  {
    kind: lint,
    family: "pylint",
    scopeAlone: "region",
    pattern: spelt(`pylint:\\s*disable\\s*=\\s*(?:all\\b|${NAMES})`),
  },
  { kind: lint, family: "pylint", pattern: spelt(`pylint:\\s*disable-next\\s*=\\s*(?:all\\b|${NAMES})`) },
  { kind: lint, family: "pylint", scope: "file", pattern: spelt("pylint:\\s*skip-file") },
  { kind: lint, family: "bandit", pattern: spelt("nosec\\b(?::?\\s*(?<rules>B\\d+(?:[\\s,]+B\\d+)*))?") },
  { kind: lint, family: "pycharm", pattern: spelt(`noinspection\\s+${NAMES}`) },
  { kind: lint, family: "scanner", pattern: spelt("(?:NOSONAR|nosemgrep)\\b") },

  { kind: type, family: "ignore", scopeAlone: "file", pattern: spelt(`type:\\s*ignore\\b${BRACKETED}`) },
  { kind: type, family: "ignore", pattern: spelt(`(?:pyright|ty|pyrefly|zuban):\\s*ignore(?![\\w-])${BRACKETED}`) },
  { kind: type, family: "ignore", pattern: spelt(`pyre-(?:ignore|fixme)(?![\\w-])${BRACKETED}`) },
  { kind: type, family: "ignore", scopeAlone: "region", pattern: spelt(`pytype:\\s*disable=${NAMES}`) },
  {
    kind: type,
    family: "ignore",
    scope: "file",
    pattern: /^(?:(?:mypy|pyrefly):.*\bignore[-_]errors\b(?!\s*=\s*False)|pyre-ignore-all-errors|pytype:\s*skip-file)/,
  },
  {
    kind: type,
    family: "ignore",
    scope: "file",
    pattern: /^mypy:.*\bdisable[-_]error[-_]code\s*=\s*"?(?<rules>[\w\s,-]*)/,
  },
  {
    kind: type,
    family: "ignore",
    scope: "file",
    pattern: /^mypy:\s*(?<rules>(?:allow|no-(?:warn|check|strict))[\w-]*)/,
  },
  { kind: type, family: "ignore", scope: "file", pattern: /^pyright:(?<rules>.*\breport\w+\s*=\s*(?:false|none)\b)/ },

  { kind: "coverage-ignored", family: "coverage", pattern: spelt("pragma[:\\s]?\\s*(?:lax\\s)?no\\s*cover\\b") },
  { kind: "coverage-ignored", family: "coverage", pattern: spelt("pragma[:\\s]?\\s*no\\s*(?<rules>branch)\\b") },
];

export const escapes: Language["escapes"] = {
  call: (node) => {
    const call = shapeAs(node, "call");
    const toAny = call?.name === "cast" && /^["']?(\w+\.)?Any["']?$/.test(call.args[0]?.text ?? "");
    return toAny ? { kind: type, family: "any" } : undefined;
  },
  decorator: ({ text }) =>
    /^@(\w+\.)?no_type_check\s*$/.test(text) ? { kind: type, family: "ignore", scope: "region" } : undefined,
};
