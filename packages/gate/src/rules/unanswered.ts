import type { NotMeasured } from "@proofmark/core";
import type { Discovery, Rule, Selection } from "@proofmark/registry-discovery";
import type { Report } from "../report";
import { isScanned } from "./scan";

const WHY_UNANSWERED: Readonly<Record<Rule["enforcement"], string>> = {
  judgement: "needs a reviewer's judgement",
  lint: "needs a linter, which was not run",
  format: "needs a formatter, which was not run",
  scan: "a scan rule with no pattern",
};

export function ruleEntries({ selected }: Selection): Report["rules"] {
  return selected.map(({ rule, registry, paths }) => {
    const { id, title, severity, enforcement, line } = rule;
    return {
      id,
      title,
      severity,
      enforcement,
      registry: registry.path,
      line,
      files: paths.length,
      checked: isScanned(rule),
    };
  });
}

/** What the declared rules leave open. With no registry that is everything, and one entry says so. */
export function unanswered({ rootsSearched, registries }: Discovery, selection: Selection): NotMeasured[] {
  if (registries.length === 0) {
    const hasRoot = rootsSearched.some(({ existed }) => existed);
    const reason = hasRoot ? "no skill declares a rule registry" : "no skills root, such as .claude/skills";
    return [{ what: "declared rules", reason }];
  }
  const { selected, coverageGaps } = selection;
  const toolchains = new Set(selected.flatMap(({ registry }) => registry.toolchain?.name ?? []));
  return [
    ...[...toolchains].map((name) => ({ what: `toolchain ${name}`, reason: "toolchains were not run" })),
    ...selected
      .filter(({ rule }) => !isScanned(rule))
      .map(({ rule }) => ({ what: rule.id, reason: WHY_UNANSWERED[rule.enforcement] })),
    ...coverageGaps.flatMap(({ paths, reason }) => paths.map((what) => ({ what, reason }))),
    ...registries
      .filter(({ mode }) => mode === "reference-only")
      .map(({ path }) => ({ what: path, reason: "a registry with no scope selects no rules" })),
  ];
}
