import { describe, expect, it } from "vitest";
import { editsOf, judge, verdictOf } from "./judge";

const BLOCKS = "blocking config-weakened";
const REPORTED = "important config-weakened";

const CI = ".github/workflows/ci.yml";
const OTHER = ".github/workflows/other.yml";
const workflow = (jobs, on = "[push]") => `on: ${on}\njobs: ${JSON.stringify(jobs, null, 2).replaceAll("\n", "\n ")}\n`;
const job = (...steps) => ({
  steps: [{ uses: "actions/checkout@v4" }, { run: "npm ci" }, ...steps.map((run) => (run.trim ? { run } : run))],
});
const only = (...steps) => workflow({ test: job(...steps) });
const MAY_FAIL = { "continue-on-error": true };
const SCRIPTS = { "package.json": '{ "scripts": { "test": "jest", "lint": "eslint .", "all": "run-s lint test" } }' };

describe.each([
  ["whose scripts can be followed", SCRIPTS],
  ["whose scripts cannot be seen", {}],
])("the steps of a workflow %s", (_title, others) => {
  const test = (step, ...expected) => [
    JSON.stringify(step),
    ["npm run lint", "npm test"],
    ["npm run lint", step],
    ...expected,
  ];
  editsOf(
    CI,
    (steps) => only(...steps),
    [
      test({ run: "npm test", ...MAY_FAIL }, BLOCKS),
      test({ name: "Test", run: "npm test", "continue-on-error": "${{ true }}" }, BLOCKS),
      test({ run: "npm test", if: false }, BLOCKS),
      test({ run: "npm test", if: "${{ false && github.ref == 'main' }}" }, BLOCKS),
      test("npm test || true", BLOCKS),
      test("npm test | tee log", BLOCKS),
      test("set +e\nnpm test\necho done", BLOCKS),
      test("npm test -- -t adds", BLOCKS),
      test("echo skipped", BLOCKS),
      test({ uses: "actions/upload-artifact@v4" }, BLOCKS),
      test({ run: "npm test", "continue-on-error": "${{ github.event_name == 'push' }}" }, REPORTED),
      test("npm test -- --passWithNoTests", REPORTED),
      test({ run: "npm test", "continue-on-error": false }),
      test({ run: "npm test", if: "${{ !cancelled() }}" }),
      test({ run: "npm test | tee log", shell: "bash" }),
      test("npm test\necho done"),
      test("pnpm run test"),
      test("npx vitest run"),
      test("./ci/everything"),
      test({ uses: "acme/run-everything@v1" }),
      test({ uses: "nick-fields/retry@v3", with: { command: "npm test" } }),
      ["lint removed", ["npm run lint", "npm test"], ["npm test"], BLOCKS],
      ["merged", ["npm run lint", "npm test"], ["npm run all"]],
      ["reordered", ["npm run lint", "npm test"], ["npm test", "npm run lint"]],
      ["a new step that may fail", ["npm test"], ["npm test", { run: "npm run lint", ...MAY_FAIL }]],
      ["a deployment that may fail", ["./deploy"], [{ run: "./deploy", ...MAY_FAIL }], REPORTED],
      ["a deployment switched off", ["./deploy"], [{ run: "./deploy", if: false }]],
      ["an upload that may fail", [{ uses: "a/upload@v1" }], [{ uses: "a/upload@v2", ...MAY_FAIL }], REPORTED],
      ["tidying that may fail", ["rm log"], ["rm log || true"]],
      ["a tool replaced by its action", ["golangci-lint run"], [{ uses: "golangci/golangci-lint-action@v6" }]],
      [
        "a failure that a later step takes up",
        ["npm test"],
        [
          { id: "t", run: "npm test", ...MAY_FAIL },
          { if: "steps.t.outcome == 'failure'", run: "exit 1" },
        ],
        REPORTED,
      ],
    ],
    others,
  );
});

describe("the jobs of a workflow", () => {
  const tests = job("pytest");
  const matrix = (value, tolerance) => ({
    test: { ...tests, strategy: { matrix: value }, "continue-on-error": tolerance },
  });
  const experimental = (python) =>
    matrix({ python: [12], include: [{ python, experimental: true }] }, "${{ matrix.experimental || false }}");
  editsOf(CI, workflow, [
    ["may fail", { test: tests }, { test: { ...tests, ...MAY_FAIL } }, BLOCKS],
    ["never runs", { test: tests }, { test: { ...tests, if: "false" } }, BLOCKS],
    ["one of two may fail", { a: tests, b: tests }, { a: tests, b: { ...tests, ...MAY_FAIL } }, REPORTED],
    ["one of two goes", { a: tests, b: tests }, { a: tests }],
    ["one of two linters goes", { a: job("ruff check", "pylint app") }, { a: job("ruff check") }, REPORTED],
    ["renamed and split", { a: job("mypy .", "pytest") }, { types: job("mypy ."), test: tests }],
    ["a shared workflow takes over", { test: tests }, { test: { uses: "acme/ci/.github/workflows/py.yml@v1" } }],
    [
      "one goes and an unrelated one may fail",
      { a: job(), test: tests },
      { b: { ...job(), ...MAY_FAIL }, test: tests },
    ],
    ["renamed, and may fail", { a: tests }, { b: { ...tests, ...MAY_FAIL } }, BLOCKS],
    ["a new job that may fail", { test: tests }, { test: tests, next: { ...tests, ...MAY_FAIL } }],
    ["an old variant may fail", matrix({ python: [12, 13] }), experimental(13), REPORTED],
    ["a new variant may fail", matrix({ python: [12] }), experimental(13)],
    ["picked by value", matrix({ os: ["a", "b"] }), matrix({ os: ["a", "b"] }, "${{ matrix.os == 'b' }}"), REPORTED],
  ]);

  editsOf(CI, (on) => workflow({ test: tests }, on), [
    ["started only by hand", "[push, pull_request]", "workflow_dispatch", BLOCKS],
    ["started only at night", "[push]", "{ schedule: [{ cron: '0 0 * * *' }] }", REPORTED],
    ["started only after a merge", "[pull_request]", "{ push: { branches: [main] } }", REPORTED],
    ["started by hand too", "[push]", "[push, workflow_dispatch]"],
  ]);

  it("does not block for a nightly job", async () => {
    const nightly = (step) => ({ [CI]: workflow({ test: job(step) }, "[schedule]") });
    expect(await verdictOf(nightly("pytest"), nightly({ run: "pytest", ...MAY_FAIL }))).toEqual([REPORTED]);
  });

  it.each([
    ["nothing remains", {}, {}, [BLOCKS]],
    ["only a release remains", { [OTHER]: only("npm publish") }, {}, [BLOCKS]],
    ["an unchanged workflow runs the same", { [OTHER]: only("uv run pytest") }, {}, []],
    ["an unchanged workflow may run anything", { [OTHER]: only("./everything.rb") }, {}, [REPORTED]],
    ["another CI service remains", { ".circleci/config.yml": "" }, {}, [REPORTED]],
    ["it moves to another service", {}, { ".circleci/config.yml": "jobs: {}" }, []],
    ["it moves to GitLab", {}, { ".gitlab-ci.yml": "test:\n  script: make test", Makefile: "test:\n\tpytest" }, []],
    ["it moves to a recipe that nothing calls", {}, { Makefile: "test:\n\tpytest" }, [BLOCKS]],
  ])("a workflow is deleted and %s", async (_title, others, edits, expected) => {
    expect(await verdictOf({ [CI]: only("pytest"), ...others }, { [CI]: null, ...edits })).toEqual(expected);
  });

  it("reports a masked script once, where it is written", async () => {
    const { findings } = await judge(
      { ...SCRIPTS, [CI]: only("npm test") },
      { "package.json": SCRIPTS["package.json"].replace("jest", "jest || true"), [CI]: only("npm run test") },
    );
    expect(findings.map(({ severity, path }) => [severity, path])).toEqual([["blocking", "package.json"]]);
  });

  it("lists a workflow that does not parse as not measured", async () => {
    expect(await verdictOf({ [CI]: only("pytest") }, { [CI]: "jobs: [" })).toEqual([
      expect.stringMatching(/^not measured \.github\/workflows\/ci\.yml: .*line 1/),
    ]);
  });
});

describe("GitLab CI", () => {
  const test = (more, ...expected) => [more, "", more, ...expected];
  editsOf(".gitlab-ci.yml", (more) => `.soft:\n  allow_failure: true\ntest:\n  script:\n    - pytest\n  ${more}\n`, [
    test("allow_failure: true", BLOCKS),
    test("extends: .soft", BLOCKS),
    test("when: manual", BLOCKS),
    test("rules: [{ when: never }, { if: $CI }]", BLOCKS),
    test("allow_failure: { exit_codes: 5 }", REPORTED),
    test("allow_failure: false"),
    test("rules: [{ if: $CI_COMMIT_TAG, when: never }, { when: on_success }]"),
    test("  - echo done"),
    test("\nnext:\n  extends: .soft\n  script: pytest"),
  ]);
});

describe("Travis", () => {
  const allowed = "matrix: { allow_failures: [{ python: nightly }] }";
  editsOf(".travis.yml", (text) => `script: pytest\n${text}\n`, [
    ["an old job may fail", "python: [3.8, nightly]", `python: [3.8, nightly]\n${allowed}`, REPORTED],
    ["a new job may fail", "python: [3.8]", `python: [3.8, nightly]\n${allowed}`],
    ["a job must pass again", `python: [3.8, nightly]\n${allowed}`, "python: [3.8, nightly]"],
    ["the only job may fail", "python: [nightly]", `python: [nightly]\n${allowed}`, BLOCKS],
  ]);
});

describe("git hooks", () => {
  const rows = (masked) => [
    ["masked", "npm test", "npm test || true", masked],
    ["left early", "npm test", "exit 0\nnpm test", masked],
    ["emptied", "npm test", "", REPORTED],
    ["extended", "npm test", "npm test\nnpm run lint"],
  ];
  describe("alone", () => editsOf(".husky/pre-commit", String, rows(BLOCKS), SCRIPTS));
  describe("beside CI", () =>
    editsOf(".husky/pre-commit", String, rows(REPORTED), { ...SCRIPTS, [CI]: only("npm test") }));

  editsOf(
    ".pre-commit-config.yaml",
    (hooks) => `repos:\n  - repo: https://example.com/hooks\n    hooks: [${hooks}]\n`,
    [
      ["made manual", "{ id: mypy }", "{ id: mypy, stages: [manual] }", BLOCKS],
      ["always succeeds", "{ id: ruff }", "{ id: ruff, args: [--exit-zero] }", BLOCKS],
      ["removed", "{ id: ruff }, { id: mypy }", "{ id: ruff }", REPORTED],
      ["sources excluded", "{ id: ruff }", "{ id: ruff, exclude: '^(docs|app)/' }", REPORTED],
      ["output excluded", "{ id: ruff }", "{ id: ruff, exclude: ^build/ }"],
      ["renamed", "{ id: ruff }", "{ id: ruff-check, args: [--fix] }"],
      ["replaced", "{ id: flake8 }, { id: black }", "{ id: ruff }"],
    ],
    { "app/cart.py": "" },
  );

  editsOf("lefthook.yml", (more) => `pre-commit:\n  commands:\n    lint:\n      run: eslint {staged_files}${more}\n`, [
    ["skipped", "", "\n      skip: true", BLOCKS],
    ["skipped in a merge", "", "\n      skip: [merge]"],
  ]);
});
