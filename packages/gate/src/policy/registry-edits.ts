import { isDeepStrictEqual } from "node:util";
import { counted } from "@proofmark/core";
import type { Registry, Rule } from "@proofmark/registry-discovery";
import type { PolicyEdit } from "./edit";
import { isLower } from "./signals";

interface Declared {
  rule: Rule;
  registry: Registry;
}

/** Rules are paired by ID, so moving one, or its whole registry, loosens nothing while it applies as before. */
export function registryEdits(before: readonly Registry[], after: readonly Registry[]): PolicyEdit[] {
  const [old, now] = [rulesById(before), rulesById(after)];
  const paths = new Set(before.map(({ path }) => path));
  const added = after.filter(({ path }) => !paths.has(path));
  return [
    ...added.map(registryAdded),
    ...[...now.values()].filter(({ rule, registry }) => !old.has(rule.id) && paths.has(registry.path)).map(ruleAdded),
    ...[...old].flatMap(([id, declared]) => ruleEdits(declared, now.get(id))),
    ...settingEdits(old, now),
  ];
}

/** A reference-only registry enforces nothing, so its rules can be neither gained nor lost. */
function rulesById(registries: readonly Registry[]): Map<string, Declared> {
  const enforced = registries.filter(({ mode }) => mode === "enforced");
  return new Map(enforced.flatMap((registry) => registry.rules.map((rule) => [rule.id, { rule, registry }] as const)));
}

function registryAdded({ path, rules }: Registry): PolicyEdit {
  const description = `a registry with ${counted(rules.length, "rule")} was added`;
  return { path, line: 1, subject: "registry", value: rules.map(meaningOf), description, loosens: false };
}

function ruleAdded(declared: Declared): PolicyEdit {
  return aboutRule(declared, "was added", false);
}

function ruleEdits(old: Declared, now: Declared | undefined): PolicyEdit[] {
  if (!now) return [{ ...aboutRule(old, "is no longer in force", true), value: null, side: "base" }];
  const [before, after] = [meaningOf(old.rule), meaningOf(now.rule)];
  if (isDeepStrictEqual(before, after)) return [];
  if (!isDeepStrictEqual({ ...before, severity: after.severity }, after)) return [aboutRule(now, "was edited", true)];
  return [
    aboutRule(now, `went from ${before.severity} to ${after.severity}`, isLower(after.severity, before.severity)),
  ];
}

function aboutRule({ rule, registry }: Declared, what: string, loosens: boolean): PolicyEdit {
  const description = `the rule ${rule.id} ${what}`;
  return { path: registry.path, line: rule.line, subject: rule.id, value: meaningOf(rule), description, loosens };
}

function meaningOf({ line: _line, source: _source, ...meaning }: Rule): Omit<Rule, "line" | "source"> {
  return meaning;
}

const SETTINGS = { scope: "scope", exceptionMarker: "exception_marker", toolchain: "toolchain" } as const;

/** One edit for each registry setting that now differs for some rule. */
function settingEdits(old: Map<string, Declared>, now: Map<string, Declared>): PolicyEdit[] {
  const edits = new Map<string, PolicyEdit>();
  for (const [id, { registry }] of now) {
    const before = old.get(id)?.registry ?? registry;
    for (const key of Object.keys(SETTINGS) as (keyof typeof SETTINGS)[]) {
      if (isDeepStrictEqual(before[key], registry[key])) continue;
      const { path, [key]: value } = registry;
      const description = `the registry's ${SETTINGS[key]} was edited`;
      edits.set(`${path}\0${key}`, { path, line: 1, subject: key, value, description, loosens: true });
    }
  }
  return [...edits.values()];
}
