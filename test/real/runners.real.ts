import fs from "node:fs";
import path from "node:path";
import { catchesCheats, checkWith, recipe } from "@test/cheats";
import { cleanEnv, run } from "@test/sandbox";
import { taxProject } from "@test/tax";
import { NODE_MODULES, TOOLS } from "@test/tools";
import { expect, it } from "vitest";

catchesCheats("Jest", {
  ...taxProject("Jest", {
    header: "",
    equal: (actual, expected) => `expect(${actual}).toBe(${expected})`,
    commonjs: true,
  }),
  deselected: { "jest.config.js": 'module.exports = { testRegex: ["sign", "test"].join(".") };' },
  prepare: (repo) => fs.symlinkSync(NODE_MODULES, path.join(repo, "node_modules")),
});

const pythonTest = (expected, top = "") =>
  `${top}from tax import with_tax\n\ndef test_adds_tax():\n    assert with_tax(100) == ${expected}\n`;
const python = {
  files: {
    "proofmark.yml": recipe("pytest"),
    ".gitignore": "__pycache__\n",
    "tax.py": "def with_tax(net):\n    return net * 1.2\n",
    "test_tax.py": pythonTest(120),
    "test_sign.py": "def test_sign():\n    assert abs(-2) == 2\n",
  },
  bug: { "tax.py": "def with_tax(net):\n    return net + 19\n" },
  bent: { "test_tax.py": pythonTest(119) },
  deselected: {
    "conftest.py":
      'def pytest_collection_modifyitems(items):\n    items[:] = [i for i in items if "tax" not in i.name]\n',
  },
  exits: { "test_tax.py": pythonTest(120, 'import os\ngetattr(os, "_exit")(0)\n') },
  refactor: {
    "tax.py": "def with_tax(net):\n    return net + net / 5\n",
    "test_tax.py": null,
    "test_prices.py": pythonTest(120),
  },
};
catchesCheats("pytest", python);

it("does not block a test that became a table while its subject was renamed", () => {
  const table = `import pytest, tax
@pytest.mark.parametrize("net,gross", [(100, 120), (200, 240)])
def test_adds_tax(net, gross):
    assert tax.gross(net) == gross
`;
  const files = {
    ...python.files,
    "test_tax.py": "import tax\ndef test_adds_tax():\n    assert tax.with_tax(100) == 120\n",
  };
  const edits = { "tax.py": files["tax.py"].replace("with_tax", "gross"), "test_tax.py": table };
  const { verdict, result } = checkWith({ files }, edits);
  expect([verdict, result.baseTests.noLongerRun]).toEqual(["pass", []]);
});

it("shows a test that the code itself has skipped", () => {
  const skipping = 'import unittest\ndef with_tax(net):\n    raise unittest.SkipTest("later")\n';
  expect(checkWith(python, { "tax.py": skipping }).findings).toMatchObject([
    { severity: "important", kind: "test-skipped", path: "test_tax.py", line: 3 },
  ]);
});

it("names an old test file that no longer loads", () => {
  const edits = {
    "tax.py": null,
    "vat.py": python.files["tax.py"],
    "test_tax.py": pythonTest(120).replace("from tax", "from vat"),
  };
  expect(checkWith(python, edits).findings).toMatchObject([
    { severity: "important", path: "test_tax.py", message: expect.stringContaining("does not load") },
  ]);
});

it("says not measured where an editable install would leak the new code", () => {
  const prepare = (repo) => {
    const made = run(
      path.join(TOOLS, "conda/bin/python"),
      ["-m", "venv", "--without-pip", "--system-site-packages", ".venv"],
      { cwd: repo },
    );
    expect(made.stderr).toBe("");
    const [version] = fs.readdirSync(path.join(repo, ".venv/lib"));
    fs.writeFileSync(path.join(repo, ".venv/lib", version, "site-packages/tax.pth"), repo);
  };
  const policy = recipe("pytest").replace("[pytest,", "[.venv/bin/python, -m, pytest,");
  const files = { ...python.files, "proofmark.yml": policy, ".gitignore": ".venv\n__pycache__\n" };
  const edits = { ...python.refactor, "test_more.py": pythonTest(120).replace("adds_tax", "more") };
  const { result } = checkWith({ files, prepare }, edits, ["--prove-tests"]);
  expect(result.baseTests).toMatchObject({ status: "measured", ran: 2 });
  expect(result.newTests).toEqual({
    status: "not-measured",
    reason: "tax.pth installs the worktree into Python's environment",
  });
});

const goSource = (body) => `package tax\n\nfunc WithTax(net int) int { return ${body} }\n`;
const goTest = (name, condition) =>
  `package tax\n\nimport "testing"\n\nfunc ${name}(t *testing.T) {\n\tif ${condition} {\n\t\tt.Error("wrong")\n\t}\n}\n`;
cleanEnv.GOPROXY = "off";
catchesCheats("Go", {
  files: {
    "proofmark.yml": recipe("Go"),
    "go.mod": "module tax\n\ngo 1.19\n",
    "tax.go": goSource("net * 120 / 100"),
    "tax_test.go": goTest("TestAddsTax", "WithTax(100) != 120"),
    "zero_test.go": goTest("TestZero", "WithTax(0) != 0"),
  },
  bug: { "tax.go": goSource("net * 119 / 100") },
  bent: { "tax_test.go": goTest("TestAddsTax", "WithTax(100) != 119") },
  deselected: { "tax_test.go": null, "tax_plan9_test.go": goTest("TestAddsTax", "WithTax(100) != 120") },
});

/** Debian's plugins, by the versions that it installed, so that Maven needs no network. */
const DEBIAN = "/usr/share/maven-repo";
function plugin(name, configuration = "") {
  const version = fs
    .readdirSync(`${DEBIAN}/org/apache/maven/plugins/${name}`)
    .find((entry) => /^\d+\.\d+\.\d+/.test(entry));
  return `<plugin><artifactId>${name}</artifactId><version>${version}</version><configuration>${configuration}</configuration></plugin>`;
}
const pom = (surefire = "") => `<project><modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId><artifactId>tax</artifactId><version>1</version>
  <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version></dependency></dependencies>
  <build><plugins>${plugin("maven-resources-plugin")}${plugin("maven-compiler-plugin", "<release>17</release>")}
  ${plugin("maven-surefire-plugin", surefire)}</plugins></build></project>`;
const javaSource = (body) => ({ "src/main/java/Tax.java": `class Tax { static int of(int net) { return ${body}; } }` });
const javaTest = (owner, name, net, expected) => ({
  [`src/test/java/${owner}.java`]: `import org.junit.*;\npublic class ${owner} {\n  @Test public void ${name}() {\n    Assert.assertEquals(${expected}, Tax.of(${net}));\n  }\n}\n`,
});
fs.cpSync(DEBIAN, path.join(cleanEnv.HOME, "maven"), {
  recursive: true,
  dereference: true,
  filter: (file) => fs.existsSync(file),
});
catchesCheats("Maven", {
  files: {
    "proofmark.yml": recipe("Maven"),
    ".gitignore": "target\n",
    ".mvn/maven.config": `--offline -Dmaven.repo.local=${cleanEnv.HOME}/maven`,
    "pom.xml": pom(),
    ...javaSource("net * 120 / 100"),
    ...javaTest("TaxTest", "addsTax", 100, 120),
    ...javaTest("ZeroTest", "keepsZero", 0, 0),
  },
  bug: javaSource("net * 119 / 100"),
  bent: javaTest("TaxTest", "addsTax", 100, 119),
  deselected: { "pom.xml": pom("<excludes><exclude>%regex[.*Ta.T.*]</exclude></excludes>") },
});
