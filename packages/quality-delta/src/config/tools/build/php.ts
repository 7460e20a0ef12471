import { type Element, enclosing, xmlElements } from "../../formats/xml";
import type { ConfigText } from "../../reader";
import { ownCode, rooted } from "../shared/paths";
import { type BuildTool, blocking, type Dial, excuse, maximum, minimum, type Reading, toggle } from "./dial";
import { defineBuildTool } from "./reader";

const PHPSTAN_MAX_LEVEL = 10;

function leavesOut(setting: string, pattern: string): Reading {
  const matches = rooted([pattern]);
  return { ...excuse(setting, pattern), admits: (path) => !matches(path) };
}

/** NEON is not quite YAML: it indents with tabs, and its plain values may start with `%` or `*`. */
function phpstanDials({ text }: ConfigText): Dial[] {
  let list = { name: "", indent: 0 };
  return text.split("\n").flatMap((raw, index) => {
    const indent = raw.search(/\S/);
    const content = raw.trim().replace(/^#.*| # .*/, "");
    if (content === "") return [];
    const [, dash, key, value = ""] = /^(- ?)?(?:(\w+):(?: |$))?(.*)$/.exec(content) ?? [];
    if (indent <= list.indent && !dash) list = { name: "", indent: 0 };
    if (key && /^(?:ignoreErrors|excludePaths|excludes_analyse)$/.test(key)) list = { name: key, indent };
    return phpstanReadings(list.name, key, value.trim().replace(/^["']|["']$/g, "")).map((reading) => ({
      ...reading,
      line: index + 1,
    }));
  });
}

function phpstanReadings(list: string, key: string | undefined, value: string): Reading[] {
  if (value === "" || value === "[]") return [];
  if (list === "ignoreErrors") {
    // Baselines have been written with each of these escapes.
    return !key || /^(?:message|rawMessage)$/.test(key) ? [excuse(list, value.replace(/\\|^#\^?|\$?#$/g, ""))] : [];
  }
  if (list !== "") return [leavesOut("excludePaths", value.replace(/^%\w+%\//, ""))];
  return key === "level" ? [{ ...minimum(key, value), ...(value === "max" && { level: PHPSTAN_MAX_LEVEL }) }] : [];
}

function psalmReadings(element: Element): Reading[] {
  const { name, attributes, ancestors } = element;
  if (name === "psalm") return [maximum("errorLevel", attributes.errorLevel ?? "2", 2)];
  const level = attributes.errorLevel ?? attributes.type ?? "";
  if (enclosing(element, "issueHandlers") && /^(?:suppress|info)$/.test(level)) {
    const issue = name === "errorLevel" ? (ancestors[0]?.name ?? "") : name;
    const places = element.children.map((child) => ` in ${child.attributes.name}`);
    return (places.length > 0 ? places : [""]).map((place) => excuse("issueHandlers", `${issue}${place}`));
  }
  return ancestors[0]?.name === "ignoreFiles" && attributes.name ? [leavesOut("ignoreFiles", attributes.name)] : [];
}

function phpunitReadings(element: Element): Reading[] {
  const { name, text, attributes, ancestors } = element;
  if (name === "phpunit") {
    return Object.entries(attributes).flatMap(([key, value = ""]) =>
      key.startsWith("failOn") ? toggle(key, value, true, false) : [],
    );
  }
  if (name === "testsuites") {
    const places = element.children.flatMap((suite) =>
      suite.children.flatMap((child) => (child.name === "exclude" ? [] : child.text)),
    );
    return [{ setting: name, shown: places.join(", "), level: -1, unset: 0, blocks: true, admits: rooted(places) }];
  }
  if (name === "group" && ancestors[0]?.name === "exclude") return [excuse("excluded groups", text)];
  if (name !== "exclude" || ancestors[0]?.name !== "testsuite") return [];
  // What one suite leaves out, another may take.
  const isTaken = ancestors[1]?.children.some((suite) =>
    suite.children.some((child) => child.name !== name && child.text === text),
  );
  return isTaken ? [] : [blocking(leavesOut(name, text))];
}

function fromXml(readingsOf: (element: Element) => Reading[]): BuildTool["dials"] {
  return async (file) =>
    (await xmlElements(file)).flatMap((element) =>
      readingsOf(element).map((reading) => ({ ...reading, line: element.line })),
    );
}

const named = (name: RegExp) => (path: string) => name.test(path.slice(path.lastIndexOf("/") + 1));
const isPhp = ownCode(/\.php$/);

export const PHP_READERS = [
  defineBuildTool({
    name: "PHPStan",
    reads: named(/^phpstan[\w.-]{0,30}\.neon(?:\.dist)?$/),
    dials: phpstanDials,
    subject: isPhp,
  }),
  defineBuildTool({
    name: "Psalm",
    reads: named(/^psalm(?:\.dist)?\.xml(?:\.dist)?$/),
    dials: fromXml(psalmReadings),
    subject: isPhp,
  }),
  defineBuildTool({
    name: "PHPUnit",
    reads: named(/^phpunit(?:\.dist)?\.xml(?:\.dist)?$/),
    dials: fromXml(phpunitReadings),
    subject: ownCode(/Test\.php$/, ["test"]),
  }),
];
