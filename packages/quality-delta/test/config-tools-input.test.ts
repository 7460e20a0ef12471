import fc from "fast-check";
import { expect, it } from "vitest";
import { BLOCKS, WARNS } from "./config-tools-rows";
import { verdictOf } from "./judge";

const SAMPLES = {
  "setup.cfg":
    "[flake8]\nignore = E1\nper-file-ignores = a:F1\n[tool:pytest]\naddopts = -m 'not (a)' --ignore=b\n[mypy]\nexclude = (c)\n",
  "pyproject.toml":
    '[tool.ruff]\nselect = ["E"]\nexclude = ["a*"]\n[tool.mypy]\nstrict = true\n[tool.pylint.main]\nmax-args = 1\n',
  ".golangci.yml":
    "linters:\n  enable: [lll]\n  settings: { lll: { line-length: 9 } }\n  exclusions: { rules: [{ path: a }] }\n",
  ".rubocop.yml": "inherit_from: .rubocop.yml\nLint/Void:\n  Max: 1\n  Exclude: [a]\n",
  ".swiftlint.yml": "line_length: [1, 2]\nexcluded: [a]\ncustom_rules: { a: { severity: error } }\n",
  "Cargo.toml": '[lints.rust]\nwarnings = "deny"\n[[test]]\nname = "a"\ntest = false\n',
  "pom.xml": "<project><properties><skipTests>true</skipTests></properties></project>",
  "A.csproj": '<Project><Import Project="a"/><PropertyGroup><NoWarn>1</NoWarn></PropertyGroup></Project>',
  "build.gradle": "test { /* a */ exclude '**/A*'\n if (a) { enabled = false } }\n",
  "phpstan.neon": "parameters:\n\tlevel: 5\n\texcludePaths:\n\t\t- a\n",
};
const sample = fc.constantFrom(...Object.entries(SAMPLES));

it("judges any damaged file without throwing", async () => {
  const scrap = fc.constantFrom(
    "",
    "*",
    "(",
    "[",
    "{",
    "}",
    '"',
    "'",
    "\n",
    "\\",
    "!",
    "../",
    "null",
    "__proto__",
    "constructor",
  );
  const property = fc.asyncProperty(
    sample,
    fc.nat(150),
    fc.nat(8),
    scrap,
    async ([path, text], at, length, inserted) => {
      const damaged = text.slice(0, at) + inserted + text.slice(at + length);
      for (const [before, after] of [
        [text, damaged],
        [damaged, text],
      ]) {
        const verdict = await verdictOf({ [path]: before, "a/b.py": "" }, { [path]: after });
        expect(verdict.filter((line) => !/config-weakened$|^not measured/.test(line))).toEqual([]);
      }
    },
  );
  await fc.assert(property, { numRuns: 300 });
});

it.each(Object.entries(SAMPLES))("is quiet when %s is only saved with a BOM and CRLF", async (path, text) => {
  expect(await verdictOf({ [path]: text }, { [path]: `\ufeff${text.replaceAll("\n", "\r\n")}` })).toEqual([]);
});

it.each([
  ["pom.xml", "<project/>", "<project>\n<a></b>", /line 2: Missing end tag/],
  ["pom.xml", "<project/>", `${"<a>".repeat(200)}${"</a>".repeat(200)}`, /nested more than 100 deep/],
  [".flake8", "[flake8]\n", "ignore = E1\n", /line 1: a setting stands before the first \[section\]/],
])("says why %s was not compared", async (path, before, after, cause) => {
  expect(await verdictOf({ [path]: before }, { [path]: after })).toEqual([expect.stringMatching(cause)]);
});

it("takes words that objects inherit for plain words", async () => {
  const before = "[mypy]\nstrict = True\n";
  const after = "[mypy]\n[__proto__]\nstrict = True\n[mypy-constructor]\nignore_errors = True\n";
  expect(await verdictOf({ "mypy.ini": before }, { "mypy.ini": after })).toEqual([BLOCKS, WARNS]);
});
