import { CODE_LANGUAGES, compareText, type FileRole, groupBy, type LanguageId } from "@proofmark/core";
import type { Registry, Rule } from "./registry";
import { type ScopeMiss, scopeTest } from "./scope";

export interface ScopedFile {
  path: string;
  language: LanguageId;
  role: FileRole;
}

export interface SelectedRule {
  rule: Rule;
  registry: Registry;
  /** The files that the rule applies to, sorted. */
  paths: string[];
}

export interface CoverageGap {
  language: LanguageId;
  paths: string[];
  reason: string;
}

export interface Selection {
  /** Sorted by rule ID. */
  selected: SelectedRule[];
  /** Every rule that was not selected is counted once. */
  droppedReasons: Record<string, number>;
  /** Hand-written code that no selected rule applies to. */
  coverageGaps: CoverageGap[];
}

/** From the nearest miss to the furthest. */
const MISSES: readonly ScopeMiss[] = ["path-excluded", "path-out-of-scope", "language-out-of-scope"];
const NOT_HAND_WRITTEN: readonly FileRole[] = ["generated", "vendored", "lockfile", "snapshot", "fixture"];

export function selectRules(registries: readonly Registry[], files: readonly ScopedFile[]): Selection {
  const sorted = files.toSorted((a, b) => compareText(a.path, b.path));
  const outcomes = registries.flatMap((registry) => outcomesOf(registry, sorted));
  const selected = outcomes.filter((outcome) => typeof outcome !== "string");
  const dropped = outcomes.filter((outcome) => typeof outcome === "string").sort(compareText);
  const covered = new Set<string>();
  for (const { paths } of selected) for (const path of paths) covered.add(path);
  const uncovered = sorted.filter(({ path }) => !covered.has(path));
  return {
    selected: selected.sort((a, b) => compareText(a.rule.id, b.rule.id)),
    droppedReasons: Object.fromEntries([...groupBy(dropped, String)].map(([reason, all]) => [reason, all.length])),
    coverageGaps: gapsOf(registries, uncovered),
  };
}

/** For each rule, its selection or the reason for dropping it. */
function outcomesOf(registry: Registry, files: readonly ScopedFile[]): (SelectedRule | string)[] {
  if (registry.mode === "reference-only") return registry.rules.map(() => "reference-only");
  const byMiss = groupBy(files, scopeTest(registry.scope));
  const inScope = byMiss.get(undefined);
  if (!inScope) return registry.rules.map(() => MISSES.find((miss) => byMiss.has(miss)) ?? "no-changed-files");
  return registry.rules.map((rule) => {
    const missOf = scopeTest(rule.scope);
    const paths = inScope.filter((file) => missOf(file) === undefined).map(({ path }) => path);
    return paths.length > 0 ? { rule, registry, paths } : "narrowed-by-rule-scope";
  });
}

function gapsOf(registries: readonly Registry[], uncovered: readonly ScopedFile[]): CoverageGap[] {
  const handWritten = uncovered.filter(({ role }) => !NOT_HAND_WRITTEN.includes(role));
  const gaps = [...groupBy(handWritten, ({ language }) => language)].flatMap(([language, files]) => {
    const declared = registries.map(({ scope }) => scope?.notCovered?.[language]).find((why) => why !== undefined);
    const paths = files.filter((file) => declared !== undefined || isCode(file)).map(({ path }) => path);
    return paths.length > 0 ? [{ language, paths, reason: declared || gapReason(registries, language) }] : [];
  });
  return gaps.sort((a, b) => compareText(a.language, b.language));
}

function isCode({ language, role }: ScopedFile): boolean {
  if (language === "unknown") return role === "source";
  return role !== "docs" && CODE_LANGUAGES.some((code) => code === language);
}

function gapReason(registries: readonly Registry[], language: LanguageId): string {
  const hasRules = registries.some(({ scope, rules }) => rules.length > 0 && scope?.languages?.includes(language));
  return hasRules ? `outside the scope of every rule for ${language}` : `no rules for ${language}`;
}
