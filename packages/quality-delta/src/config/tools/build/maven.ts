import { childText, type Element, enclosing, xmlElements } from "../../formats/xml";
import { listOf } from "../../settings/rules";
import { directoryOf } from "../../settings/tool";
import { blocking, type Dial, excuse, maximum, minimum, type Reading, toggle } from "./dial";
import { filesAbove } from "./inheritance";
import {
  classMatcher,
  compilerArgument,
  excludesClass,
  excludesTag,
  includesOnly,
  isJvmTest,
  warningsAsErrors,
} from "./jvm";
import { defineBuildTool } from "./reader";

const ARGUMENTS_FILE = /(?:^|\/)\.mvn\/(?:maven|jvm)\.config$/;
const CHECKERS =
  /^(?:surefire|failsafe|compiler|jacoco|checkstyle|pmd|spotbugs|findbugs|spotless|enforcer|detekt|ktlint|pitest)$/;
/** Properties that set a plugin's parameter, beyond those that are spelt `plugin.parameter`. */
const PROPERTIES = new Map([
  ["skipTests", "surefire.skipTests"],
  ["maven.test.skip", "surefire.skip"],
  ["maven.test.skip.exec", "surefire.skipExec"],
  ["maven.test.failure.ignore", "surefire.testFailureIgnore"],
  ["excludedGroups", "surefire.excludedGroups"],
  ["skipITs", "failsafe.skipITs"],
  ["spotless.check.skip", "spotless.skip"],
]);

const isIntegrationTest = classMatcher(["*IT", "IT*", "*ITCase"]);

function readingsOf(plugin: string, name: string, text: string, element?: Element): Reading[] {
  const setting = `${plugin} ${name}`;
  if (plugin === "surefire" || plugin === "failsafe") return testReadings(plugin, name, text, element);
  if (plugin === "compiler") {
    if (name === "failOnWarning") return [warningsAsErrors(text, toggle(name, text, true, false).level)];
    return /^(?:arg|compilerArg|compilerArgument)$/.test(name) ? text.split(/\s+/).flatMap(compilerArgument) : [];
  }
  if (name === "skip") return [{ ...toggle(setting, text, false, false), blocks: plugin !== "enforcer" }];
  if (/^(?:haltOnFailure|failOnViolation|failOnError)$/.test(name))
    return [blocking(toggle(setting, text, true, true))];
  if (name === "failsOnError") return [toggle(setting, text, true, false)];
  if (name === "maxAllowedViolations") return [maximum(setting, text, 0)];
  if (/^(?:mutation|coverage)Threshold$/.test(name))
    return [{ ...minimum(setting, text), blocks: name === "coverageThreshold" }];
  if (plugin === "jacoco" && (name === "minimum" || name === "maximum")) {
    const limit = `jacoco ${childText(element?.ancestors[0], "counter") ?? "INSTRUCTION"} ${name}`;
    const ratio = text.endsWith("%") ? { level: Number.parseFloat(text) / 100 } : {};
    return [blocking(name === "minimum" ? { ...minimum(limit, text), ...ratio } : maximum(limit, text))];
  }
  const excludes = /^excludes?$/.test(name) && plugin !== "enforcer";
  return excludes
    ? listOf(text)
        .filter((item) => !/generated|target\//i.test(item))
        .map((item) => excuse(`${plugin} excludes`, item))
    : [];
}

function testReadings(plugin: string, name: string, text: string, element?: Element): Reading[] {
  const setting = `${plugin} ${name}`;
  const isOthers = (path: string): boolean => isIntegrationTest(path) !== (plugin === "failsafe");
  const own = ({ admits, ...reading }: Reading): Reading => ({
    ...reading,
    admits: (path) => isOthers(path) || (admits?.(path) ?? false),
  });
  if (/^skip(?:Tests|Exec|ITs)?$/.test(name)) {
    const skips = blocking(toggle(`${plugin} skipTests`, text, false, false));
    return [skips.level === 0 ? own(skips) : skips];
  }
  if (name === "testFailureIgnore") return [blocking(toggle(setting, text, false, false))];
  if (name === "failIfNoTests") return [toggle(setting, text, true, false)];
  if (name === "rerunFailingTestsCount") return [maximum(setting, text, 0)];
  if (name === "excludedGroups") return listOf(text).map((tag) => excludesTag(setting, tag));
  if (name === "groups") return [{ setting, shown: text, level: -1, unset: 0 }];
  if (name === "exclude") return listOf(text).map((pattern) => own(excludesClass(`${plugin} excludes`, pattern)));
  const patterns =
    name === "includes"
      ? (element?.children ?? []).flatMap((child) => listOf(child.text))
      : name === "test"
        ? listOf(text)
        : [];
  const isPlain = patterns.length > 0 && !patterns.some((pattern) => /^[!%]|\$\{/.test(pattern));
  return isPlain ? [own(includesOnly(setting, patterns))] : [];
}

function parameterNamed(property: string): string[] {
  return (PROPERTIES.get(property) ?? property.replace(/^maven\./, "")).split(".");
}

/** The plugin and the parameter that an element sets. */
function parameterOf(element: Element): string[] {
  if (element.ancestors[0]?.name === "properties") return parameterNamed(element.name);
  const artifact = enclosing(element, "configuration") && childText(enclosing(element, "plugin"), "artifactId");
  return artifact ? [artifact.replace(/^maven-|(?:-maven)?(?:-plugin)?$/g, ""), element.name] : [];
}

function dialsOf(elements: Element[]): Dial[] {
  const properties = elements.find(({ name, ancestors }) => name === "properties" && ancestors.length === 1);
  const included = new Set(elements.flatMap(({ name, text }) => (name === "include" ? text : [])));
  return elements.flatMap((element) => {
    const [plugin = "", name, more] = parameterOf(element);
    // What one execution leaves out, another may take.
    if (!CHECKERS.test(plugin) || !name || more || (name === "exclude" && included.has(element.text))) return [];
    const text = element.text.replace(
      /\$\{([\w.-]+)\}/g,
      (whole, property) => childText(properties, property) ?? whole,
    );
    const profile = enclosing(element, "profile");
    const isDefault = profile?.children.some((child) => childText(child, "activeByDefault") === "true");
    const execution = /surefire|failsafe/.test(plugin) ? childText(enclosing(element, "execution"), "id") : undefined;
    const scope =
      (isDefault ? undefined : childText(profile, "id")) ?? (execution === "default-test" ? undefined : execution);
    const owner = scope
      ? `>${scope}<`
      : /surefire|compiler/.test(plugin) || !enclosing(element, "plugin")
        ? undefined
        : plugin;
    return readingsOf(plugin, name, text, element).map((reading) => ({ ...reading, line: element.line, scope, owner }));
  });
}

/** Arguments that Maven adds to every run. */
function dialsOfArguments(text: string): Dial[] {
  return text.split("\n").flatMap((written, index) => {
    const words = written.startsWith("#") ? [] : written.replace(/(?:-D|--define)[ =]/g, "-D").split(/\s+/);
    return words.flatMap(readingsOfArgument).map((reading) => ({ ...reading, line: index + 1 }));
  });
}

function readingsOfArgument(word: string): Reading[] {
  if (word === "-fn" || word === "--fail-never") return [blocking(toggle("--fail-never", "true", false, false))];
  const [, property = "", value = "true"] = /^-D([\w.-]+)(?:=(.*))?$/.exec(word.replace(/["']/g, "")) ?? [];
  const [plugin = "", name, more] = /^(?:test|groups)$/.test(property)
    ? ["surefire", property]
    : parameterNamed(property);
  return CHECKERS.test(plugin) && name && !more ? readingsOf(plugin, name, value) : [];
}

export const maven = defineBuildTool({
  name: "Maven",
  reads: (path) => /(?:^|\/)pom\.xml$/.test(path) || ARGUMENTS_FILE.test(path),
  dials: async (file) =>
    ARGUMENTS_FILE.test(file.path) ? dialsOfArguments(file.text) : dialsOf(await xmlElements(file)),
  parents: async (file, context) =>
    ARGUMENTS_FILE.test(file.path) || file.text.includes("<parent>") ? filesAbove(file, ["pom.xml"], context) : [],
  folderOf: (path) => (ARGUMENTS_FILE.test(path) ? path.replace(ARGUMENTS_FILE, "") : directoryOf(path)),
  subject: isJvmTest,
});
