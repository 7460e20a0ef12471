import { compareText, type Finding, groupBy, type NotMeasured, orderFindings } from "@proofmark/core";
import type {
  Discovery,
  ModuleGuide,
  Registry,
  ScopedFile,
  SelectedRule,
  Selection,
} from "@proofmark/registry-discovery";
import type { AgentState } from "./agent-state";
import { coverageGapFindings, visibleGaps } from "./coverage";
import { ledgerOf, selfReportOf } from "./ledger";
import { type CriteriaManifest, manifestSchema, type ToolchainEntry } from "./manifest-schema";

/** There is no date here: a manifest's bytes change only when a marker's status, and so `findings`, does. */
export interface ManifestInput {
  base: CriteriaManifest["base"];
  head: CriteriaManifest["head"];
  /** Binds the manifest to a patch, which may have no head tree. */
  diffSha256?: string | undefined;
  files: readonly CriteriaManifest["files"][number][];
  /** Its `notMeasured` is added to the manifest's. */
  discovery: Omit<Discovery, "problems">;
  selection: Selection;
  guides: readonly ModuleGuide[];
  state?: AgentState;
  /** What became of the toolchains that selected rules are delegated to. One that is left out was not measured. */
  toolchains?: readonly ToolchainEntry[];
  /** From the exception audit, `scanRules` and toolchains. Coverage gaps are added here. */
  findings: readonly Finding[];
  notMeasured: readonly NotMeasured[];
  blockOnCoverageGap: boolean;
}

const DESIGN_CHECKS = ["figma-evidence", "visual-conformance"];

export function assembleManifest(input: ManifestInput): CriteriaManifest {
  const { discovery, selection, state, blockOnCoverageGap } = input;
  const { selected } = selection;
  const files = byPath(input.files).map(({ path, language, role, sha256 }) => ({ path, language, role, sha256 }));
  const registries = byPath(discovery.registries);
  const toolchains = registries.flatMap((registry) => {
    const known = input.toolchains?.filter((entry) => entry.registry === registry.path) ?? [];
    return known.length > 0 ? known : unrunToolchain(registry, selected);
  });
  const changed = files.map(({ path }) => path);
  return {
    schemaVersion: 1,
    base: { source: input.base.source, tree: input.base.tree, session: input.base.session },
    head: { source: input.head.source, tree: input.head.tree, ref: input.head.ref },
    ...(input.diffSha256 ? { diffSha256: input.diffSha256 } : {}),
    files,
    languages: censusOf(files),
    skillsRootsSearched: discovery.rootsSearched,
    registries: registries.map((registry) => summaryOf(registry, selected)),
    selectedRuleIds: selected.map(({ rule }) => rule.id),
    rules: selected.map(criterionOf),
    droppedReasons: selection.droppedReasons,
    coverageGaps: visibleGaps(selection, files),
    blockOnCoverageGap,
    moduleGuides: byPath(input.guides),
    toolchains,
    selfReport: selfReportOf(state?.skillCalls),
    ledger: ledgerOf(selected, changed, state?.skillCalls ?? []),
    notApplicable: state?.hasFigmaEvidence
      ? []
      : DESIGN_CHECKS.map((what) => ({ what, status: "not-applicable (no Phase 1 evidence)" })),
    findings: orderFindings([
      ...input.findings.filter(({ kind }) => kind !== "coverage-gap"),
      ...coverageGapFindings(blockOnCoverageGap ? selection.coverageGaps : []),
    ]),
    notMeasured: notMeasuredOf(input, toolchains),
  };
}

/** Parsing puts the keys in the schema's order, whatever order the caller built them in. */
export function serializeManifest(manifest: CriteriaManifest): string {
  return `${JSON.stringify(manifestSchema.parse(manifest), null, 2)}\n`;
}

function byPath<T extends { path: string }>(items: readonly T[]): T[] {
  return items.toSorted((a, b) => compareText(a.path, b.path));
}

function censusOf(files: readonly ScopedFile[]): Record<string, number> {
  const languages = files.map(({ language }) => language).sort(compareText);
  return Object.fromEntries([...groupBy(languages, String)].map(([language, all]) => [language, all.length]));
}

function rulesFrom(registry: Registry, selected: readonly SelectedRule[]): Registry["rules"] {
  return selected.filter((entry) => entry.registry.path === registry.path).map(({ rule }) => rule);
}

function summaryOf(registry: Registry, selected: readonly SelectedRule[]): CriteriaManifest["registries"][number] {
  const { skill, path, sha256, mode, rules } = registry;
  return { skill, path, sha256, mode, ruleCount: rules.length, selectedCount: rulesFrom(registry, selected).length };
}

export function criterionOf({ rule, registry, paths }: SelectedRule): CriteriaManifest["rules"][number] {
  const { id, title, severity, enforcement, mechanism, line } = rule;
  return { id, title, severity, enforcement, mechanism, registry: registry.path, line, paths };
}

function unrunToolchain(registry: Registry, selected: readonly SelectedRule[]): CriteriaManifest["toolchains"] {
  if (!registry.toolchain) return [];
  const rules = rulesFrom(registry, selected);
  const ruleIds = rules.filter(({ enforcement }) => ["lint", "format"].includes(enforcement)).map(({ id }) => id);
  const outcome =
    ruleIds.length > 0
      ? { status: "not-measured" as const, reason: "toolchains were not run" }
      : { status: "not-applicable" as const, reason: "no selected rule is delegated to it" };
  return [{ name: registry.toolchain.name, registry: registry.path, ...outcome, ruleIds, measuredRuleIds: [] }];
}

function notMeasuredOf(input: ManifestInput, toolchains: CriteriaManifest["toolchains"]): NotMeasured[] {
  const unrun = toolchains.filter(({ status }) => status === "not-measured" && !input.toolchains);
  const designChecks = input.state?.hasFigmaEvidence ? DESIGN_CHECKS : [];
  const entries = [
    ...input.discovery.notMeasured,
    ...input.notMeasured,
    ...unrun.map(({ name, reason }) => ({ what: `toolchain ${name}`, reason })),
    ...designChecks.map((what) => ({ what, reason: "the state holds Figma evidence, which Proofmark does not read" })),
  ];
  const distinct = new Map(entries.map((entry) => [`${entry.what}\0${entry.reason}`, entry]));
  return [...distinct].sort(([a], [b]) => compareText(a, b)).map(([, entry]) => entry);
}
