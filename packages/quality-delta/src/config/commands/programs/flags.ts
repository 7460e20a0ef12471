import type { Check } from "../model";
import { oneOf } from "./options";

/** What a tool's arguments do to its verdict. */
export interface Flags {
  /** Matched against the joined arguments: with one of these it runs nothing, or always succeeds. */
  disarms?: RegExp;
  /** Matched against the joined arguments: each match lets more through. */
  lenient?: RegExp;
  /** Matched against the joined arguments: it rewrites snapshots instead of comparing them. */
  updates?: RegExp;
  /** Matched against the joined arguments: a strict mode, and how the same is spelled in a settings file. */
  strict?: readonly [flag: RegExp, setting: RegExp];
  /** Options that choose tests by name, tag or project. */
  filters?: RegExp;
  /** Options that leave paths out. */
  excludes?: RegExp;
  /** Options that switch rules off. */
  silences?: RegExp;
  /** Options whose number is a coverage floor. */
  floors?: RegExp;
  /** Options whose number must not rise. */
  ceilings?: RegExp;
  /** The files that it checks, when its operands choose among them. */
  files?: RegExp;
  /** Variables whose value is more arguments. */
  variables?: readonly string[];
}

/** Any of these runs of whole words. */
function phrase(...patterns: string[]): RegExp {
  return new RegExp(`(?<= |^)(?:${patterns.join("|")})(?= |$)`, "g");
}

const SCRIPTS = /\.(?:[cm]?[jt]sx?|vue|svelte)$/;
const PYTHON = /\.pyi?$/;

const JAVASCRIPT_TESTS: Flags = {
  disarms: phrase("--listTests", "--showConfig", "--dry-run", "--list", "--test-?[fF]ailure-?[eE]xit-?[cC]ode[= ]0"),
  lenient: phrase(
    "--pass-?[wW]ith-?[nN]o-?[tT]ests",
    "--dangerouslyIgnoreUnhandledErrors",
    "--allowOnly",
    "--(?:changed|onlyChanged|only-changed|onlyFailures|lastCommit)",
    "--retr(?:y|ies)[= ][1-9]\\d*",
    "--no-(?:check-)?coverage",
    "--(?:coverage|collectCoverage|typecheck)(?:\\.enabled)?[= ]false",
  ),
  updates: phrase("-u", "--update", "--updateSnapshot", "--(?:test-)?update-snapshots"),
  filters: oneOf(
    "-t -g --testNamePattern --test-name-pattern --test-skip-pattern --f?grep --grep-invert --testPathPatterns?",
  ),
  excludes: oneOf("--exclude --ignore --testPathIgnorePatterns --modulePathIgnorePatterns"),
  floors: oneOf("--coverage\\.thresholds\\.\\w+ --test-coverage-\\w+ --lines --branches --functions --statements"),
  files: SCRIPTS,
};

const RUST_WARNINGS: Flags = {
  strict: [phrase("(?:-D ?|--deny[= ])warnings"), /warnings\W{1,12}(?:deny|forbid)|-D\W{0,4}warnings/],
  variables: ["RUSTFLAGS"],
};

const COVERAGE_FLOORS = oneOf("--(?:cov-)?fail-under(?:-\\w+)? --lines --branches --functions --statements");

const FLAGS: Readonly<Record<string, Flags>> = {
  vitest: JAVASCRIPT_TESTS,
  jest: JAVASCRIPT_TESTS,
  mocha: { ...JAVASCRIPT_TESTS, updates: phrase("--update") },
  "node --test": JAVASCRIPT_TESTS,
  "playwright test": JAVASCRIPT_TESTS,
  "bun test": JAVASCRIPT_TESTS,
  "deno test": {
    lenient: phrase("--no-check", "--permit-no-files"),
    filters: /^--filter$/,
    excludes: /^--ignore$/,
    files: SCRIPTS,
  },
  pytest: {
    disarms: phrase("--collect-only", "--co"),
    lenient: phrase("--no-cov", "--lf", "--last-failed", "--reruns[= ][1-9]\\d*", "--suppress-no-test-exit-code"),
    updates: phrase("--snapshot-update"),
    strict: [phrase("-W ?error"), /filterwarnings\W{1,20}error\b(?!:)|-W ?error/],
    filters: oneOf("-k -m --deselect"),
    excludes: oneOf("--ignore --ignore-glob"),
    floors: COVERAGE_FLOORS,
    files: PYTHON,
    variables: ["PYTEST_ADDOPTS"],
  },
  unittest: { filters: oneOf("-k --exclude-tag --tag") },
  "go test": {
    disarms: phrase("-count[= ]0", "-list"),
    lenient: phrase("-short", "-vet=off"),
    filters: oneOf("--?run --?skip"),
    files: /\.go$/,
    variables: ["GOFLAGS"],
  },
  "cargo test": { disarms: phrase("--no-run"), filters: oneOf("--skip --exclude -E"), floors: COVERAGE_FLOORS },
  maven: {
    disarms: phrase(
      "-D(?:skipTests|maven\\.test\\.skip|maven\\.test\\.failure\\.ignore|testFailureIgnore)(?:=true)?",
      "-fn",
      "--fail-never",
    ),
    lenient: phrase("-D(?:skipITs|(?:checkstyle|spotbugs|pmd|jacoco|enforcer)\\.skip)(?:=true)?"),
    filters: oneOf("-Dtest -Dgroups -DexcludedGroups"),
    variables: ["MAVEN_ARGS"],
  },
  gradle: {
    disarms: phrase("(?:-x|--exclude-task)[= ]:?test", "--dry-run"),
    lenient: phrase("(?:-x|--exclude-task)[= ]\\S*(?:[tT]est|[cC]heck|[lL]int|detekt)\\S*"),
    filters: /^--tests$/,
  },
  "dotnet test": { disarms: phrase("--list-tests"), filters: /^--filter$/, floors: /^[-/]p:Threshold$/ },
  "swift test": { filters: oneOf("--filter --skip") },
  xcodebuild: { lenient: phrase("-(?:skip|only)-testing[: ]\\S+") },
  ctest: { filters: oneOf("-E -R -L -LE --exclude-regex --tests-regex") },
  rspec: {
    disarms: phrase("--dry-run", "--failure-exit-code[= ]0"),
    filters: oneOf("-t --tag -e --example"),
    excludes: /^--exclude-pattern$/,
    files: /\.rb$/,
  },
  phpunit: {
    filters: oneOf("--filter --group --exclude-group --exclude-filter --exclude-testsuite"),
    floors: /^--min$/,
    files: /\.php$/,
  },
  coverage: { floors: COVERAGE_FLOORS, excludes: /^--omit$/ },
  nyc: {
    floors: COVERAGE_FLOORS,
    lenient: phrase("--check-coverage[= ]false", "--no-check-coverage"),
    excludes: oneOf("-x --exclude"),
    strict: [phrase("-{0,2}check-coverage|--100"), /check-?coverage\W{1,4}true/i],
  },
  tsc: {
    disarms: phrase("--noCheck(?! false)", "--listFilesOnly", "--showConfig"),
    lenient: phrase(
      "--(?:strict[A-Z]|no(?:Implicit|Unused|Unchecked|Fallthrough|Property))\\w+ false",
      "--(?:alwaysStrict|useUnknownInCatchVariables|exactOptionalPropertyTypes|checkJs) false",
      "--(?:allowUnreachableCode|allowUnusedLabels|noStrictGenericChecks|suppress\\w+Errors)(?! false)",
    ),
    strict: [phrase("--strict(?! false)"), /"strict":\s*true/],
  },
  mypy: {
    lenient: phrase(
      "--ignore-missing-imports",
      "--no-(?:strict|warn|check)-[\\w-]+",
      "--implicit-(?:optional|reexport)",
      "--allow-[\\w-]+",
      "--follow-imports[= ]skip",
    ),
    strict: [phrase("--strict"), /\bstrict\s*=\s*true/i],
    excludes: /^--exclude$/,
    silences: /^--disable-error-code$/,
    files: PYTHON,
  },
  phpstan: { floors: oneOf("-l --level") },
  eslint: {
    lenient: phrase("--rule[= ]\\S+ ?(?:off|0)\\}?"),
    excludes: /^--ignore-pattern$/,
    ceilings: /^--max-warnings$/,
    files: SCRIPTS,
  },
  oxlint: {
    excludes: /^--ignore-pattern$/,
    silences: oneOf("-A --allow"),
    ceilings: /^--max-warnings$/,
    strict: [phrase("--deny-warnings"), /denyWarnings/],
    files: SCRIPTS,
  },
  stylelint: { excludes: /^--ignore-pattern$/, ceilings: /^--max-warnings$/ },
  biome: {
    lenient: phrase("--linter-enabled=false"),
    silences: /^--skip$/,
    strict: [phrase("--error-on-warnings"), /error-on-warnings/],
    files: SCRIPTS,
  },
  ruff: {
    disarms: phrase("--exit-zero", "--fix-only"),
    excludes: oneOf("--(?:extend-)?exclude"),
    silences: oneOf("--(?:extend-)?ignore"),
    files: PYTHON,
  },
  flake8: {
    disarms: phrase("--exit-zero"),
    excludes: oneOf("--(?:extend-)?exclude"),
    silences: oneOf("--(?:extend-)?ignore"),
    ceilings: oneOf("--max-line-length --max-complexity"),
    files: PYTHON,
  },
  pylint: {
    disarms: phrase("--exit-zero"),
    excludes: /^--ignore$/,
    silences: oneOf("-d --disable"),
    floors: /^--fail-under$/,
    files: PYTHON,
  },
  clippy: { ...RUST_WARNINGS, silences: oneOf("-A --allow") },
  "cargo check": RUST_WARNINGS,
  "golangci-lint": {
    disarms: phrase("--issues-exit-code[= ]0"),
    lenient: phrase("--tests=false"),
    excludes: oneOf("--skip-dirs --skip-files"),
    silences: oneOf("-D --disable"),
  },
  rubocop: { lenient: phrase("--fail-level[= ](?:[EFW]|error|fatal|warning)"), silences: /^--except$/ },
  swiftlint: { lenient: phrase("--lenient"), strict: [phrase("--strict"), /^strict:\s*true/m] },
  shellcheck: { silences: oneOf("-e --exclude") },
};

const PRINTS_ONLY = phrase("--version", "--help");

/** A package script that could not be followed is taken to pass its arguments to the usual tools. */
export function flagsOf({ tool, kind }: Pick<Check, "tool" | "kind">): Flags {
  if (Object.hasOwn(FLAGS, tool)) return FLAGS[tool] ?? {};
  if (!tool.startsWith("npm ") || (kind !== "test" && kind !== "lint")) return {};
  return (kind === "test" ? JAVASCRIPT_TESTS : FLAGS.eslint) ?? {};
}

export function phrasesIn(args: readonly string[], pattern: RegExp | undefined): string[] {
  return (pattern && args.join(" ").match(pattern)) || [];
}

/** The argument with which a check runs nothing, or always succeeds. */
export function disarmedBy(check: Pick<Check, "tool" | "kind" | "args">): string | undefined {
  return [...phrasesIn(check.args, flagsOf(check).disarms), ...phrasesIn(check.args, PRINTS_ONLY)][0];
}
