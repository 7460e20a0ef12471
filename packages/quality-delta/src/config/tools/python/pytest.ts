import { toml } from "../../formats/data";
import { ini } from "../../formats/ini";
import { ceiling, eachSetting, flag, type Loss, type Rule } from "../../settings/rules";
import { defineTool } from "../../settings/tool";
import { unlessMoved } from "../shared/evidence";
import { chosenBy, floating, ownCode, type PathList, type PathTest, rooted, selection, without } from "../shared/paths";
import { lossOf, wordsOf } from "../shared/values";
import { deselect, expressionFilter } from "./pytest-filters";
import { linesOf, normalizePytest as normalize } from "./pytest-options";
import { coverageFloor, inPyproject, stillNamed } from "./shared";

/** With any of these a run ends well, whatever the tests would have said. */
const NEVER_FAILS = [
  "--collect-only",
  "--setup-only",
  "--setup-plan",
  "--suppress-tests-failed-exit-code",
  "--help",
  "--version",
];
const LOOSENS = ["--last-failed", "--suppress-no-test-exit-code"];

const isTestModule = ownCode(/(?<!(?:^|\/)(?:conftest|__init__))\.py$/, ["test"]);
/** Tests in these are seldom part of the suite, even when nothing says so. */
const ASIDE = /^(?:examples?|samples?|docs?|scripts|benchmarks?)\//;

const COLLECTION: readonly PathList[] = [
  { at: "testpaths", dialect: rooted, includes: true, items: wordsOf },
  { at: "python_files", dialect: floating, includes: true, items: wordsOf, unset: ["test_*.py", "*_test.py"] },
  { at: "norecursedirs", dialect: floating, items: wordsOf, unset: [".*", "build", "dist", "venv"] },
  { at: "addopts.--ignore", dialect: rooted },
  { at: "addopts.--ignore-glob", dialect: floating },
];

const collected = selection((path) => isTestModule(path) && !ASIDE.test(path), COLLECTION, { blocks: true });

/** The files that a run without arguments collects, from the folder of these settings. */
export function pytestCollects(settings: unknown): Promise<PathTest> {
  return chosenBy(COLLECTION, settings);
}

/** The last filter that matches a warning decides. */
const warningFilters = eachSetting("filterwarnings", ({ path, name, before, after }): Loss[] => {
  const [was, is] = [linesOf(before), linesOf(after)];
  const isStrict = (filters: string[]): boolean => filters.findLast((filter) => !filter.includes(":")) === "error";
  if (isStrict(was) && !isStrict(is)) {
    return [{ path, value: "not error", message: `${name} no longer turns warnings into errors`, blocks: true }];
  }
  const errors = was.filter((filter) => filter.startsWith("error"));
  // Where no warning fails a test, a filter only tidies the output.
  const excused = errors.length > 0 ? without(is, was).filter((filter) => !filter.startsWith("error")) : [];
  const reworded = without(was, is).filter((filter) => !filter.startsWith("error"));
  const fresh = excused.filter((filter) => !reworded.some((old) => narrows(filter, old)));
  return [
    ...lossOf(path, fresh, (quoted) => `${name} gained ${quoted}`),
    ...lossOf(path, isStrict(is) ? [] : without(errors, is), (quoted) => `${name} lost ${quoted}`),
  ];
});

/** A filter is `action:message:category:module`, and an empty field matches anything. */
function narrows(filter: string, old: string): boolean {
  const fieldsOf = (text: string): string[] => text.replaceAll("\\", "").split(":");
  const fields = fieldsOf(filter);
  return fieldsOf(old).every((field, index) => index === 0 || (fields[index] ?? "").startsWith(field));
}

/** A name is a prefix, or a glob. Only a list that no longer takes the usual names is certain to lose tests. */
function namePatterns(key: string, usual: string): Rule {
  return eachSetting(key, ({ path, name, before, after }) => {
    const [was, is] = [before, after].map((value) => wordsOf(value ?? usual).map((word) => word.replace(/_?\*?$/, "")));
    const lost = (was ?? []).filter((old) => !is?.some((prefix) => old.startsWith(prefix)));
    return lossOf(path, lost, (quoted) => `${name} no longer takes ${quoted}`, lost.includes("test"));
  });
}

/** What the command line used to leave out may be written here instead. */
function unlessFromCommand(rule: Rule): Rule {
  return unlessMoved(
    rule,
    "deleted",
    (line, { value }) =>
      /pytest\s/.test(line) &&
      [value]
        .flat()
        .every(
          (item) =>
            line.includes(` ${item}`) ||
            line.includes(`=${item}`) ||
            line.includes(`${item}"`) ||
            line.includes(`${item}'`),
        ),
  );
}

export const pytest = defineTool({
  name: "pytest",
  sources: [
    { name: /^\.?pytest\.ini$|^tox\.ini$/, format: ini, at: ["pytest"], normalize },
    { name: /^\.?pytest\.toml$/, format: toml, at: ["pytest"], normalize },
    { name: /^setup\.cfg$/, format: ini, at: ["tool", "pytest"], normalize },
    inPyproject("pytest", normalize),
  ],
  newFile: "parent-or-defaults",
  outlives: stillNamed(/\bpytest\b/, /^\[(?:tool[.:])?pytest\b/m, ["pytest.ini", ".pytest.ini", "pytest.toml"]),
  precedence: ["pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"],
  rules: [
    ...[collected, deselect, expressionFilter("-m"), expressionFilter("-k")].map(unlessFromCommand),
    namePatterns("python_functions", "test"),
    namePatterns("python_classes", "Test"),
    coverageFloor("addopts.--cov-fail-under"),
    unlessMoved(
      warningFilters,
      "added",
      (line, { blocks }) => blocks && /-W ?error(?!:)|PYTHONWARNINGS\W{1,4}error/.test(line),
    ),
    flag("xfail_strict", { strict: true, unset: false, blocks: true }),
    ...["strict_markers", "strict_config", "addopts.--doctest-modules", "addopts.--cov-branch"].map((key) =>
      flag(key, { strict: true, unset: false }),
    ),
    ...NEVER_FAILS.map((option) => flag(["addopts", option], { strict: false, unset: false, blocks: true })),
    ...LOOSENS.map((option) => flag(["addopts", option], { strict: false, unset: false })),
    ceiling("addopts.--reruns", { unset: 0 }),
  ],
});
