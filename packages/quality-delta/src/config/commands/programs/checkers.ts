import type { Kind } from "../model";
import { oneOf } from "./options";

const MAX_NAME_LENGTH = 100;
const GRADLE = "gradlew?";
const MAVEN = "mvnw?";
const ANY = "(?: \\S+){0,20}?";

/**
 * Each tool's name and, where that is not enough, how its command starts. The first row that matches wins. What a
 * pattern matches is not an argument, so a lookahead keeps the words that are.
 */
const CHECKERS: Readonly<Record<Exclude<Kind, "unknown">, readonly (string | [tool: string, start: string])[]>> = {
  other: [
    ["prettier", `(?:prettier|oxfmt)(?=${ANY} (?:--check|-c|-l|--list-different) )`],
    ["format", `(?:black|isort|ruff format|cargo fmt|deno fmt|dprint|dotnet format|biome format|gofmt|goimports)`],
    ["audit", "(?:npm|pnpm|yarn|cargo|bundle|composer) (?:audit|deny)"],
    ..."knip publint attw codespell cspell typos govulncheck pip-audit bandit commitlint swiftformat".split(" "),
    ..."markdownlint markdownlint-cli2 yamllint actionlint zizmor clang-format php-cs-fixer pint".split(" "),
  ],
  coverage: [
    ["coverage", "coverage (?:report|xml|html|json)"],
    ["nyc", "(?:nyc|c8)(?: report)?"],
  ],
  type: [
    ["tsc", "(?:tsc|tsgo|vue-tsc)"],
    ["pyright", "(?:based)?pyright"],
    ["flow", "flow(?: check)?"],
    ["sorbet", "srb tc"],
    ["phpstan", "phpstan(?: analy[sz]e)?"],
    ..."mypy pytype psalm svelte-check tsd tstyche".split(" "),
    ...["ty", "pyrefly", "pyre", "steep", "deno", "astro", "cargo"].map((tool) => `${tool} check`),
  ],
  lint: [
    ["eslint", "(?:eslint|eslint_d|next lint)"],
    ["biome", "biome (?:check|lint|ci)"],
    ["ruff", "ruff(?: check)?"],
    ["clippy", "(?:cargo(?: hack)? )?clippy"],
    ["golangci-lint", "golangci-lint(?: run)?"],
    ["swiftlint", "swiftlint(?: lint)?"],
    [
      "gradle lint",
      `${GRADLE}(?=${ANY} \\S*(?:lint|detekt|ktlint|checkstyle|spotbugs|pmd)\\w* )(?!${ANY} (?:\\S*test|check|build) )`,
    ],
    ..."oxlint tslint xo standard jshint stylelint flake8 pylint pyflakes pycodestyle staticcheck golint revive".split(
      " ",
    ),
    ..."rubocop standardrb ktlint detekt phpcs shellcheck clang-tidy cppcheck hadolint".split(" "),
    ...["go vet", "deno lint", "mix credo", "dart analyze", "flutter analyze"],
  ],
  test: [
    ["vitest", "vitest(?: run)?(?! (?:bench|init))"],
    ["jest", "(?:jest|(?:react-scripts|craco) test)"],
    ["node --test", `(?:node|tsx)(?=${ANY} --test )`],
    ["pytest", "py\\.?test"],
    ["unittest", "(?:unittest(?: discover)?|(?:python[\\d.]* \\S*)?manage\\.py test)"],
    ["go test", "(?:go test|gotestsum)"],
    ["cargo test", "(?:cargo|cross)(?: hack)? (?:test|nextest run|tarpaulin|llvm-cov(?: nextest)?(?! report| clean))"],
    ["maven", `${MAVEN}(?=${ANY} (?:test|verify|package|install) )`],
    ["gradle", `${GRADLE}(?=${ANY} (?:\\S*[tT]est\\w*|(?:\\S*:)?(?:check|build)) )`],
    ["xcodebuild", `xcodebuild(?=(?: \\S+){0,60}? test(?:-without-building)? )`],
    ["phpunit", "(?:phpunit|simple-phpunit|paratest|pest|php artisan test)"],
    ..."mocha ava tap tape uvu borp jasmine karma nosetests rspec cucumber ctest bats".split(" "),
    ...["playwright", "bun", "deno", "dotnet", "swift", "mix", "dart", "flutter", "bazel", "ng", "rails", "sbt"].map(
      (tool) => `${tool} test`,
    ),
    "cypress run",
  ],
};

const ROWS = Object.entries(CHECKERS).flatMap(([kind, rows]) =>
  rows.map((row) => {
    const [tool, start] = typeof row === "string" ? [row, row] : row;
    return { kind: kind as Kind, tool, start: new RegExp(`^${start} `) };
  }),
);

export function checkerOf(command: readonly string[]): { kind: Kind; tool: string; args: string[] } | undefined {
  const words = command.filter((word, index) => index !== 1 || !word.startsWith("+"));
  const text = `${words.map((word) => word.slice(0, MAX_NAME_LENGTH).replace(/\s/g, "_") || "_").join(" ")} `;
  for (const { kind, tool, start } of ROWS) {
    const length = start.exec(text)?.[0].trim().split(" ").length;
    if (length) return { kind, tool, args: words.slice(length) };
  }
  return undefined;
}

const HOUSEKEEPING = oneOf(
  ": \\[ test true false echo printf exit return set unset shift trap wait read local readonly declare alias shopt ulimit",
  "cd pushd popd pwd ls cat tee head tail sed awk grep sort uniq cut tr wc find which command type date sleep kill pkill",
  "mkdir mktemp rm rmdir rimraf del cp mv ln touch chmod chown tar zip unzip dirname basename uname jq continue break",
  "git gh curl wget apt apt-get brew choco docker",
);

const BUILDERS = oneOf(
  "pip[\\d.]* uv poetry pipx gem bundle corepack rustup rustc go dotnet swift cmake pod xcode-select xcodebuild",
  "node python[\\d.]* ruby php java tsup tsdown vite rollup webpack esbuild babel next husky changeset",
  "playwright prettier codecov coveralls coverage twine sphinx-build mkdocs",
);

/** Commands that move files about or print, and that nobody relies on to fail. */
export function isHousekeeping(program: string): boolean {
  return HOUSEKEEPING.test(program);
}

/** For a command that is not a known check: whether it is known to be none. */
export function checksNothing([program = "", ...args]: readonly string[]): boolean {
  const [verb = ""] = args;
  if (/^(?:mvn|gradle)w?$/.test(program))
    return args.some((arg) => /assemble|compile|publish|deploy|dependenc|version|doc/i.test(arg));
  if (program === "docker") return !/^(?:run|exec|compose|buildx?)$/.test(verb);
  if (program === "cargo") return /^(?:build|install|doc|publish|update|fetch|clean|bench|-.*)$/.test(verb);
  return isHousekeeping(program) || BUILDERS.test(program);
}

const KINDS_BY_NAME: readonly [RegExp, Kind | undefined][] = [
  [
    / (?:setup|install|watch|dev|fix|update|debug|clean|upload|download|cache|checkout|codecov|coveralls|results?|report(?:er)?|summary|comment|bench|benchmarks?) /,
    undefined,
  ],
  [/ (?:type ?checks?|types|typing|typescript|tsc|mypy|pyright|phpstan|psalm) /, "type"],
  [/ (?:tests?|specs?|unit|e2e|pytest|vitest|jest|coverage|cov|py\d*) /, "test"],
  [/lint(?:er|ing|s)? | (?:clippy|rubocop|ruff|flake8|vet|detekt) /, "lint"],
  [/ (?:format|fmt|style|prettier|spell|spelling|typos|audit|codeql) /, "other"],
  [/ (?:check|checks|ci|verify|validate) /, "unknown"],
  [
    / (?:build|bundle|compile|deploy|release|publish|docs?|start|serve|generate|prepare|toolchain|login|stale|labeler) /,
    undefined,
  ],
];

/** What a task's name promises. Undefined when it promises something that is not a check. */
export function kindByName(name: string): Kind | undefined {
  const row = KINDS_BY_NAME.find(([pattern]) => pattern.test(spaced(name)));
  return row ? row[1] : "unknown";
}

/** Whether people and CI run a task of this name to learn if the code is right. */
export function isGateName(name: string): boolean {
  const kind = kindByName(name);
  return kind !== undefined && (kind !== "unknown" || / (?:check|checks|ci|verify|validate) /.test(spaced(name)));
}

function spaced(name: string): string {
  return ` ${name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, " ")} `;
}
