import { coverageGapFindings } from "@proofmark/conformance";
import {
  blocks,
  counted,
  type FileSource,
  memorySource,
  type NotMeasured,
  orderFindings,
  ProofmarkError,
} from "@proofmark/core";
import type { Comparison } from "@proofmark/diff-census";
import { compareQuality } from "@proofmark/quality-delta";
import { type ChangeOptions, withComparison } from "./open";
import { policyFindings } from "./policy/changed";
import { choosePolicy, type Policies } from "./policy/choose";
import { readPolicy } from "./policy/read";
import type { Config } from "./policy/schema";
import { applySignalLevels } from "./policy/signals";
import type { Report } from "./report";
import { applyRules } from "./rules/apply";
import { markerRules, mentionsMarker } from "./rules/markers";
import { ruleEntries, unanswered } from "./rules/unanswered";
import { today } from "./today";

interface JudgeOptions {
  /** Run none of the project's commands. */
  static?: boolean;
  /** The reason why the change's edits to the policy are intended. */
  acceptPolicyChange?: string;
  /** Today, as YYYY-MM-DD. Default: today in UTC. */
  asOf?: string;
}

export type CheckOptions = ChangeOptions & JudgeOptions;

/** One verdict on one change. Throws a ProofmarkError when it cannot judge. */
export async function check(options: CheckOptions = {}): Promise<Report> {
  const asOf = today(options.asOf);
  return withComparison(options, (comparison, root) => checkComparison(comparison, { ...options, asOf, root }));
}

/** `check`, for a caller that keeps one repository open. `root` is where untracked skills roots are looked for. */
export async function checkComparison(
  comparison: Comparison,
  options: JudgeOptions & { root?: string } = {},
): Promise<Report> {
  const { change, base, head } = comparison;
  const asOf = today(options.asOf);
  const policies = await readPolicies(comparison, options.root);
  const policy = choosePolicy(policies);
  if (!options.static) refuseRequiredChecks(policy.config);

  const markers = markerRules(Object.values(policies), policy.config, asOf);
  // Old debt matters only where a marker may have stopped covering it.
  const quality = await compareQuality(change, { wantsStanding: (text) => mentionsMarker(text, markers.templates) });
  const rules = await applyRules(change, {
    registries: policy.discovery.registries,
    markers,
    signals: quality,
  });
  const findings = orderFindings([
    ...applySignalLevels(rules.findings, policy.config.signals),
    ...coverageGapFindings(policy.config.blockOnCoverageGap ? rules.selection.coverageGaps : []),
    ...(await policyFindings(change, policies, options.acceptPolicyChange)),
  ]);

  return {
    schemaVersion: 1,
    verdict: findings.some(blocks) ? "blocked" : "pass",
    asOf,
    base,
    head,
    policy: { source: policy.source, mode: policy.config.mode },
    files: [...change.files],
    findings,
    rules: ruleEntries(rules.selection),
    moduleGuides: rules.guides.map(({ path }) => path),
    checks: policy.config.checks.map(({ id, required }) => ({ id, required, status: "not-run" })),
    counts: {
      filesChanged: change.files.length,
      filesAnalyzed: quality.counts.files,
      testsCompared: quality.counts.tests,
      exceptionsAudited: rules.markersAudited,
    },
    metrics: {},
    dependencies: {},
    analyzers: {},
    notMeasured: distinct([
      ...change.notMeasured,
      ...quality.notMeasured,
      ...policy.notMeasured,
      ...policy.discovery.notMeasured,
      ...rules.notMeasured,
      ...(change.files.length > 0 ? unanswered(policy.discovery, rules.selection) : []),
      ...policy.config.checks.map(({ id }) => ({ what: `check ${id}`, reason: "project commands were not run" })),
    ]),
  };
}

async function readPolicies({ change, target }: Comparison, root: string | undefined): Promise<Policies> {
  const nothing = memorySource({});
  const { base = nothing, head = nothing } = change.trees ?? {};
  const read = (source: FileSource) => readPolicy(source, { root, trees: [target ?? nothing, base, head] });
  const [onTarget, onBase, onHead] = await Promise.all([
    target === base ? undefined : read(target ?? nothing),
    read(base),
    read(head),
  ]);
  return { target: onTarget ?? onBase, base: onBase, head: onHead };
}

function refuseRequiredChecks({ checks }: Config): void {
  const ids = checks.filter(({ required }) => required).map(({ id }) => id);
  if (ids.length === 0) return;
  const message = `The policy has ${counted(ids.length, "required check")} (${ids.join(", ")}), and this version cannot run project commands.`;
  throw new ProofmarkError("CHECK_NOT_RUN", message, {
    help: "Run those commands yourself, and pass --static to judge the rest.",
  });
}

function distinct(entries: readonly NotMeasured[]): NotMeasured[] {
  return [...new Map(entries.map((entry) => [`${entry.what}\0${entry.reason}`, entry])).values()];
}
