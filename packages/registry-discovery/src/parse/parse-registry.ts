import { parseYaml } from "@proofmark/core";
import { duplicateId } from "../duplicates";
import { stepsOf } from "../pattern";
import { digestOf } from "../read";
import type { Registry, RegistryWarning, Rule, Scope } from "../registry";
import { Field } from "./field";
import { numeralsIn } from "./numerals";
import { parseRule } from "./parse-rule";
import { parseScope } from "./parse-scope";
import { registryFileSchema } from "./schema";

const MAX_RULES = 2000;
/** An ordinary pattern has about one for each character, and `x{1000}` has a thousand. */
const MAX_STEPS = 200_000;

/** Throws a ProofmarkError that names the file and line. What is only doubtful is in the result's `warnings`. */
export async function parseRegistry(
  text: string,
  { path, skill = "", declaredIn = "" }: { path: string; skill?: string; declaredIn?: string },
): Promise<Registry> {
  const document = parseYaml(text, path, "REGISTRY_INVALID");
  const warnings: RegistryWarning[] = [];
  const root = new Field({ path, document, numerals: numeralsIn(text), warnings, values: 0 }, document.value);
  if (!root.isMap) {
    const fault = document.value === null ? "the registry is empty" : "a registry must be a map";
    root.refuse(fault, "Give it a `scope` and a list of `rules`.");
  }
  const fields = root.fields(registryFileSchema.keyof().options, {});
  const scope = fields.scope && parseScope(fields.scope);
  const enforced = scope?.languages !== undefined || scope?.paths !== undefined;
  if (!enforced) {
    const message = "the registry's scope names no languages or paths, so it is reference-only and no rule applies";
    (fields.scope ?? root).warn(message, "Add one, as in `scope: { languages: [typescript] }`.");
  }
  const rules = fields.rules ? await parseRules(fields.rules, path, scope) : [];
  if (rules.length === 0) root.warn("the registry has no rules", "List them under `rules`.");

  const marker = fields.exception_marker;
  return {
    skill,
    declaredIn,
    path,
    sha256: digestOf(text),
    mode: enforced ? "enforced" : "reference-only",
    ...(scope && { scope }),
    ...(marker && { exceptionMarker: marker.text("`exception_marker`"), exceptionMarkerLine: marker.line }),
    ...(fields.toolchain && { toolchain: parseToolchain(fields.toolchain) }),
    rules,
    warnings: warnings.sort((a, b) => a.line - b.line),
  };
}

async function parseRules(field: Field, path: string, scope: Scope | undefined): Promise<Rule[]> {
  if (typeof field.value !== "object") {
    field.refuse("`rules` must be a list, or a map keyed by ID", "Begin each rule with `- id:`.");
  }
  const items = field.children();
  if (items.length > MAX_RULES) field.refuse(`there are more than ${MAX_RULES} rules`, "Split the registry.");
  const rules = new Map<string, Rule>();
  let steps = 0;
  for (const item of items) {
    const rule = await parseRule(item, field.isMap ? item.key : undefined, scope);
    if (rule.enforcement === "scan" && rule.pattern) steps += await stepsOf(rule.pattern);
    if (steps > MAX_STEPS) {
      item.refuse(`the patterns up to here compile to more than ${MAX_STEPS} steps`, "Shorten their `{n,m}` repeats.");
    }
    const earlier = rules.get(rule.id.toLowerCase());
    if (earlier) throw duplicateId(rule.id, `${path}:${rule.line}`, `${path}:${earlier.line}`);
    rules.set(rule.id.toLowerCase(), rule);
  }
  return [...rules.values()];
}

function parseToolchain(field: Field): NonNullable<Registry["toolchain"]> {
  const tools = field.items().map((item) => {
    const { name, command } = item.isMap
      ? item.fields(["name", "command"], { name: ["tool", "id"] })
      : { name: item, command: undefined };
    if (!name) return item.refuse("the toolchain has no `name`", "Write `toolchain: { name: eslint }`.");
    return { name: name.text("a toolchain"), command };
  });
  const name = tools.map((tool) => tool.name).join(", ");
  const written = tools.find((tool) => tool.command)?.command;
  if (written && tools.length > 1) {
    written.warn("a `command` in a list of toolchains is not run", "Give each toolchain a registry of its own.");
    return { name };
  }
  const command = written && parseCommand(written);
  return { name, ...(command && { command }) };
}

/** Registries written for other tools have a shell line here, so one is passed over and not refused. */
function parseCommand(field: Field): string[] | undefined {
  const words = Array.isArray(field.value) ? field.children().map((word) => word.verbatim("a word of `command`")) : [];
  if (words[0]?.trim()) return words;
  field.warn("the toolchain's `command` is not a list of words, so it is not run", "Write `[program, argument]`.");
  return undefined;
}
