import { groupBy } from "@proofmark/core";
import { directoryOf } from "../../settings/tool";
import { blocking, type Dial, excuse, maximum, minimum, type Reading, toggle } from "./dial";
import { type Assignment, assignmentsOf } from "./gradle-script";
import { filesAbove } from "./inheritance";
import { compilerArgument, excludesClass, excludesTag, includesOnly, isJvmTest, warningsAsErrors } from "./jvm";
import { defineBuildTool } from "./reader";
import { stringsIn } from "./statements";

const PLUGIN_FOLDER = /(?:^|\/)(?:buildSrc|build-logic)\//;
const SCRIPTS = ["build.gradle", "build.gradle.kts"];
const NOT_OWN_CODE = /generated|build\/|BuildConfig|\bR[.$]|jdk\.internal/i;

function readingsOf(assignment: Assignment): Reading[] {
  const { name, value, check, text, within } = assignment;
  if (name === "allWarningsAsErrors") return [warningsAsErrors(value, toggle(name, value, true, false).level)];
  if (/compilerArgs/i.test(text)) return stringsIn(text).flatMap(compilerArgument);
  if (name === "excludedTaskNames") {
    return stringsIn(value).flatMap((task) => (/^:?(?:test|check)$/.test(task) ? blocking(excuse(name, task)) : []));
  }
  if (name === "ignoreFailures") {
    const setting = `${check ?? within.at(-1) ?? ""} ${name}`.trim();
    return [{ ...toggle(setting, value, false, false), blocks: check !== undefined }];
  }
  if (check === undefined) return [];
  return (check === "test" ? testReadings : checkerReadings)(`${check} ${name}`, assignment);
}

function checkerReadings(setting: string, { name, value, text, within }: Assignment): Reading[] {
  const isReport = [text, ...within].some((place) => /report/i.test(place));
  if (/^(?:abortOnError|failOnViolation|enforceCheck)$/.test(name) || (name === "enabled" && !isReport)) {
    return [blocking(toggle(setting, value, true, true))];
  }
  if (name === "warningsAsErrors") return [blocking(toggle(setting, value, true, false))];
  if (name === "allRules") return [toggle(setting, value, true, false)];
  if (name === "maxWarnings") return [maximum(setting, value)];
  if (name === "maxErrors" || name === "maxFailures") return [maximum(setting, value, 0)];
  if (name === "mutationThreshold") return [minimum(setting, value)];
  if (/^(?:minimum|minBound|minValue|coverageThreshold)$/.test(name)) {
    const floor = minimum("coverage minimum", /^["']?([\d.]+)[dfg]?["']?(?:$|,)/i.exec(value)?.[1] ?? value);
    // JaCoCo's is a ratio, and the others' a percentage.
    return [blocking(name === "minimum" ? floor : { ...floor, level: floor.level / 100 })];
  }
  const excuses = /^(?:disable|disabledRules|excludes?|targetExclude)$/.test(name) ? stringsIn(value) : [];
  return excuses.filter((item) => !NOT_OWN_CODE.test(item)).map((item) => excuse(setting, item));
}

function testReadings(setting: string, { name, value }: Assignment): Reading[] {
  const strings = stringsIn(value);
  if (name === "enabled" || name === "onlyIf") {
    // A string here is the reason that `onlyIf` gives for its condition.
    if (value === "true" || /^["']/.test(value)) return [];
    return [
      {
        setting: "test enabled",
        shown: value,
        level: value === "false" ? -2 : -1,
        unset: 0,
        blocks: value === "false",
        admits: () => false,
      },
    ];
  }
  if (/^failOnNo(?:Matching|Discovered)Tests$/.test(name)) return [toggle(setting, value, true, true)];
  if (/^exclude(?:Tags|Categories|Groups)$/.test(name)) return strings.map((tag) => excludesTag(setting, tag));
  if (/^include(?:Tags|Categories|Groups)$/.test(name))
    return [{ setting, shown: strings.join(", "), level: -1, unset: 0 }];
  if (!/^exclude(?:s|Test|TestsMatching|Patterns)?$/.test(name)) return [];
  return (name === "excludeTest" ? strings.slice(0, 1) : strings).map((pattern) =>
    excludesClass("test excludes", pattern),
  );
}

function dialsOf(source: string): Dial[] {
  const assignments = assignmentsOf(source);
  const place = ({ line, scope, owner }: Assignment) => ({ line, scope, owner });
  const includes = assignments.filter(({ check, name }) => check === "test" && name.startsWith("include"));
  // What one task leaves out, another may take.
  const taken = new Set(includes.flatMap(({ value }) => stringsIn(value)));
  const dials = assignments.flatMap((each) => readingsOf(each).map((reading) => ({ ...reading, ...place(each) })));
  const filters = includes.filter(({ name }) => /^include(?:s|TestsMatching|Patterns)?$/.test(name));
  for (const [first, ...more] of groupBy(filters, ({ scope }) => scope).values()) {
    const patterns = [first, ...more].flatMap((each) => stringsIn(each?.value ?? ""));
    const isPlain = patterns.length > 0 && !patterns.join().includes("$");
    if (first && isPlain) dials.push({ ...includesOnly("test includes", patterns), ...place(first) });
  }
  return dials.filter(({ item }) => item === undefined || !taken.has(item));
}

export const gradle = defineBuildTool({
  name: "Gradle",
  reads: (path) =>
    /\.gradle(?:\.kts)?$/.test(path) ||
    (PLUGIN_FOLDER.test(path) && path.includes("/src/main/") && /\.(?:kt|groovy)$/.test(path)),
  dials: ({ text }) => dialsOf(text),
  parents: async (file, context) =>
    (await filesAbove(file, SCRIPTS, context)).filter(({ text }) => /\b(?:sub|all)projects\b/.test(text)),
  async inheritsUnseen(files, { change }) {
    const names = (await change.trees?.head.list("")) ?? [];
    const hasPlugins = names.some(({ name }) => PLUGIN_FOLDER.test(`${name}/`));
    return hasPlugins || files.some(({ text }) => /\bapply[ (]{1,2}from\b/.test(text));
  },
  subject: isJvmTest,
  folderOf: (path) =>
    SCRIPTS.includes(path.slice(path.lastIndexOf("/") + 1)) && !PLUGIN_FOLDER.test(path) ? directoryOf(path) : "",
});
