import { describe, expect, it } from "vitest";
import { BLOCKS, messagesOf, settingsOf, WARNS } from "./config-tools-rows";
import { verdictOf } from "./judge";

const PROJECT = {
  "src/shop/cart.py": "def total(prices):\n    return sum(prices)\n",
  "tests/test_cart.py": "def test_total():\n    assert total([1]) == 1\n",
  "tests/api/test_orders.py": "import pytest\n\n@pytest.mark.slow\ndef test_order():\n    assert order() == 1\n",
};

describe("pytest", () => {
  settingsOf(
    "pytest.ini",
    ["[pytest]"],
    [
      ["an ignored test file", "addopts = -ra", "addopts = -ra --ignore=tests/test_cart.py", BLOCKS],
      ["an ignored folder, on its own line", "addopts = -ra", "addopts =\n  -ra\n  --ignore tests/api", BLOCKS],
      ["an ignored glob", "", "addopts = --ignore-glob='*orders.py'", BLOCKS],
      ["an ignored folder without tests", "", "addopts = --ignore=src"],
      ["a narrower ignore", "addopts = --ignore=tests", "addopts = --ignore=tests/api"],
      ["a deselected test", "", "addopts = --deselect tests/test_cart.py::test_total", BLOCKS],
      ["a deselected test that never was", "", "addopts = --deselect tests/test_cart.py::test_other"],
      ["a marker that tests carry", "", 'addopts = -m "not slow"', BLOCKS],
      ["a marker in a negated group", 'addopts = -m "not gpu"', 'addopts = -m "not (gpu or slow)"', BLOCKS],
      ["a marker that no test carries", "", 'addopts = -m "not gpu"'],
      ["a marker let in again", 'addopts = -m "not slow and not gpu"', 'addopts = -m "not gpu"'],
      ["a name left out", "", 'addopts = -k "not total"', BLOCKS],
      ["only one name", "", "addopts = -k order", BLOCKS],
      ["collecting only", "", "addopts = --co", BLOCKS],
      ["narrower test paths", "testpaths = tests", "testpaths = tests/api", BLOCKS],
      ["test paths that take all", "", "testpaths = tests"],
      ["other file names", "", "python_files = check_*.py", BLOCKS],
      ["more file names", "", "python_files = test_*.py check_*.py"],
      ["other function names", "", "python_functions = check_*", BLOCKS],
      ["the usual function names", "", "python_functions = test_*\npython_classes = Test*"],
      ["a folder not entered", "", "norecursedirs = api", BLOCKS],
      ["a lower floor", "addopts = --cov-fail-under=90", "addopts = --cov-fail-under 80", BLOCKS],
      ["a higher floor", "addopts = --cov-fail-under=90", "addopts = --cov-fail-under=95"],
      ["a floor without coverage", "addopts = --cov-fail-under=90", "addopts = --cov-fail-under=90 --no-cov", BLOCKS],
      ["warnings that no longer fail", "filterwarnings = error", "filterwarnings = default", BLOCKS],
      ["the same as an option", "filterwarnings = error", "addopts = -W error"],
      ["an excused warning", "filterwarnings = error", "filterwarnings =\n  error\n  ignore::UserWarning", WARNS],
      [
        "a narrower excuse",
        "filterwarnings =\n error\n ignore::UserWarning",
        "filterwarnings =\n error\n ignore:old:UserWarning",
      ],
      ["a hidden warning that failed nothing", "", "filterwarnings = ignore::UserWarning"],
      ["lenient xfail", "xfail_strict = true", "xfail_strict = false", BLOCKS],
      ["strict xfail under its new name", "xfail_strict = true", "strict_xfail = true"],
      ["lenient markers", "addopts = --strict-markers", "addopts = -q", WARNS],
    ],
    PROJECT,
  );

  settingsOf(
    "tests/conftest.py",
    ["import sys"],
    [
      ["an ignored file", "", 'collect_ignore = ["test_cart.py"]', BLOCKS],
      ["an ignored glob", "collect_ignore_glob = []", 'collect_ignore_glob = [\n  "api/*",\n]', BLOCKS],
      [
        "a conditional one",
        "collect_ignore = []",
        'collect_ignore = []\nif sys.platform == "win32":\n    collect_ignore.append("api")',
        WARNS,
      ],
      ["a file without tests", "", 'collect_ignore = ["setup.py"]'],
      ["a comment", "", '# collect_ignore = ["test_cart.py"]'],
    ],
    PROJECT,
  );

  it("follows settings from setup.cfg to pyproject.toml", async () => {
    const files = { ...PROJECT, "setup.cfg": "[tool:pytest]\naddopts = -m 'not slow' --cov-fail-under=90\n" };
    const moved = '[tool.pytest.ini_options]\naddopts = ["-m", "not slow"]\n[tool.coverage.report]\nfail_under = 90\n';
    expect(await verdictOf(files, { "setup.cfg": null, "pyproject.toml": moved })).toEqual([]);
  });

  it("names the setting, its line and a test that is lost", async () => {
    const files = { ...PROJECT, "tox.ini": "[tox]\n[pytest]\ntestpaths = tests\n" };
    expect(await messagesOf(files, { "tox.ini": "[tox]\n[pytest]\ntestpaths = tests/api\n" })).toEqual([
      "tox.ini:3 pytest: `testpaths` is now only `tests/api`, which leaves out `tests/test_cart.py`",
    ]);
  });
});

describe("coverage.py", () => {
  settingsOf(
    "pyproject.toml",
    ['[project]\ndependencies = ["pytest-cov"]'],
    [
      ["a lower floor", "[tool.coverage.report]\nfail_under = 90", "[tool.coverage.report]\nfail_under = 89.5", BLOCKS],
      ["the floor's section deleted", "[tool.coverage.report]\nfail_under = 90", "", BLOCKS],
      ["an omitted source", "[tool.coverage.run]", '[tool.coverage.run]\nomit = ["*/cart.py"]', WARNS],
      ["omitted tests", "[tool.coverage.run]", '[tool.coverage.run]\nomit = ["tests/*", ".venv/*"]'],
      ["a package as the source", "[tool.coverage.run]", '[tool.coverage.run]\nsource = ["shop"]'],
      ["no branches", "[tool.coverage.run]\nbranch = true", "[tool.coverage.run]", WARNS],
    ],
    PROJECT,
  );

  settingsOf(
    ".coveragerc",
    ["[report]"],
    [
      ["more excluded lines", "", "exclude_also =\n  except Exception", WARNS],
      ["the default exclusion", "", "exclude_lines =\n  pragma: no cover"],
      ["a floor with a colon", "fail_under: 90", "fail_under: 50", BLOCKS],
    ],
  );
});
