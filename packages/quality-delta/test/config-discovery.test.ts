import { describe, expect, it } from "vitest";
import { messagesOf, WARNS } from "./config-tools-rows";
import { editsOf, verdictOf } from "./judge";

const ci = (command) => ({
  ".github/workflows/ci.yml": `on: pull_request\njobs:\n  test:\n    steps:\n      - run: ${command}\n`,
});
const pytest = (settings) => ({ "pytest.ini": `[pytest]\n${settings}\n` });
const PYTHON_TEST = "def test_total():\n    assert total() == 1\n";

describe("a test file that moves", () => {
  const SCRIPT_TEST = 'it("adds", () => {\n  expect(add(1, 2)).toBe(3);\n});\n';
  const vitest = (settings, path = "vitest.config.ts") => ({ [path]: `export default { test: { ${settings} } };\n` });
  const jest = (settings) => ({ "package.json": JSON.stringify({ jest: settings }) });
  const INCLUDE = vitest('include: ["test/**/*.test.ts"]');
  it.each([
    ["out of `include`", INCLUDE, "old/a.test.ts", WARNS],
    ["within it", INCLUDE, "test/unit/a.test.ts"],
    ["into `exclude`", vitest('exclude: ["**/legacy/**"]'), "test/legacy/a.test.ts", WARNS],
    ["out of `roots`", jest({ roots: ["<rootDir>/test"] }), "old/a.test.ts", WARNS],
    ["out of `testMatch`", jest({ testMatch: ["**/*.test.ts"] }), "test/a.spec.ts", WARNS],
    ["that never ran", vitest('include: ["src/**"]'), "old/a.test.ts"],
    ["with no settings", {}, "old/a.test.ts"],
    ["under a computed list", vitest('include: ["test/**", ...more()]'), "old/a.test.ts"],
    ["to other settings", { ...INCLUDE, ...vitest('include: ["e2e/**"]', "vitest.e2e.config.ts") }, "e2e/a.test.ts"],
    ["to another package", { ...INCLUDE, "web/package.json": "{}" }, "web/a.test.ts"],
    ["to a folder that CI names", { ...INCLUDE, ...ci("node --test e2e") }, "e2e/a.test.ts"],
  ])("%s", async (_title, files, path, ...expected) => {
    const edits = { "test/a.test.ts": null, [path]: SCRIPT_TEST };
    expect(await verdictOf({ ...files, "test/a.test.ts": SCRIPT_TEST }, edits)).toEqual(expected);
  });

  it("is quiet when the settings follow it", async () => {
    const edits = { "test/a.test.ts": null, "spec/a.test.ts": SCRIPT_TEST, ...vitest('include: ["spec/**"]') };
    expect(await verdictOf({ ...INCLUDE, "test/a.test.ts": SCRIPT_TEST }, edits)).toEqual([]);
  });

  const FILES = { "tests/test_cart.py": PYTHON_TEST, "tests/test_other.py": "" };
  const moveTo = (path) => ({ "tests/test_cart.py": null, [path]: PYTHON_TEST });
  it.each([
    ["out of `testpaths`", pytest("testpaths = tests"), "old/test_cart.py", WARNS],
    ["within them", pytest("testpaths = tests"), "tests/unit/test_cart.py"],
    ["into `--ignore`", pytest("addopts = --ignore=tests/old"), "tests/old/test_cart.py", WARNS],
    ["with none", pytest(""), "old/test_cart.py"],
    ["to where CI looks", { ...pytest("testpaths = tests"), ...ci("pytest e2e") }, "e2e/test_cart.py"],
  ])("%s", async (_title, files, path, ...expected) => {
    expect(await verdictOf({ ...FILES, ...files }, moveTo(path))).toEqual(expected);
  });

  it("names the old place and the settings", async () => {
    expect(await messagesOf({ ...FILES, ...pytest("testpaths = tests") }, moveTo("old/test_cart.py"))).toEqual([
      "old/test_cart.py:1 1 test moved here from `tests/test_cart.py`, and `pytest.ini` does not take in this file",
    ]);
  });
});

describe("a test that gains a mark", () => {
  const PATH = "tests/test_cart.py";
  const above = (lines) => `import pytest\n${lines}\n${PYTHON_TEST}`;
  const SLOW = "@pytest.mark.slow";
  const NOT_SLOW = pytest("addopts = -m 'not slow and not (db and remote)'");
  editsOf(
    PATH,
    above,
    [
      ["that is left out", "", SLOW, WARNS],
      ["below another", "@pytest.mark.db", `@pytest.mark.db\n${SLOW}`, WARNS],
      ["for the module", "", "pytestmark = [pytest.mark.slow]", WARNS],
      ["that is not", "", "@pytest.mark.db"],
      ["that completes a pair", "@pytest.mark.db", "@pytest.mark.db\n@pytest.mark.remote", WARNS],
      ["that it had by its module", "pytestmark = pytest.mark.slow", SLOW],
      ["in a comment", "", `# ${SLOW}`],
      ["on a new test", "", `${SLOW}\ndef test_load():\n    assert load()\n`],
    ],
    NOT_SLOW,
  );
  editsOf(PATH, above, [["that CI runs apart", "", SLOW]], { ...NOT_SLOW, ...ci("pytest -m slow") });
  editsOf(PATH, above, [["with no filter", "", SLOW]], pytest("addopts = -q"));

  it("counts the tests of a marked class", async () => {
    const suite =
      "class TestCart:\n    def test_a(self):\n        assert a()\n    def test_b(self):\n        assert b()\n";
    expect(
      await messagesOf({ ...pytest("addopts = -m 'not slow'"), [PATH]: suite }, { [PATH]: `${SLOW}\n${suite}` }),
    ).toEqual([`${PATH}:1 pytest: 2 tests are now marked \`slow\`, which \`-m "not slow"\` in \`addopts\` leaves out`]);
  });
});
