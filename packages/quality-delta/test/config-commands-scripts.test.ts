import { describe, expect, it } from "vitest";
import { editsOf, judge, verdictOf } from "./judge";

const BLOCKS = "blocking config-weakened";
const REPORTED = "important config-weakened";

const manifest = (scripts) => JSON.stringify({ scripts }, null, 2);
const FILES = {
  "src/cart.ts": "export const total = 1;\n",
  "tools/seed.ts": "export const seed = 1;\n",
  "test/cart.test.ts": "// cart\n",
  "test/api/orders.test.ts": "// orders\n",
};

describe("the test script", () => {
  const after = (script, ...expected) => [script, "vitest run", script, ...expected];
  editsOf(
    "package.json",
    (test) => manifest({ test, "test:watch": "vitest", lint: "eslint ." }),
    [
      after("vitest run || true", BLOCKS),
      after("vitest run || :", BLOCKS),
      after("vitest run || echo failed", BLOCKS),
      after("vitest run && echo ok || echo failed", BLOCKS),
      after("(vitest run) || exit 0", BLOCKS),
      after("vitest run; exit 0", BLOCKS),
      after("vitest run; echo done", BLOCKS),
      after("exit 0; vitest run", BLOCKS),
      after("echo skipped && exit 0 && vitest run", BLOCKS),
      after("true || vitest run", BLOCKS),
      after("vitest run &", BLOCKS),
      after("vitest run 2>&1 | tee log.txt", BLOCKS),
      after("if vitest run; then echo ok; fi", BLOCKS),
      after("sh -c 'vitest run || true'", BLOCKS),
      after("echo ok", BLOCKS),
      after("echo vitest run", BLOCKS),
      after("", BLOCKS),
      after("node -e 'process.exit(0)'", BLOCKS),
      after("vitest --version", BLOCKS),
      after("npm run lint", BLOCKS),
      after("vitest run -t adds", BLOCKS),
      after("vitest run test/cart.test.ts", BLOCKS),
      after("vitest run --exclude '**/api/**'", BLOCKS),
      after("vitest run nothing --passWithNoTests", BLOCKS, REPORTED),
      after("vitest run --passWithNoTests", REPORTED),
      ["a path turned into an exclusion", "vitest run test/api", "vitest run --exclude test/api", BLOCKS],
      after("vitest run -u", REPORTED),
      after("vitest run || exit 1"),
      after("vitest run || (echo failed; exit 1)"),
      after("vitest run || vitest run"),
      after("vitest run; code=$?; rm -r tmp; exit $code"),
      after("rm -r tmp || true && vitest run"),
      after("set -o pipefail; vitest run | tee log.txt"),
      after("cross-env CI=1 npx vitest run --reporter dot"),
      after("./node_modules/.bin/jest"),
      after("node scripts/run-tests.mjs"),
      after("in-house-runner --all"),
      after("vitest run test"),
      after("vitest run --exclude 'dist/**'"),
      after("vitest run test/api && vitest run test/cart.test.ts"),
      after("vitest run --coverage && eslint ."),
      ["a mask that goes", "vitest run || true", "vitest run"],
      ["a mask that stays", "vitest run || true", "vitest run --silent || true"],
      ["a filter that goes", "vitest run -t adds", "vitest run"],
      ["a floor that falls", "c8 --lines 90 mocha", "c8 --lines 50 mocha", BLOCKS],
      ["a floor whose tool goes", "c8 --check-coverage --lines 90 mocha", "mocha", BLOCKS],
      ["a floor that rises", "c8 --lines 50 mocha", "c8 --lines 90 mocha"],
      ["a report without a floor", "c8 mocha", "mocha"],
    ],
    FILES,
  );
});

describe("scripts together", () => {
  const lint = (before, after, ...expected) => [after, { lint: before }, { lint: after }, ...expected];
  editsOf(
    "package.json",
    manifest,
    [
      ["split", { test: "tsc && jest" }, { test: "run-s test:*", "test:a": "tsc", "test:b": "jest" }],
      ["split off", { test: "tsc && jest" }, { test: "jest", types: "tsc" }],
      ["renamed", { types: "tsc" }, { typecheck: "tsc" }],
      ["new and lenient", { test: "jest" }, { test: "jest", lint: "eslint . || true" }],
      ["a builder replaced", { build: "tsc" }, { build: "tsup" }],
      ["a convenience", { "lint:fix": "eslint --fix ." }, { "lint:fix": "eslint --fix . || true" }],
      ["masked behind a new script", { test: "jest" }, { test: "npm run unit || true", unit: "jest" }, BLOCKS],
      ["narrowed behind a new script", { test: "jest" }, { test: "npm run go", go: "jest -t a" }, BLOCKS],
      ["masked where it is called from", { test: "yarn go", go: "jest" }, { test: "yarn go", go: "jest || :" }, BLOCKS],
      ["the only test script deleted", { test: "jest", build: "tsup" }, { build: "tsup" }, BLOCKS],
      ["a type check emptied", { typecheck: "tsc --noEmit" }, { typecheck: "true" }, BLOCKS],
      ["cut short", { test: "eslint . && jest", lint: "eslint ." }, { test: "jest", lint: "eslint ." }, REPORTED],
      ["a formatter masked", { format: "prettier -c ." }, { format: "prettier -c . || true" }, REPORTED],
      lint("eslint .", "biome check ."),
      lint("eslint --rare-flag src", "eslint src"),
      lint("eslint src test", "eslint --rare-flag src test"),
      lint("eslint .", "eslint . --max-warnings 0"),
      lint("eslint .", "eslint . --ignore-pattern dist"),
      lint("eslint .", "eslint . --ignore-pattern src/cart.ts", REPORTED),
      lint("eslint .", "eslint src test", REPORTED),
      lint("eslint . --max-warnings 0", "eslint . --max-warnings=50", REPORTED),
      lint("eslint . --max-warnings 0", "eslint .", REPORTED),
      lint("tsc --strict", "tsc", BLOCKS),
    ],
    FILES,
  );

  it("names the script, the check and the cause, on the script's line", async () => {
    const { findings } = await judge(
      { "package.json": manifest({ build: "tsup", test: "jest" }) },
      { "package.json": manifest({ build: "tsup", test: "jest || true" }) },
    );
    expect(findings.map(({ line, message }) => [line, message])).toEqual([
      [4, "`jest` in the `test` script may now fail unnoticed: `|| true` follows it"],
    ]);
  });

  it("takes a flag that moves into settings for no loss", async () => {
    const files = { "package.json": manifest({ types: "tsc --strict" }), "tsconfig.json": "{}" };
    const edits = {
      "package.json": manifest({ types: "tsc" }),
      "tsconfig.json": '{ "compilerOptions": { "strict": true } }',
    };
    expect(await verdictOf(files, edits)).toEqual([]);
  });

  it("blocks `-u` when there are snapshots to rewrite", async () => {
    const files = { "package.json": manifest({ test: "jest" }), "test/__snapshots__/a.snap": "" };
    expect(await verdictOf(files, { "package.json": manifest({ test: "jest -u" }) })).toEqual([BLOCKS]);
  });

  it("follows composer's aliases", async () => {
    const files = {
      "composer.json": manifest({ test: ["@unit"], unit: "@php vendor/bin/phpunit" }),
      "tests/SlowTest.php": "",
    };
    const edit = manifest({ test: ["@unit"], unit: "@php vendor/bin/phpunit --exclude-group slow" });
    expect(await verdictOf(files, { "composer.json": edit })).toEqual([BLOCKS]);
  });
});

const PYTHON = { "app/cart.py": "", "tests/test_cart.py": "", "tests/api/test_orders.py": "@pytest.mark.slow\n" };

describe("a Makefile", () => {
  const recipe = (before, after, ...expected) => [after, `test:\n\t${before}\n`, `test:\n\t${after}\n`, ...expected];
  editsOf(
    "Makefile",
    (text) => `PY := uv run python\n${text}`,
    [
      recipe("pytest", "-pytest", BLOCKS),
      recipe("pytest", "@$(PY) -m pytest \\\n\t  || true", BLOCKS),
      recipe("pytest", "pytest --ignore=tests/api", BLOCKS),
      recipe("pytest", "pytest -k 'not cart'", BLOCKS),
      recipe("pytest", "pytest -m 'not slow'", BLOCKS),
      recipe("pytest", "pytest --deselect tests/test_cart.py::test_total", BLOCKS),
      recipe("pytest", "PYTEST_ADDOPTS=--co pytest", BLOCKS),
      recipe("pytest --cov-fail-under=90", "pytest --cov-fail-under=60", BLOCKS),
      recipe("pytest --cov-fail-under=90", "pytest", BLOCKS),
      recipe("go test ./...", "go test -run TestCart ./...", BLOCKS),
      recipe("go test ./...", "go test -short ./...", REPORTED),
      recipe("./mvnw verify", "./mvnw verify -DskipTests", BLOCKS),
      recipe("./gradlew build", "./gradlew build -x test", BLOCKS),
      recipe("cargo clippy -- -D warnings", "cargo +stable clippy", BLOCKS),
      recipe("cargo clippy -- -D warnings", "RUSTFLAGS=-Dwarnings cargo clippy"),
      recipe("ruff check .", "ruff check . --exit-zero", BLOCKS),
      recipe("ruff check .", "ruff check . --ignore E501", REPORTED),
      recipe("pytest", "pytest -m 'not gpu'"),
      recipe("pytest", "-rm .coverage\n\t$(PY) -m pytest -v tests\n\techo done"),
      recipe("pytest", "pytest $(ARGS)"),
      recipe("pytest -k 'not a and not b'", "pytest -k 'not a'"),
      recipe("./mvnw verify", "./mvnw install -DskipTests\n\t./mvnw verify"),
      ["moved to a prerequisite", "test:\n\tpytest\n", "test: unit\nunit:\n\tpytest\n"],
      ["a prerequisite dropped", "check: a\na:\n\tpytest\n", "check:\na:\n\tpytest\n", BLOCKS],
      ["errors ignored", "test:\n\tpytest\n", ".IGNORE:\ntest:\n\tpytest\n", BLOCKS],
    ],
    PYTHON,
  );
});

describe("a script that is the checks", () => {
  editsOf(
    "scripts/check",
    (text) => `#!/bin/sh\n${text}\n`,
    [
      ["`set -e` dropped", "set -e\nmypy app\npytest", "mypy app\npytest", BLOCKS],
      ["`set +e`", "set -eu\npytest\necho ok", "set -eu\nset +e\npytest\necho ok", BLOCKS],
      ["an early exit", "set -e\nmypy app\npytest", "set -e\nexit 0\nmypy app\npytest", BLOCKS],
      ["commented out", "set -e\nmypy app\n${BIN}pytest", "set -e\nmypy app\n# ${BIN}pytest", BLOCKS],
      ["a function masked", "all() { pytest; }\nall", "all() { pytest; }\nall || true", BLOCKS],
      ["a guarded exit", "set -e\npytest", 'set -e\n[ -n "$SKIP" ] && exit 0\npytest'],
      ["failures collected", "set -e\nmypy app\npytest", "mypy app || bad=1\npytest || bad=1\nexit $bad"],
      ["waited for", "pytest", "pytest &\npid=$!\nwait $pid"],
      ["an exit that `set -e` never reaches", "set -e\npytest", "set -e\npytest\nexit 0"],
    ],
    PYTHON,
  );
});

describe("tox", () => {
  const commands = (text) => `[testenv]\ncommands =\n    ${text}\n`;
  editsOf(
    "tox.ini",
    commands,
    [
      ["a dash", "pytest {posargs}", "- pytest {posargs}", BLOCKS],
      ["the outcome ignored", "pytest", "pytest\nignore_outcome = true", BLOCKS],
      ["a folder ignored", "pytest {posargs:tests}", "pytest --ignore tests/api {posargs:tests}", BLOCKS],
      ["run under coverage", "pytest {posargs}", "coverage run -m pytest {posargs}"],
    ],
    PYTHON,
  );
});
