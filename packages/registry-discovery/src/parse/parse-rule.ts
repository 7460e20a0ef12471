import { messageOf, SEVERITIES, shorten } from "@proofmark/core";
import { compilePattern, stepsOf } from "../pattern";
import { ENFORCEMENTS, type Enforcement, type Rule, type Scope } from "../registry";
import { ENFORCEMENT_ALIASES, SEVERITY_ALIASES } from "./aliases";
import type { Field } from "./field";
import { parseScope, warnIfWider } from "./parse-scope";
import { ruleSchema } from "./schema";

const KEYS = ruleSchema.keyof().options;

type RuleFields = Partial<Record<(typeof KEYS)[number], Field>>;

const KEY_ALIASES = {
  id: ["ruleid"],
  title: ["name", "summary", "rule", "description", "text"],
  severity: ["level"],
  enforcement: ["enforcedby", "enforce"],
  pattern: ["regex"],
};

const MAX_PATTERN_LENGTH = 2000;
const MAX_PATTERN_STEPS = 20_000;
const RULE_FORM = "Write a rule as in `- { id: ERR-01, title: A catch block reports or rethrows }`.";

/** `key` is the rule's key where the rules are a map; such a rule may be just its title. */
export async function parseRule(field: Field, key: string | undefined, outer: Scope | undefined): Promise<Rule> {
  const titleOnly = key !== undefined && typeof field.value === "string";
  if (!field.isMap && !titleOnly) field.refuse("a rule must be a map", RULE_FORM);
  const fields: RuleFields = titleOnly ? { title: field } : field.fields(KEYS, KEY_ALIASES);
  const id = (fields.id?.text("`id`") ?? key ?? "").trim();
  if (id === "") field.refuse("this rule has no `id`", RULE_FORM);
  if (!/^[\p{L}\p{N}_@](?:[\p{L}\p{N}_./-]*[\p{L}\p{N}])?$/u.test(id.slice(0, 200))) {
    field.warn(`a marker cannot name the ID "${shorten(id, 60)}"`, "Use letters, digits, `-`, `_`, `.` and `/`.");
  }

  const pattern = fields.pattern?.text("`pattern`").replace(/\n$/, "");
  const toolRule = fields.tool_rule?.items().map((item) => item.text("`tool_rule`"));
  const stated = fields.enforcement?.oneOf("enforcement", ENFORCEMENTS, ENFORCEMENT_ALIASES);
  const enforcement = stated ?? impliedEnforcement(pattern, toolRule);
  if (enforcement === "scan") await checkPattern(fields.pattern ?? field, id, pattern);
  else fields.pattern?.warn(`the pattern of ${id} never runs`, "Set `enforcement: scan`, or remove the pattern.");

  const scope = fields.scope && parseScope(fields.scope);
  if (fields.scope && scope && outer) warnIfWider(fields.scope, scope, outer);
  return {
    id,
    title: fields.title?.text("`title`").trim() || id,
    severity: fields.severity?.oneOf("severity", SEVERITIES, SEVERITY_ALIASES) ?? "important",
    enforcement,
    ...(pattern !== undefined && { pattern }),
    ...(toolRule && { toolRule: toolRule.join(", ") }),
    ...(typeof fields.mechanism?.value === "string" && { mechanism: fields.mechanism.value }),
    ...(scope && { scope }),
    ...(typeof fields.source?.value === "string" && { source: fields.source.value }),
    line: field.line,
  };
}

function impliedEnforcement(pattern: string | undefined, toolRule: string[] | undefined): Enforcement {
  if (pattern !== undefined) return "scan";
  return toolRule ? "lint" : "judgement";
}

async function checkPattern(field: Field, id: string, pattern: string | undefined): Promise<void> {
  const name = `the pattern of ${shorten(id, 60)}`;
  if (pattern === undefined) {
    field.warn(`${id} is a scan rule with no \`pattern\`, so nothing runs it`, "Add an RE2 `pattern`.");
    return;
  }
  if (pattern === "" || pattern.length > MAX_PATTERN_LENGTH) {
    field.refuse(`${name} must have 1 to ${MAX_PATTERN_LENGTH} characters`, "Correct it, or split the rule.");
  }
  const matches = await compilePattern(pattern).catch((error) =>
    field.refuse(
      `${name} is not valid RE2: ${shorten(messageOf(error), 200)}`,
      "RE2 has no lookaround and no back-references. Escape a literal bracket, as in 'console\\.log\\('.",
    ),
  );
  if ((await stepsOf(pattern)) > MAX_PATTERN_STEPS) {
    field.refuse(`${name} compiles to more than ${MAX_PATTERN_STEPS} steps`, "Shorten its `{n,m}` repeats.");
  }
  if (matches("") && matches("x")) field.warn(`${name} matches every line`, "Make it need at least one character.");
  if (/^\/.+\/[gimsu]{0,5}$/.test(pattern)) {
    field.warn(`the slashes around ${name} are matched as text`, "Remove them; `(?i)` ignores letter case.");
  }
  if (/^[“‘].+[”’]$/.test(pattern)) {
    field.warn(`the curly quotes around ${name} are matched as text`, "Replace them with straight single quotes.");
  }
  if (pattern.includes("\b") || pattern.includes("\n")) {
    const help = "Put it on one line in single quotes, where a backslash stays a backslash.";
    field.warn(`${name} holds a backspace or a line break, which no line has`, help);
  }
}
