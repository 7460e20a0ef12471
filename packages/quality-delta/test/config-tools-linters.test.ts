import { describe, expect, it } from "vitest";
import { BLOCKS, messagesOf, settingsOf, WARNS } from "./config-tools-rows";
import { verdictOf } from "./judge";

describe("golangci-lint", () => {
  const rule = (path, linters) => `  exclusions:\n    rules:\n      - { path: '${path}', linters: [${linters}] }`;
  settingsOf(
    ".golangci.yml",
    ['version: "2"\nlinters:'],
    [
      ["a linter dropped", "  enable: [gosec, lll]", "  enable: [lll]", WARNS],
      ["a default linter disabled", "  enable: [lll]", "  enable: [lll]\n  disable: [errcheck]", WARNS],
      ["a default linter no longer listed", "  enable: [errcheck, lll]", "  enable: [lll]"],
      ["no linter left", "  default: standard", "  default: none", BLOCKS],
      ["all linters, but for some", "  enable: [lll]", "  default: all\n  disable: [wsl]"],
      ["a new exclusion", "  default: standard", rule("_test.go", "errcheck"), WARNS],
      ["a wider exclusion", rule("_test.go", "errcheck"), rule("_test.go", "errcheck, govet"), WARNS],
      ["a narrower exclusion", rule("_test.go", "errcheck, govet"), rule("api/a_test.go", "errcheck")],
      ["an exclusion for a new linter", "  default: standard", `  enable: [gosec]\n${rule("_test.go", "gosec")}`],
      ["sources left out", "  default: standard", "  exclusions: { paths: ['^api/'] }", WARNS],
      ["generated code left out", "  default: standard", "  exclusions: { paths: ['\\.pb\\.go$'] }"],
      ["a higher limit", "  enable: [lll]", "  enable: [lll]\n  settings: { lll: { line-length: 200 } }", WARNS],
      ["a check taken out", "  default: standard", "  settings: { staticcheck: { checks: [all, -SA1019] } }", WARNS],
      ["exit code 0", "  default: standard", "  default: standard\nrun: { issues-exit-code: 0 }", BLOCKS],
    ],
    { "api/a.go": "package api\n", "api/a.pb.go": "package api\n" },
  );

  it("is quiet about the move to version 2", async () => {
    const old =
      "linters:\n  enable: [gofmt, gomnd, gosimple]\nissues:\n  exclude-rules:\n    - { path: x, linters: [gomnd] }\n";
    const now = `version: "2"\nformatters: { enable: [gofmt] }\nlinters:\n  enable: [mnd]\n${rule("x", "mnd")}\n    presets: [legacy]\n    paths: [examples$]\n`;
    expect(await verdictOf({ ".golangci.yml": old }, { ".golangci.yml": now })).toEqual([]);
  });
});

describe("Rust", () => {
  settingsOf(
    "Cargo.toml",
    ['[package]\nname = "shop"'],
    [
      ["a lint allowed", "", '[lints.clippy]\nneedless_return = "allow"', WARNS],
      [
        "a lint lowered",
        '[lints.rust]\nunsafe_code = "forbid"',
        '[lints.rust]\nunsafe_code = { level = "warn" }',
        WARNS,
      ],
      ["a lint dropped", '[lints.clippy]\ntodo = "warn"', "", WARNS],
      ["a lint's new name", '[lints.clippy]\nempty_enum = "warn"', '[lints.clippy]\nempty_enums = "warn"'],
      ["warnings allowed", '[lints.rust]\nwarnings = "deny"', '[lints.rust]\nwarnings = "warn"', BLOCKS],
      ["a new group with an exception", "", '[lints.clippy]\npedantic = "warn"\nmust_use_candidate = "allow"'],
      ["lints from the workspace", '[lints.clippy]\ntodo = "warn"', "[lints]\nworkspace = true"],
      ["the workspace's lints dropped", "[lints]\nworkspace = true", "", WARNS],
      ["a test target off", "", '[[test]]\nname = "cart"\ntest = false', BLOCKS],
      ["tests off in a library without any", "", "[lib]\ntest = false"],
      ["no discovery", "", "autotests = false", BLOCKS],
    ],
    { "src/lib.rs": "pub fn a() {}\n", "tests/cart.rs": "#[test]\nfn adds() { assert_eq!(a(), 1); }\n" },
  );

  settingsOf(
    "clippy.toml",
    [""],
    [
      ["a higher threshold", "", "too-many-arguments-threshold = 12", WARNS],
      ["a lower threshold", "", "too-many-arguments-threshold = 4"],
      ["a method no longer banned", 'disallowed-methods = [{ path = "a::b" }]', "disallowed-methods = []", WARNS],
      [
        "a ban with a reason",
        'disallowed-methods = ["a::b"]',
        'disallowed-methods = [{ path = "a::b", reason = "slow" }]',
      ],
    ],
  );
});

describe("SwiftLint", () => {
  const PROJECT = { "Sources/Cart.swift": "let a = 1\n", "Tests/Data.swift": "let b = 1\n", "Pods/X.swift": "" };
  settingsOf(
    ".swiftlint.yml",
    ["reporter: xcode"],
    [
      ["a rule disabled", "", "disabled_rules: [force_cast]", WARNS],
      ["a rule's new name", "disabled_rules: [variable_name]", "disabled_rules: [identifier_name]"],
      ["an opt-in rule dropped", "opt_in_rules: [empty_count]", "", WARNS],
      ["a higher limit", "line_length: 120", "line_length: { warning: 160 }", WARNS],
      ["the same limit", "line_length: [100, 200]", "line_length: { warning: 100, error: 200 }"],
      ["a limit in place of disabling", "disabled_rules: [line_length]", "line_length: 300"],
      ["shorter names", "", "identifier_name: { min_length: 1 }", WARNS],
      ["an error made a warning", "", "force_cast: warning", WARNS],
      ["strict off", "strict: true", "", BLOCKS],
      ["sources excluded", "", "excluded: [Sources]", WARNS],
      ["dependencies excluded", "", "excluded: [Pods, .build]"],
    ],
    PROJECT,
  );

  it.each([
    ["disabled_rules: [force_try]", [WARNS]],
    ["opt_in_rules: [first_where]", []],
  ])("lays a nested file over its parent: %s", async (nested, expected) => {
    const files = { ...PROJECT, ".swiftlint.yml": "opt_in_rules: [empty_count]\n" };
    expect(await verdictOf(files, { "Tests/.swiftlint.yml": nested })).toEqual(expected);
  });
});

describe("detekt", () => {
  settingsOf(
    "config/detekt/detekt.yml",
    ["complexity:\n  LongMethod:"],
    [
      ["a rule off", "    active: true", "    active: false", WARNS],
      ["a higher threshold", "    threshold: 40", "    threshold: 80", WARNS],
      ["a rule on, with a high threshold", "    active: false", "    active: true\n    threshold: 80"],
      ["a path excluded", "    active: true", "    excludes: ['**/ui/**']", WARNS],
      ["some issues allowed", "    active: true", "    active: true\nbuild: { maxIssues: 10 }", WARNS],
      ["any number of issues allowed", "    active: true", "    active: true\nbuild: { maxIssues: -1 }", BLOCKS],
    ],
  );

  settingsOf(
    "detekt-baseline.xml",
    ["<SmellBaseline><CurrentIssues>", "</CurrentIssues></SmellBaseline>"],
    [
      ["a longer baseline", "", "<ID>LongMethod:Cart.kt$fun total()</ID>", WARNS],
      [
        "a changed signature",
        "<ID>LongMethod:Cart.kt$fun total()</ID>",
        "<ID>LongMethod:Cart.kt$fun total(a: Int)</ID>",
      ],
    ],
  );
});

describe("RuboCop", () => {
  settingsOf(
    ".rubocop.yml",
    ["require: rubocop-rake"],
    [
      ["a cop off", "", "Style/Documentation: { Enabled: false }", WARNS],
      [
        "a cop in its new department",
        "Metrics/LineLength: { Enabled: false }",
        "Layout/LineLength: { Enabled: false }",
      ],
      ["a higher limit", "Metrics/AbcSize: { Max: 20 }", "Metrics/AbcSize: { Max: 20.5 }", WARNS],
      ["a high limit deleted", "Metrics/AbcSize: { Max: 40 }", ""],
      ["a limit in place of disabling", "Metrics/AbcSize: { Enabled: false }", "Metrics/AbcSize: { Max: 90 }"],
      ["one file exempted for another", "Lint/Void: { Exclude: [a.rb] }", "Lint/Void: { Exclude: [b.rb] }", WARNS],
      ["a narrower exemption", "Lint/Void: { Exclude: ['lib/**/*'] }", "Lint/Void: { Exclude: [lib/cart.rb] }"],
      [
        "a list's new name",
        "Metrics/BlockLength: { IgnoredMethods: [it] }",
        "Metrics/BlockLength: { AllowedMethods: [it] }",
      ],
      ["sources excluded", "", "AllCops: { Exclude: ['lib/**/*'] }", WARNS],
      ["vendored code excluded", "", "AllCops: { Exclude: ['vendor/**/*'] }"],
    ],
    { "lib/cart.rb": "A = 1\n", "vendor/x.rb": "B = 1\n" },
  );

  const INHERITS = "inherit_from: .rubocop_todo.yml\n";
  const files = { ".rubocop.yml": INHERITS, ".rubocop_todo.yml": "# to do\nMetrics/AbcSize:\n  Max: 30\n" };

  it("is quiet about a setting that leaves the to-do file", async () => {
    const edits = { ".rubocop.yml": `${INHERITS}Metrics/AbcSize:\n  Max: 30\n`, ".rubocop_todo.yml": "# none\n" };
    expect(await verdictOf(files, edits)).toEqual([]);
  });

  it("reports a loss once, where it is written", async () => {
    const edits = {
      ".rubocop.yml": `${INHERITS}# edited\n`,
      ".rubocop_todo.yml": "# to do\nMetrics/AbcSize:\n  Max: 31\n",
    };
    expect(await messagesOf(files, edits)).toEqual([
      ".rubocop_todo.yml:3 RuboCop: `Metrics/AbcSize.Max` rose from 30 to 31",
    ]);
  });
});

describe("SimpleCov", () => {
  settingsOf(
    ".simplecov",
    ["SimpleCov.start do", "end"],
    [
      ["a lower floor", "minimum_coverage 90", "minimum_coverage(80)", BLOCKS],
      ["a floor commented out", "minimum_coverage 90", "# minimum_coverage 90", BLOCKS],
      ["a floor for branches too", "minimum_coverage 90", "minimum_coverage line: 90, branch: 50"],
      ["a larger drop", "refuse_coverage_drop", "maximum_coverage_drop 5", WARNS],
      ["sources filtered", "", "add_filter '/lib/cart'", WARNS],
      ["tests filtered", "", "add_filter '/spec/'"],
      [
        "a computed floor",
        "minimum_coverage 90",
        "minimum_coverage FLOOR",
        "not measured `minimum_coverage` in .simplecov: its new value is computed, and configuration is never run",
      ],
    ],
    { "lib/cart.rb": "A = 1\n", "spec/cart_spec.rb": "B = 1\n" },
  );
});
