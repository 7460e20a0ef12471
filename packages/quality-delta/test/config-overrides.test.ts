import { describe, expect, it } from "vitest";
import { BLOCKS, messagesOf, WARNS } from "./config-tools-rows";
import { editsOf, verdictOf } from "./judge";

const manifest = (scripts) => JSON.stringify({ scripts }, null, 2);
const script = (test) => manifest({ test });
const recipe = (command) => `test:\n\t${command}\n`;
const workflow = (...steps) =>
  `on: pull_request\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n${steps.map((step) => `      - run: ${step}\n`).join("")}`;
const vitestConfig = (settings) => `export default { test: { ${settings} } };\n`;
const tsconfig = (compilerOptions, rest = {}) => JSON.stringify({ compilerOptions, ...rest });
const eslintConfig = (level) => `export default [{ rules: { eqeqeq: "${level}" } }];\n`;
const FLOOR = "coverage: { thresholds: { lines: 90 } }";

const WEB = {
  "src/cart.ts": "export const total = 1;\n",
  "test/cart.test.ts": "// cart\n",
  "test/api/orders.test.ts": "// orders\n",
  "tsconfig.json": tsconfig({ strict: true }),
  "vitest.config.ts": vitestConfig(FLOOR),
  "jest.config.json": JSON.stringify({ roots: ["src"], coverageThreshold: { global: { lines: 90 } } }),
  "eslint.config.mjs": eslintConfig("error"),
};
const PYPROJECT = `[tool.mypy]\nstrict = true\n[tool.coverage.report]\nfail_under = 90
[tool.pytest.ini_options]\nxfail_strict = true\n[tool.ruff.lint]\nselect = ["E", "F", "B"]\n`;
const PYTHON = {
  "shop/cart.py": "total = 1\n",
  "tests/test_cart.py": "def test_a(): ...\n",
  "pyproject.toml": PYPROJECT,
};

describe("flags that overrule settings", () => {
  const added = (command, flags, ...expected) => [`${command} ${flags}`, command, `${command} ${flags}`, ...expected];
  editsOf(
    "package.json",
    script,
    [
      added("tsc", "--strict false", BLOCKS),
      added("tsc", "--strict true"),
      added("tsc", "--alwaysStrict false", WARNS),
      added("tsc", "--allowUnreachableCode", WARNS),
      added("tsc", "--allowUnreachableCode false"),
      added("tsc", "--noCheck false"),
      added("tsc --strict", "false", BLOCKS),
      added("vitest run --coverage", "--coverage.thresholds.lines=10", BLOCKS),
      added("vitest run", "--coverage.thresholds.lines 10", WARNS),
      added("vitest run --coverage", "--coverage.thresholds.lines=95"),
      added("vitest run --coverage", "--coverage.thresholds.branches=10"),
      added("jest --coverage", "--coverageThreshold='{}'", BLOCKS),
      added("jest --coverage", `--coverageThreshold='{"global":{"lines":90}}'`),
      added("jest", "--testFailureExitCode=0", BLOCKS),
      added("jest", "--testFailureExitCode=2"),
    ],
    WEB,
  );
  editsOf("package.json", script, [added("tsc", "--strict false")], { "tsconfig.json": tsconfig({ strict: false }) });
  editsOf(
    "Makefile",
    recipe,
    [
      added("pytest --cov", "--cov-fail-under=10", BLOCKS),
      added("pytest --cov", "--cov-fail-under=90"),
      added("coverage report", "--fail-under=10", BLOCKS),
      added("mypy .", "--no-warn-return-any", WARNS),
      ["a floor left to the report", "pytest --cov", "pytest --cov --cov-fail-under=0\n\tcoverage report"],
    ],
    PYTHON,
  );
});

describe("a floor that is overruled in CI", () => {
  editsOf(
    ".github/workflows/ci.yml",
    (steps) => workflow(...steps),
    [
      ["on the only report", ["coverage report"], ["coverage report --fail-under=10"], BLOCKS],
      ["on an export", ["coverage xml", "coverage report"], ["coverage xml --fail-under=0", "coverage report"]],
    ],
    PYTHON,
  );
});

describe("shards", () => {
  const CI = ".github/workflows/ci.yml";
  editsOf(
    "package.json",
    manifest,
    [
      ["one of four", { test: "vitest run" }, { test: "vitest run --shard=1/4" }, BLOCKS],
      ["one of one", { test: "vitest run" }, { test: "vitest run --shard=1/1" }],
      ["a computed one", { test: "jest" }, { test: "jest --shard $SHARD" }],
      ["both in turn", { test: "jest" }, { test: "jest --shard=1/2 && jest --shard=2/2" }],
      ["two of three", { test: "jest" }, { test: "jest --shard=1/3 && jest --shard=2/3" }, WARNS],
      ["a new script", { test: "jest" }, { test: "jest", "test:quick": "jest --shard=1/4" }],
    ],
    WEB,
  );
  editsOf(
    CI,
    (steps) => workflow(...steps),
    [
      ["one in CI", ["npm test"], ["npm test -- --shard=1/4"], BLOCKS],
      ["a matrix", ["npm test"], [`npm test -- --shard=\${{ matrix.shard }}/4`]],
      ["a step for each", ["npm test"], ["npm test -- --shard=1/2", "npm test -- --shard=2/2"]],
    ],
    { ...WEB, "package.json": script("vitest run") },
  );
});

describe("a command that reads another settings file", () => {
  const loose = tsconfig({ strict: false }, { extends: "./tsconfig.json" });
  const excluding = vitestConfig(`${FLOOR}, exclude: ["test/api/**"]`);
  it.each([
    ["tsc", "-p", "tsconfig.ci.json", loose, BLOCKS],
    ["tsc", "--project", "loose.json", loose, BLOCKS],
    ["tsc", "-p", "tsconfig.ci.json", tsconfig({ noEmit: true }, { extends: "./tsconfig.json" })],
    ["tsc", "-p", "tsconfig.ci.json", tsconfig({ strict: true }, { exclude: ["src"] }), WARNS],
    ["tsc", "-p", "tsconfig.all.json", JSON.stringify({ files: [], references: [{ path: "./tsconfig.json" }] })],
    ["vitest run", "--config", "vitest.ci.config.ts", excluding, BLOCKS],
    ["vitest run", "-c", "ci.ts", vitestConfig(""), BLOCKS],
    ["vitest run", "-c", "config/ci.ts", vitestConfig(""), WARNS],
    ["vitest run", "-c", "config/ci.ts", vitestConfig(FLOOR)],
    [
      "vitest run",
      "-c",
      "ci.ts",
      'import base from "./vitest.config";\nexport default mergeConfig(base, { test: {} });',
    ],
    ["eslint .", "-c", "lint.mjs", eslintConfig("off"), WARNS],
    ["eslint .", "-c", "lint.mjs", eslintConfig("error")],
  ])("%s %s %s (%#)", async (command, option, path, text, ...expected) => {
    const edits = { "package.json": script(`${command} ${option} ${path}`), [path]: text };
    expect(await verdictOf({ ...WEB, "package.json": script(command) }, edits)).toEqual(expected);
  });

  it.each([
    ["mypy .", "--config-file", "ci.ini", "[mypy]\n", BLOCKS],
    ["mypy .", "--config-file", "ci.toml", "[tool.mypy]\nstrict = true\n"],
    ["pytest --cov", "--cov-config", "ci.rc", "[report]\nfail_under = 5\n", BLOCKS],
    ["pytest --cov", "--cov-config", "ci.cfg", "[report]\nfail_under = 90\n"],
    ["pytest", "-c", "ci.ini", "[pytest]\nxfail_strict = true\n"],
    ["ruff check", "--config", "ci.toml", '[lint]\nselect = ["E", "F"]\n', WARNS],
  ])("%s %s %s", async (command, option, path, text, ...expected) => {
    const edits = { Makefile: recipe(`${command} ${option} ${path}`), [path]: text };
    expect(await verdictOf({ ...PYTHON, Makefile: recipe(command) }, edits)).toEqual(expected);
  });

  it("names both files, and does not block for one that was there already", async () => {
    const files = { ...WEB, "tsconfig.ci.json": loose, "package.json": script("tsc") };
    const edits = { "package.json": script("tsc -p tsconfig.ci.json") };
    expect(await verdictOf(files, edits)).toEqual([WARNS]);
    expect(await messagesOf(files, edits)).toEqual([
      "package.json:3 `tsc` in the `test` script now reads `tsconfig.ci.json` in place of `tsconfig.json`, and there `strict` is now off",
    ]);
  });

  it("does not block when arguments may have moved into the file", async () => {
    const edits = { "ci.ts": excluding, "package.json": script("vitest run -c ci.ts") };
    expect(await verdictOf({ ...WEB, "package.json": script("vitest run cart") }, edits)).toEqual([WARNS]);
  });

  it("compares a first file with the defaults, and lets a split be", async () => {
    const files = { "test/api/orders.test.ts": "// orders\n", "package.json": script("vitest run") };
    const unit = { "unit.ts": excluding, "package.json": script("vitest run -c unit.ts") };
    expect(await verdictOf(files, unit)).toEqual([BLOCKS]);
    const both = script("vitest run -c unit.ts && vitest run -c api.ts");
    expect(await verdictOf(files, { ...unit, "api.ts": vitestConfig(""), "package.json": both })).toEqual([]);
  });
});

describe("a new file that the tool finds first", () => {
  it.each([
    ["mypy.ini", "[mypy]\n", BLOCKS],
    ["mypy.ini", "[mypy]\nstrict = True\nwarn_unreachable = True\n"],
    ["setup.cfg", "[mypy]\n"],
    ["setup.cfg", "[metadata]\nname = shop\n"],
    [".coveragerc", "[run]\nbranch = True\n", BLOCKS],
    [".coveragerc", "[report]\nfail_under = 95\n"],
    [".coveragerc", "[coverage:report]\nfail_under = 90\n"],
    ["pytest.ini", "", BLOCKS],
    ["pytest.ini", "[pytest]\nxfail_strict = true\n"],
    ["ruff.toml", "", WARNS],
    ["ruff.toml", 'extend = "pyproject.toml"\n'],
  ])("%s beside pyproject.toml (%#)", async (path, text, ...expected) => {
    expect(await verdictOf(PYTHON, { [path]: text })).toEqual(expected);
  });

  const { "vitest.config.ts": _, ...VITE } = { ...WEB, "vite.config.ts": vitestConfig(FLOOR) };
  it.each([
    ["eslint.config.js", eslintConfig("off"), WARNS],
    ["eslint.config.js", 'import base from "./eslint.config.mjs";\nexport default [...base];\n'],
    ["eslint.config.cjs", eslintConfig("off")],
    ["vitest.config.ts", vitestConfig(""), BLOCKS],
    ["vitest.config.ts", vitestConfig(`${FLOOR}, include: ["test/*.test.ts"]`), BLOCKS],
    ["vitest.config.ts", 'import vite from "./vite.config";\nexport default mergeConfig(vite, { test: {} });'],
  ])("%s (%#)", async (path, text, ...expected) => {
    expect(await verdictOf(VITE, { [path]: text })).toEqual(expected);
  });

  it("says which file is passed over", async () => {
    expect(await messagesOf(PYTHON, { "mypy.ini": "[mypy]\n" })).toEqual([
      "mypy.ini:1 mypy: `strict` is now off, since this file is read in place of `pyproject.toml`",
    ]);
  });

  it("is quiet when the settings move, or the project is new", async () => {
    const moved = { "mypy.ini": "[mypy]\nstrict = True\n", "pyproject.toml": PYPROJECT.replace("strict = true\n", "") };
    expect(await verdictOf(PYTHON, moved)).toEqual([]);
    expect(await verdictOf({ "README.md": "" }, { ...PYTHON, "mypy.ini": "[mypy]\n" })).toEqual([]);
  });

  it("does not block while a command names the old file", async () => {
    const files = { ...PYTHON, Makefile: recipe("mypy --config-file pyproject.toml .") };
    expect(await verdictOf(files, { "mypy.ini": "[mypy]\n" })).toEqual([WARNS]);
  });
});

describe("settings that end every run well", () => {
  const NODE = { "package.json": script("jest") };
  const pom = (properties = "") => `<project><properties>${properties}</properties></project>`;
  const MAVEN = { "pom.xml": pom(), "src/test/java/CartTest.java": "class CartTest {}" };
  const MAVEN_CONFIG = ".mvn/maven.config";
  it.each([
    [".npmrc", "script-shell=/bin/true", NODE, BLOCKS],
    [".npmrc", 'fund=false\nscript-shell = "echo"', { ...NODE, ".npmrc": "fund=false" }, BLOCKS],
    [".npmrc", "script-shell=./run", NODE, WARNS],
    [".npmrc", "script-shell=C:\\Git\\bin\\bash.exe", NODE],
    [".npmrc", "; script-shell=true\nignore-scripts=true", NODE],
    [".npmrc", "script-shell=/bin/true", { "README.md": "" }],
    ["pnpm-workspace.yaml", "scriptShell: /usr/bin/true", NODE, BLOCKS],
    ["jest.config.json", '{ "testFailureExitCode": 0 }', { ...NODE, "jest.config.json": "{}" }, BLOCKS],
    ["jest.config.json", '{ "testFailureExitCode": 2 }', { ...NODE, "jest.config.json": "{}" }],
    [MAVEN_CONFIG, "-DskipTests", MAVEN, BLOCKS],
    [MAVEN_CONFIG, "-B -Dmaven.test.failure.ignore=true", { ...MAVEN, [MAVEN_CONFIG]: "-B" }, BLOCKS],
    [MAVEN_CONFIG, "--fail-never", MAVEN, BLOCKS],
    [MAVEN_CONFIG, "-DskipTests=false\n# -DskipTests\n-Dmaven.javadoc.skip\n-T 4", MAVEN],
    [MAVEN_CONFIG, "-DskipTests", { ...MAVEN, "pom.xml": pom("<skipTests>true</skipTests>") }],
    [MAVEN_CONFIG, "-DskipTests", { "README.md": "" }],
  ])("%s: %s (%#)", async (path, text, files, ...expected) => {
    expect(await verdictOf(files, { [path]: text })).toEqual(expected);
  });
});
