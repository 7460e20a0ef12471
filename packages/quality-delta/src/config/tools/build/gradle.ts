import { groupBy } from "@proofmark/core";
import { directoryOf } from "../../settings/tool";
import { blocking, type Dial, excuse, maximum, minimum, type Reading, toggle } from "./dial";
import { compilerArgument, excludesClass, excludesTag, includesOnly, isJvmTest, warningsAsErrors } from "./jvm";
import { defineBuildTool, filesAbove } from "./reader";
import { type Statement, statementsOf, stringsIn } from "./statements";

/** `a.b.name = value`, `name value`, `setName(value)`, `name.set(value)` and `isName = value` all set `name`. */
interface Assignment extends Statement {
  name: string;
  value: string;
  /** The check that it is about: "test", or a tool's name. */
  check: string | undefined;
  scope: string | undefined;
  owner: string | undefined;
}

const ASSIGNMENT =
  /^((?:[\w.]{1,100}(?:<\w+>)?(?:\([^()]{0,100}\)|\[[^\]]{0,100}\])?\.){0,4}?)(\w+)(?:\.(?:set|addAll|add))? ?(?:[(]|\+?=|<<| )(?![^()]{0,100}\)\.\w+ ?=) ?(.*)$/;
const CHECKER = /jacoco|kover|checkstyle|pmd|spotbugs|detekt|ktlint|spotless|codenarc|pitest|\blint(?:Options)?\b/i;
const TEST_TASK =
  /^(?:tasks\.)?\w{0,40}[tT]est\.?$|[<(] ?(?:Abstract|Kotlin\w{0,10})?Test(?:Task)?\b|type: ?Test\b|\(["']\w{0,40}[tT]est["']|^unitTests\.all/;
const NOT_A_TASK = /^(?:dependencies|sourceSets|configurations|testLogging|reports|retry|binaryResultsDirectory)\b/;
const CONDITION = /^(?:if|else|when|switch|case)\b/;

function assignmentOf(statement: Statement): Assignment | undefined {
  const [, target = "", written, rest = ""] = ASSIGNMENT.exec(statement.text) ?? [];
  if (written === undefined) return undefined;
  const places = [...statement.within, target];
  const name = written.replace(/^(?:set|is)([A-Z])/, (_whole, first: string) => first.toLowerCase());
  const value = rest
    .replace(/\)$/, "")
    .replace(/\.toBigDecimal\(\)?$|^(?:new )?BigDecimal(?:\.valueOf)?\(/, "")
    .trim();
  const checker = places
    .map((place) => CHECKER.exec(place)?.[0].toLowerCase().replace("options", ""))
    .findLast(Boolean);
  const task = places.findLast((place) => TEST_TASK.test(place));
  const check = places.some((place) => NOT_A_TASK.test(place)) ? undefined : (checker ?? (task && "test"));
  const taskName = task && /\b(?!(?:unit|jvm)Test\b)[a-z]\w{0,40}Test\b/.exec(task)?.[0];
  const scope = places.findLast((place) => CONDITION.test(place)) ?? taskName;
  return { ...statement, name, value, check, scope, owner: taskName };
}

function readingsOf(assignment: Assignment): Reading[] {
  const { name, value, check, text } = assignment;
  const setting = check ? `${check} ${name}` : name;
  if (name === "allWarningsAsErrors") return [warningsAsErrors(value, toggle(name, value, true, false).level)];
  if (/compilerArgs/i.test(text)) return stringsIn(text).flatMap(compilerArgument);
  if (name === "excludedTaskNames")
    return stringsIn(value)
      .filter((task) => /^:?(?:test|check)$/.test(task))
      .map((task) => blocking(excuse(name, task)));
  if (!check) return [];
  if (name === "ignoreFailures") return [blocking(toggle(setting, value, false, false))];
  if (check === "test") return testReadings(setting, assignment);
  if (/^(?:abortOnError|failOnViolation|enforceCheck)$/.test(name))
    return [blocking(toggle(setting, value, true, true))];
  if (name === "warningsAsErrors") return [blocking(toggle(setting, value, true, false))];
  if (name === "allRules") return [toggle(setting, value, true, false)];
  if (/^max(?:Warnings|Errors|Failures)$/.test(name))
    return [maximum(setting, value, name === "maxWarnings" ? undefined : 0)];
  if (/^(?:minimum|minBound|minValue|coverageThreshold|mutationThreshold)$/.test(name)) {
    const floor = minimum(
      `${check} ${name.replace(/^min.*/, "minimum")}`,
      /^["']?([\d.]+)[dfg]?["']?(?:$|[,)])/i.exec(value)?.[1] ?? value,
    );
    return [{ ...floor, blocks: name !== "mutationThreshold" }];
  }
  if (
    name === "enabled" &&
    !assignment.within.some((place) => /report|xml|html/i.test(place)) &&
    !/report|xml|html|csv/i.test(text)
  ) {
    return [blocking(toggle(setting, value, true, true))];
  }
  const excuses = /^(?:disable|disabledRules|excludes?|targetExclude)$/.test(name) ? stringsIn(value) : [];
  return excuses
    .filter((item) => !/generated|build\/|BuildConfig|\bR[.$]|jdk\.internal/i.test(item))
    .map((item) => excuse(setting, item));
}

function testReadings(setting: string, { name, value, text }: Assignment): Reading[] {
  if (name === "enabled" || name === "onlyIf") {
    const runs = blocking(toggle("test enabled", value, true, true));
    return /report|xml|html/i.test(text) ? [] : [runs.level === 0 ? { ...runs, admits: () => false } : runs];
  }
  if (/^failOnNo(?:Matching|Discovered)Tests$/.test(name)) return [toggle(setting, value, true, true)];
  if (/^exclude(?:Tags|Categories|Groups)$/.test(name)) return stringsIn(value).map((tag) => excludesTag(setting, tag));
  if (/^include(?:Tags|Categories|Groups)$/.test(name))
    return [{ setting, shown: stringsIn(value).join(", "), level: -1, unset: 0 }];
  return /^exclude(?:s|Test|TestsMatching|Patterns)?$/.test(name)
    ? stringsIn(value)
        .slice(0, name === "excludeTest" ? 1 : undefined)
        .map((pattern) => excludesClass("test excludes", pattern))
    : [];
}

/** `onlyIf { false }` sets its header to the block's one statement. */
function withClosures(statement: Statement): Statement {
  const header = statement.within.at(-1) ?? "";
  if (statement.text !== "false" || !/\bonlyIf\b/.test(header)) return statement;
  return { ...statement, text: `${header.replace(/(?<=onlyIf).*/, "")} false`, within: statement.within.slice(0, -1) };
}

function dialsOf(source: string): Dial[] {
  const assignments = statementsOf(source, "slash").flatMap((statement) => assignmentOf(withClosures(statement)) ?? []);
  const includes = assignments.filter(({ check, name }) => check === "test" && name.startsWith("include"));
  // What one task leaves out, another may take.
  const taken = new Set(includes.flatMap(({ value }) => stringsIn(value)));
  const place = ({ line, scope, owner, check }: Assignment, reading: Reading): Dial => ({
    ...reading,
    line,
    scope,
    owner: owner ?? (check === "test" ? undefined : check),
  });
  const byPattern = groupBy(
    includes.filter(({ name }) => /^include(?:s|TestsMatching|Patterns)?$/.test(name)),
    ({ scope }) => scope,
  );
  return [
    ...assignments.flatMap((each) =>
      readingsOf(each)
        .filter(({ item }) => !taken.has(item ?? ""))
        .map((reading) => place(each, reading)),
    ),
    ...[...byPattern.values()].flatMap((group) => {
      const patterns = group.flatMap(({ value }) => stringsIn(value));
      return group[0] && patterns.length > 0 && !patterns.join().includes("$")
        ? place(group[0], includesOnly("test includes", patterns))
        : [];
    }),
  ];
}

const PLUGIN_FOLDER = /(?:^|\/)(?:buildSrc|build-logic)\//;
const SCRIPTS = ["build.gradle", "build.gradle.kts"];

export const gradle = defineBuildTool({
  name: "Gradle",
  reads: (path) =>
    /\.gradle(?:\.kts)?$/.test(path) || (PLUGIN_FOLDER.test(path) && /\/src\/main\/.*\.(?:kt|groovy)$/.test(path)),
  dials: ({ text }) => dialsOf(text),
  parents: async (file, context) =>
    (await filesAbove(file, SCRIPTS, context)).filter(({ text }) => /\b(?:sub|all)projects\b/.test(text)),
  async inheritsUnseen(files, { change }) {
    const names = (await change.trees?.head.list("")) ?? [];
    return (
      names.some(({ name }) => PLUGIN_FOLDER.test(`${name}/`)) ||
      files.some(({ text }) => /\bapply[ (]{1,2}from\b/.test(text))
    );
  },
  subject: isJvmTest,
  folderOf: (path) => (SCRIPTS.some((name) => `/${path}`.endsWith(`/${name}`)) ? directoryOf(path) : ""),
});
