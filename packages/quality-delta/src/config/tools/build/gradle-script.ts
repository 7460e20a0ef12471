import { type Statement, statementsOf } from "./statements";

/** `a.b.name = value`, `name value`, `setName(value)`, `name.set(value)` and `isName = value` all set `name`. */
export interface Assignment extends Statement {
  name: string;
  value: string;
  /** The check that it is about: "test", or a tool's name. */
  check: string | undefined;
  scope: string | undefined;
  owner: string | undefined;
}

const TARGET = /(?:\w+(?:<[\w.]+>)?(?:\([^()]{0,100}\)|\[[^\]]{0,100}\])?\.){0,8}?/.source;
const OPERATOR = /(?:\.(?:set|addAll|add))? ?(?:\((?![^()]{0,100}\)\.\w+(?:[. ]|\())|\+?=|<<| )/.source;
const ASSIGNMENT = new RegExp(`^(${TARGET})(\\w+)${OPERATOR} ?(.*)$`);
const CHECKER = /jacoco|kover|checkstyle|pmd|spotbugs|detekt|ktlint|spotless|codenarc|pitest|\blint(?=Options|\b)/i;
const TEST_TASK = [
  /^(?:project\.)?(?:tasks\.|sourceSets\.)?(?:test|[a-z]\w{0,40}Test|junitPlatform|unitTests)(?:\.|$)/,
  /[<(] ?(?:type: ?)?(?:Abstract|Kotlin\w{0,10})?Test(?:Task)?\b/,
  /[([]["'](?:test|\w{1,40}Test)["']/,
];
const TASK_NAME = /^(?:task|val) (\w+)|["'](\w+)["']|\b([a-z]\w{0,40}Test)\b/;
/** Their `enabled`, `include` and `exclude` are about something else than the check. */
const OTHER_MATTER =
  /\b(?:dependencies|configurations|resources|testLogging|reports|xml|html|csv|junitXml|debugOptions)\b/;
const CONDITION = /^(?:if|else|when|switch|case)\b/;

/** What a Groovy or Kotlin script sets, and for which check. */
export function assignmentsOf(source: string): Assignment[] {
  const statements = statementsOf(source, "slash");
  const applied = statements
    .flatMap(({ text, within }) => (within[0] === "plugins" || /^apply\b/.test(text) ? text : []))
    .join();
  return statements.flatMap((statement) => assignmentOf(unwrap(statement), applied) ?? []);
}

/** `onlyIf { x }` gives its header a value, and `if (x) a = b` is a block without braces. */
function unwrap(statement: Statement): Statement {
  const { text, within, line } = statement;
  const header = within.at(-1) ?? "";
  if (/\bonlyIf\b/.test(header)) {
    return { line, text: `${header.replace(/(?<=onlyIf).*/, "")} ${text}`, within: within.slice(0, -1) };
  }
  const [, condition, body] = /^(if ?\((?:[^()]|\([^()]*\))*\)) (.+)/.exec(text) ?? [];
  return condition && body ? { line, text: body, within: [...within, condition] } : statement;
}

function assignmentOf(statement: Statement, applied: string): Assignment | undefined {
  const [, target = "", written, rest = ""] = ASSIGNMENT.exec(statement.text) ?? [];
  const places = [...statement.within, target];
  if (written === undefined || places.some((place) => OTHER_MATTER.test(place))) return undefined;
  const name = written.replace(/^(?:set|is)([A-Z])/, (_whole, first: string) => first.toLowerCase());
  const value = rest
    .replace(/\.toBigDecimal\(\)|^(?:new )?BigDecimal(?:\.valueOf)?\(/, "")
    .replace(/^([^(]*?)\){1,3}$/, "$1")
    .trim();
  const checker = places.map((place) => CHECKER.exec(place)?.[0].toLowerCase()).findLast(Boolean);
  const task = places.findLast((place) => TEST_TASK.some((shape) => shape.test(place)));
  const named = checker || !task ? undefined : TASK_NAME.exec(task)?.slice(1).find(Boolean);
  const otherTask = named === "test" || named === "jvmTest" ? undefined : named;
  return {
    ...statement,
    name,
    value,
    check: checker ?? (task && "test"),
    scope: places.findLast((place) => CONDITION.test(place)) ?? otherTask,
    owner: checker && applied.includes(checker) ? checker : otherTask,
  };
}
