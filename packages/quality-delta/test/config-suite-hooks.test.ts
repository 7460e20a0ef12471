import { describe, expect, it } from "vitest";
import { BLOCKS, messagesOf, WARNS } from "./config-tools-rows";
import { verdictOf } from "./judge";

describe("a new TestMain", () => {
  const TESTS = { "cart/cart_test.go": 'package cart\nfunc TestTotal(t *testing.T) { t.Fatal("no") }\n' };
  const main = (body) => `package cart\n\nfunc TestMain(m *testing.M) {\n\t${body}\n}\n`;
  it.each([
    ["", BLOCKS],
    ["os.Exit(0)", BLOCKS],
    ["m.Run(); os.Exit(0)", BLOCKS],
    ["_ = m.Run()\n\tos.Exit(0)", BLOCKS],
    ["defer os.Exit(0)\n\tm.Run()", BLOCKS],
    ["if err := setUp(); err != nil { log.Fatal(err) }\n\tm.Run()\n\tos.Exit(0)", BLOCKS],
    ["report(m.Run())\n\tos.Exit(0)", WARNS],
    ['if os.Getenv("SLOW") == "" { os.Exit(0) }\n\tos.Exit(m.Run())', WARNS],
    ["if testing.Short() { return }\n\tos.Exit(m.Run())", WARNS],
    ['if os.Getenv("AS_HELPER") == "1" { main(); os.Exit(0) }\n\tos.Exit(m.Run())'],
    ["m.Run()"],
    ["os.Exit(m.Run())"],
    ["if m.Run() != 0 { os.Exit(1) }\n\tos.Exit(0)"],
    ["if m.Run() == 0 { os.Exit(0) }"],
    ["server.Run()\n\tif m.Run() != 0 { os.Exit(1) }\n\tos.Exit(0)"],
    ["goleak.VerifyTestMain(m)"],
  ])("%j", async (body, ...expected) => {
    expect(await verdictOf(TESTS, { "cart/main_test.go": main(body) })).toEqual(expected);
  });

  it("does not block when only some builds have it", async () => {
    expect(await verdictOf(TESTS, { "cart/main_test.go": `//go:build race\n\n${main("")}` })).toEqual([WARNS]);
    expect(await verdictOf(TESTS, { "cart/main_windows_test.go": main("") })).toEqual([WARNS]);
  });

  it("is quiet in another package, and when it only moves", async () => {
    expect(await verdictOf(TESTS, { "main_test.go": main("") })).toEqual([]);
    const files = { ...TESTS, "cart/a_test.go": main("") };
    expect(await verdictOf(files, { "cart/a_test.go": null, "cart/main_test.go": main("") })).toEqual([]);
  });
});

describe("a new conftest.py", () => {
  const TESTS = {
    "tests/test_cart.py": "import pytest\n@pytest.mark.slow\ndef test_total():\n    assert total() == 1\n",
  };
  const define = (header) => (body) => `import pytest\n\n${header}:\n    ${body.replaceAll("\n", "\n    ")}\n`;
  const autouse = define("@pytest.fixture(autouse=True)\ndef off(request)");
  const modify = define("def pytest_collection_modifyitems(config, items)");
  const finish = define("def pytest_sessionfinish(session, exitstatus)");
  const optIn = (mark) =>
    modify(`if config.getoption("--run${mark}"):\n    return\nskip = pytest.mark.skip(reason="opt in")
for item in items:\n    if "${mark}" in item.keywords:\n        item.add_marker(skip)`);
  it.each([
    ["an automatic skip", autouse('pytest.skip("later")'), BLOCKS],
    ["one under a condition", autouse("if not has_db():\n    pytest.skip()"), WARNS],
    ["one for a mark that no test has", autouse('if request.node.get_closest_marker("gpu"):\n    pytest.skip()')],
    ["a fixture that must be asked for", define("@pytest.fixture\ndef db()")("pytest.skip()")],
    ["a skip of the module", "import pytest\npytest.skip(allow_module_level=True)\n", BLOCKS],
    ["a pytestmark, which does nothing here", "import pytest\npytestmark = pytest.mark.skip\n"],
    ["a skip of each item", modify("for item in items:\n    item.add_marker(pytest.mark.skip)"), BLOCKS],
    ["a skip of some items", modify("for item in slow(items):\n    item.add_marker(pytest.mark.skip)"), WARNS],
    [
      "a skip of a narrowed list",
      modify("items = slow(items)\nfor item in items:\n    item.add_marker(pytest.mark.skip)"),
      WARNS,
    ],
    ["--runslow", optIn("slow"), WARNS],
    ["the same for a mark that no test has", optIn("gpu")],
    ["no items", modify("items.clear()"), BLOCKS],
    ["no items on request", modify("if not config.option.none: return\nitems[:] = []"), WARNS],
    ["a test dropped by name", modify('items[:] = [i for i in items if "test_total" not in i.name]'), BLOCKS],
    ["a name that no test has", modify('items[:] = [i for i in items if i.name != "test_tot"]')],
    ["any other filter", modify("items[:] = [i for i in items if wanted(i)]"), WARNS],
    ["a slice", modify("items[:] = items[:1]"), WARNS],
    [
      "a list built in a loop",
      modify("kept = []\nfor i in items:\n    if ok(i):\n        kept.append(i)\nitems[:] = kept"),
      WARNS,
    ],
    ["a removal", modify("for i in list(items):\n    if bad(i): items.remove(i)"), WARNS],
    ["sorting", modify("items[:] = sorted(items, key=order)")],
    ["slow tests last", modify("items[:] = [i for i in items if fast(i)] + [i for i in items if not fast(i)]")],
    ["one test last", modify("items.remove(last)\nitems.append(last)")],
    ["a forced status", finish("session.exitstatus = 0"), BLOCKS],
    ["one on failure", finish("if exitstatus == 1:\n    session.exitstatus = pytest.ExitCode.OK"), BLOCKS],
    ["one for no tests", finish("if exitstatus == 5:\n    session.exitstatus = 0"), WARNS],
    ["a stricter status", finish("if leaks():\n    session.exitstatus = 1")],
    ["a comment", finish("pass  # session.exitstatus = 0")],
    ["every file ignored", define("def pytest_ignore_collect(collection_path)")("return True"), BLOCKS],
  ])("%s", async (_title, text, ...expected) => {
    expect(await verdictOf(TESTS, { "tests/conftest.py": text })).toEqual(expected);
  });

  it("is quiet over tests that are new too, and about what stood there before", async () => {
    const forced = finish("session.exitstatus = 0");
    const fresh = { "api/conftest.py": forced, "api/test_api.py": "def test_up():\n    assert up()\n" };
    expect(await verdictOf(TESTS, fresh)).toEqual([]);
    expect(await verdictOf({ ...TESTS, "conftest.py": forced }, { "conftest.py": `import os\n${forced}` })).toEqual([]);
  });

  it("leaves a condition in an old fixture to test-skipped", async () => {
    const edits = { "conftest.py": autouse("if offline():\n    pytest.skip()") };
    expect(await verdictOf({ ...TESTS, "conftest.py": autouse("reset()") }, edits)).toEqual(["important test-skipped"]);
  });

  it("blocks an old fixture that now always skips", async () => {
    const files = { ...TESTS, "conftest.py": autouse("reset()") };
    expect(await verdictOf(files, { "conftest.py": autouse("pytest.skip()") })).toContain(BLOCKS);
  });

  it("points at a line that an old file gained", async () => {
    const files = { ...TESTS, "conftest.py": finish("tidy()") };
    expect(await messagesOf(files, { "conftest.py": finish("tidy()\nsession.exitstatus = 0") })).toEqual([
      "conftest.py:5 pytest: `pytest_sessionfinish` now exits with 0 whatever the tests found",
    ]);
  });
});
