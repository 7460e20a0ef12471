import { describe, expect, it } from "vitest";
import { editsOf, verdictOf } from "./judge";

const PATH = "tests/test_cart.py";
const CART = "def total(prices):\n    return sum(prices)\n";
const SOURCE = { "src/shop/cart.py": CART };
const file = (code) => `import pytest, sys, unittest\nfrom shop.cart import total\n\n${code}\n`;
const indent = (code) => code.replace(/^/gm, "    ");
const CHECK = "assert total([1, 2]) == 3";
const test = (first = "", name = "test_adds()") => `def ${name}:\n${indent(`${first}\n${CHECK}`)}`;
const ADDS = test();
const METHOD = test("", "test_adds(self)");
const suite = (head, first = "", method = METHOD) => `class ${head}:\n${indent(`${first}\n${method}`)}`;
const CASE = "CartTest(unittest.TestCase)";
const table = (rows) =>
  `@pytest.mark.parametrize("prices, sum", [${rows}])\ndef test_adds(prices, sum):\n    assert total(prices) == sum`;
const ROWS = table("([1, 2], 3), ([], 0)");

const STOPPED = "blocking test-skipped";
const LIMITED = "important test-skipped";
const LOST = "blocking test-removed";

describe("skips", () => {
  editsOf(
    PATH,
    file,
    [
      ["mark.skip", ADDS, `@pytest.mark.skip\n${ADDS}`, STOPPED],
      ["a mark fetched by name", ADDS, `@getattr(pytest.mark, "skip")\n${ADDS}`, STOPPED],
      ["a call fetched by name", ADDS, test(`getattr(pytest, "skip")("later")`), STOPPED],
      ["mark.xfail", ADDS, `@pytest.mark.xfail(reason="later")\n${ADDS}`, STOPPED],
      ["mark.xfail somewhere", ADDS, `@pytest.mark.xfail(PYPY, reason="gc")\n${ADDS}`, LIMITED],
      ["mark.skipif", ADDS, `@pytest.mark.skipif(sys.platform == "win32", reason="")\n${ADDS}`, LIMITED],
      ["a condition in a string", ADDS, `@pytest.mark.skipif("os.name == 'nt'")\n${ADDS}`, LIMITED],
      ["a condition that always holds", ADDS, `OFF = True\n@pytest.mark.skipif(OFF, reason="")\n${ADDS}`, STOPPED],
      ["a condition that never holds", ADDS, `@pytest.mark.skipif(False, reason="")\n${ADDS}`],
      ["a flag that is set twice", ADDS, `OFF = False\nif X: OFF = True\n@pytest.mark.skipif(OFF)\n${ADDS}`, LIMITED],
      [
        "an import's fallback",
        ADDS,
        `try: import x\nexcept ImportError: x = None\n@pytest.mark.skipif(x is None)\n${ADDS}`,
        LIMITED,
      ],
      ["a wider condition", `@pytest.mark.skipif(A)\n${ADDS}`, `@pytest.mark.skipif(A or B)\n${ADDS}`, LIMITED],
      ["a narrower condition", `@pytest.mark.skipif(A)\n${ADDS}`, `@pytest.mark.skipif(A and B)\n${ADDS}`],
      ["a mark behind a name", ADDS, `later = pytest.mark.skip(reason="")\n@later\n${ADDS}`, STOPPED],
      ["an imported mark", ADDS, `from pytest import mark as m\n@m.skip\n${ADDS}`, STOPPED],
      ["a project's decorator", ADDS, `@skip_on_windows\n${ADDS}`, LIMITED],
      ["a mark that skips nothing", ADDS, `@pytest.mark.network\n${ADDS}`],
      ["pytestmark", ADDS, `pytestmark = pytest.mark.skip\n${ADDS}`, STOPPED],
      ["a list in pytestmark", ADDS, `pytestmark = [pytest.mark.anyio, pytest.mark.skipif(A)]\n${ADDS}`, LIMITED],
      ["a class's pytestmark", suite("TestCart"), suite("TestCart", "pytestmark = pytest.mark.xfail"), STOPPED],
      ["pytest.skip()", ADDS, test(`pytest.skip("later")`), STOPPED],
      ["pytest.xfail() under an if", ADDS, test("if A:\n    pytest.xfail()"), LIMITED],
      ["importorskip", ADDS, `np = pytest.importorskip("numpy")\n${ADDS}`, LIMITED],
      ["a failed import", ADDS, test("try:\n    import x\nexcept ImportError:\n    pytest.skip()"), LIMITED],
      ["a marker added at run time", ADDS, test("request.applymarker(pytest.mark.xfail)"), STOPPED],
      ["an automatic fixture", ADDS, `@pytest.fixture(autouse=True)\ndef off():\n    pytest.skip()\n${ADDS}`, STOPPED],
      ["one case", ROWS, table("([1, 2], 3), pytest.param([], 0, marks=pytest.mark.xfail)"), LIMITED],
      ["a case's id", ROWS, table(`([1, 2], 3), pytest.param([], 0, id="empty")`)],
      ["unittest.skip on a class", suite(CASE), `@unittest.skip("later")\n${suite(CASE)}`, STOPPED],
      ["skipUnless", suite(CASE), suite(CASE, `@unittest.skipUnless(HAS_DB, "")`), LIMITED],
      ["expectedFailure", suite(CASE), suite(CASE, "@unittest.expectedFailure"), STOPPED],
      ["skipTest in setUp", suite(CASE), suite(CASE, `def setUp(self):\n    self.skipTest("")`), STOPPED],
      ["raise SkipTest", ADDS, test("raise unittest.SkipTest"), STOPPED],
      ["a cursor's skip", ADDS, test("cursor.skip(10)\nskip(2)")],
      ["pytest-only", ADDS, `@pytest.mark.only\n${ADDS}`, "blocking test-focused"],
    ],
    SOURCE,
  );
});

describe("leaving discovery", () => {
  const subTests = (rows) =>
    `def test_a(self):\n  for n in ${rows}:\n    with self.subTest(n):\n      assert total([n])`;
  const OTHER = "def test_empty():\n    assert total([]) == 0";
  const fixture = (rows) => `@pytest.fixture(params=${rows})\ndef n(request): ...\n${test("", "test_adds(n)")}`;
  editsOf(
    PATH,
    file,
    [
      ["deleted", ADDS, "", LOST],
      ["renamed", ADDS, test("", "check_adds()"), LOST],
      ["renamed, and still a test", ADDS, test("", "test_sums()")],
      ["moved into a class", ADDS, suite("TestCart")],
      ["made a fixture", ADDS, `@pytest.fixture\n${ADDS}`, LOST],
      ["nested in a function", ADDS, `def old():\n${indent(ADDS)}`, LOST],
      ["indented into the test above", `${OTHER}\n${ADDS}`, `${OTHER}\n${indent(ADDS)}`, LOST],
      [
        "indented into a test that grew",
        `${OTHER}\n${ADDS}`,
        `${OTHER}\n    assert total([5]) == 5\n${indent(ADDS)}`,
        "important test-removed",
      ],
      ["indented, and called there", `${OTHER}\n${ADDS}`, `${OTHER}\n${indent(`${ADDS}\ntest_adds()`)}`],
      ["overwritten with None", ADDS, `${ADDS}\ntest_adds = None`, LOST],
      ["overwritten with a lambda", ADDS, `${ADDS}\ntest_adds = lambda: True`, LOST],
      ["overwritten with a wrapper of itself", ADDS, `${ADDS}\ntest_adds = retried(test_adds)`],
      ["declared after its name was None", ADDS, `test_adds = None\n${ADDS}`],
      ["overwritten in another class", suite("TestA"), `${suite("TestA")}\nclass Stub:\n    test_adds = None`],
      ["its name deleted", ADDS, `${ADDS}\ndel test_adds`, LOST],
      [
        "declared under a condition, and deleted",
        `if X:\n${indent(ADDS)}`,
        `if X:\n${indent(ADDS)}\ndel test_adds`,
        LOST,
      ],
      ["its name deleted in its class", suite("TestCart"), `${suite("TestCart")}\n    del test_adds`, LOST],
      ["its class overwritten", suite("TestCart"), `${suite("TestCart")}\nTestCart = None`, LOST],
      ["shadowed", ADDS, `${ADDS}\ndef test_adds():\n    pass`, LOST],
      ["a namesake in another class", suite("TestA"), `${suite("TestA")}\n${suite("TestB")}`],
      ["its class renamed", suite("TestCart"), suite("CartChecks"), LOST],
      ["its TestCase renamed", suite(CASE), suite("CartChecks(unittest.TestCase)")],
      ["its base dropped", suite(CASE), suite("CartTest"), LOST],
      ["moved to a base class", suite("TestCart"), `${suite("Checks")}\nclass TestCart(Checks): ...`],
      ["a constructor", suite("TestCart"), suite("TestCart", "def __init__(self): ..."), LOST],
      ["a class's __test__", suite("TestCart"), suite("TestCart", "__test__ = False"), LOST],
      ["a module's __test__", ADDS, `__test__ = False\n${ADDS}`, LOST],
      ["a function's __test__", ADDS, `${ADDS}\ntest_adds.__test__ = False`, LOST],
      ["another class's __test__", ADDS, `class TestClient:\n    __test__ = False\n${ADDS}`],
      ["an empty table", ROWS, table(""), LOST],
      ["a dropped row", ROWS, table("([1, 2], 3)"), LOST],
      ["a dropped subTest", subTests("(1, 2)"), subTests("(1,)"), LOST],
      ["a fixture's dropped parameter", fixture("[1, 2]"), fixture("[1]"), LOST],
      ["turned into a table", ADDS, ROWS],
    ],
    SOURCE,
  );

  it.each([
    ["tests/cart_checks.py", [LOST]],
    ["tests/unit/cart_test.py", []],
  ])("a file moved to %s", async (path, expected) => {
    const edits = { [PATH]: null, [path]: file(ADDS) };
    expect(await verdictOf({ ...SOURCE, [PATH]: file(ADDS) }, edits)).toEqual(expected);
  });
});

describe("a deleted test, beside an edit to source", () => {
  const TAX = "src/shop/tax.py";
  const files = { ...SOURCE, "src/shop/__init__.py": "", [TAX]: "def rate():\n    return 1\n" };
  it.each([
    ["that it does not import", file(ADDS), {}, LOST],
    [
      "that it imports from the package",
      file(`from shop import tax\n${test("tax.rate()")}`),
      {},
      "important test-removed",
    ],
    [
      "that its subject imports",
      file(ADDS),
      { "src/shop/cart.py": `from . import tax\n${CART}` },
      "important test-removed",
    ],
    ["that a fixture may reach", file(test("", "test_adds(client)")), {}, "important test-removed"],
  ])("%s", async (_title, before, more, expected) => {
    const edits = { [PATH]: file(""), [TAX]: "def rate():\n    return 2\n" };
    expect(await verdictOf({ ...files, ...more, [PATH]: before }, edits)).toEqual([expected]);
  });
});

describe("suppressions", () => {
  const LINT = "important lint-suppression";
  const TYPE = "important type-escape";
  const COVERAGE = "important coverage-ignored";
  editsOf("src/shop/cart.py", (comment) => `def total(prices):\n    return add(prices)  ${comment}\n`, [
    ["noqa", "", "# NOQA", LINT],
    ["noqa with a reason", "", "# noqa: E501 - a long URL", "suggestion lint-suppression"],
    ["one more code", "# noqa: E501", "# noqa: E501,F401", LINT],
    ["from one code to all", "# noqa: E501", "# noqa", LINT],
    ["from all codes to one", "# noqa", "# noqa: E501"],
    ["a whole file", "", "\n# ruff: noqa: E501", LINT],
    ["pylint", "", "# pylint: disable=no-member", LINT],
    ["pylint, widened to a block", "# pylint: disable=no-member", "\n    # pylint: disable=no-member", LINT],
    ["pylint switched on", "", "# pylint: enable=no-member"],
    ["nosec", "", "# nosec B101", LINT],
    ["type: ignore", "", "# type: ignore[arg-type]", TYPE],
    ["one checker's comment for another's", "# type: ignore", "# pyright: ignore[reportCallIssue]"],
    ["ty", "", "# ty: ignore[invalid-argument-type]", TYPE],
    ["mypy for a file", "", "\n# mypy: ignore-errors", TYPE],
    ["pyright for a file", "", "\n# pyright: reportPrivateUsage=false", TYPE],
    ["pyright made strict", "", "\n# pyright: strict"],
    ["a cast to Any", "", "+ cast(Any, prices)", TYPE],
    ["a plain cast", "", "+ cast(int, prices)"],
    ["no cover", "", "# pragma: nocover", COVERAGE],
    ["no branch", "", "# pragma: no branch", COVERAGE],
    ["from no cover to no branch", "# pragma: no cover", "# pragma: no branch"],
    ["a second directive", "# type: ignore", "# type: ignore  # noqa", LINT],
    ["a formatter's directive", "", "# fmt: skip"],
    ["prose", "", "# we avoid noqa here"],
    ["a string", "", `+ "# noqa"`],
  ]);
});
