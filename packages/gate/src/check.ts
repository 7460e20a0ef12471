import { coverageGapFindings } from "@proofmark/conformance";
import { blocks, type NotMeasured, orderFindings } from "@proofmark/core";
import type { Comparison, Repository, Snapshot } from "@proofmark/diff-census";
import { compareQuality, measureChange } from "@proofmark/quality-delta";
import { Acceptances } from "./acceptances/apply";
import { type AttestOptions, attester } from "./audit/attestation";
import { verdictFacts } from "./audit/facts";
import { record } from "./audit/record";
import type { SessionOptions } from "./baseline/commands";
import { activeBaseline, compareWithBaseline, keepReport } from "./baseline/compare";
import { keepApproval, readApproval } from "./baseline/policy-approval";
import type { Baseline, BaselineStore } from "./baseline/store";
import { judgeChecks } from "./checks/judge";
import { withRerunFindings } from "./checks/reruns";
import { type ChangeOptions, withComparison } from "./open";
import { countOtherFiles } from "./other-files";
import { policyFindings } from "./policy/changed";
import { checksInForce, choosePolicy, readPolicies } from "./policy/choose";
import { applySignalLevels } from "./policy/signals";
import type { Report } from "./report";
import { judgeRules, type RuleOptions } from "./rules/judge";
import { markerRules, mentionsMarker } from "./rules/markers";
import { today } from "./today";
import { judgeDesign } from "./verification/design";
import { judgeNewCitations } from "./verification/new-citations";

interface JudgeOptions extends RuleOptions {
  /** The reason why the change's edits to the policy are intended. */
  acceptPolicyChange?: string;
  /** Today, as YYYY-MM-DD. Default: today in UTC. */
  asOf?: string;
  /** False leaves `metrics`, `dependencies` and `analyzers` empty, which is quicker and changes no verdict. */
  measure?: boolean;
}

export interface CheckOptions extends ChangeOptions, SessionOptions, JudgeOptions {
  /** Also write the verdict as a signed statement about the head's tree. */
  attest?: AttestOptions | undefined;
}

/** One verdict on one change. Throws a ProofmarkError when it cannot judge. */
export async function check(options: CheckOptions = {}): Promise<Report> {
  const attest = options.attest && (await attester(options.attest, options.env));
  const report = await checkAndRecord(options);
  await attest?.(report);
  return report;
}

async function checkAndRecord(options: CheckOptions): Promise<Report> {
  const asOf = today(options.asOf);
  const noted = async (report: Report, repository: Repository | undefined) => {
    if (repository && !options.static && !options.recorded)
      await record(repository.gitDirectory, "verdict", verdictFacts(report));
    return report;
  };
  const inSession = async (repository: Repository) => {
    const active = await activeBaseline(repository, options);
    if (!active) return undefined;
    const report = await checkBaseline(repository, active.store, active.baseline, { ...options, asOf });
    if (options.static || options.recorded) return report;
    if (active.baseline.follows) keepApproval(repository.root, active.baseline.session, report.findings);
    return noted(keepReport(repository, active.baseline.session, report), repository);
  };
  return withComparison(
    options,
    async (comparison, root, repository) =>
      noted(await checkComparison(comparison, { ...options, asOf, root, repository, session: undefined }), repository),
    inSession,
  );
}

/** `check` of the worktree, or of a snapshot of it, against one baseline. What others brought in is subtracted. */
export async function checkBaseline(
  repository: Repository,
  store: BaselineStore,
  baseline: Baseline,
  options: JudgeOptions & { worktree?: Snapshot } = {},
): Promise<Report> {
  const { comparison, others } = await compareWithBaseline(repository, store, baseline, options.worktree);
  const [{ root }, { asOf }] = [repository, options];
  const foreign = new Set<string>();
  for (const other of others) {
    const { findings } = await checkComparison(other, { root, asOf, static: true, measure: false });
    for (const { id } of findings) foreign.add(id);
  }
  const report = await checkComparison(comparison, { ...options, root, repository, session: baseline.session });
  const findings = report.findings.filter(({ id }) => !foreign.has(id));
  return { ...report, verdict: findings.some(blocks) ? "blocked" : "pass", findings };
}

/**
 * `check`, for a caller that keeps one repository open. `root` is where untracked skills roots are looked for, and
 * the project's commands need `repository`.
 */
export async function checkComparison(
  comparison: Comparison,
  options: JudgeOptions & {
    root?: string;
    repository?: Repository;
    session?: string | undefined;
    patch?: Uint8Array;
  } = {},
): Promise<Report> {
  const { change, base, head } = comparison;
  const asOf = today(options.asOf);
  const policies = await readPolicies(comparison, options.root);
  const policy = choosePolicy(policies);
  const acceptances = await Acceptances.of(change);
  const { root, repository, patch, session, recorded, acceptPolicyChange: reason } = options;
  const approval = recorded && root && session ? readApproval(root, session) : undefined;
  const policyChanges = await policyFindings(change, policies, approval ?? { reason }, acceptances);

  const markers = markerRules(Object.values(policies), policy.config, asOf);
  // Old debt matters only where a marker may have stopped covering it.
  const quality = await compareQuality(change, { wantsStanding: (text) => mentionsMarker(text, markers.templates) });
  const rules = await judgeRules(
    { comparison, root, repository, patch, session },
    { policy, markers, signals: quality },
    options,
  );
  const citations = await judgeNewCitations(change, policies, asOf);
  const design = await judgeDesign(change, policy.verification, asOf);
  const commands = await judgeChecks(checksInForce(policy, policies.head, policyChanges), comparison, options);
  const read = acceptances.apply(rules.triage(orderFindings(rules.findings)));
  const signals = await withRerunFindings(read, commands, { ...options, comparison, quality });
  const findings = orderFindings([
    ...applySignalLevels(acceptances.apply(rules.excuse(signals)), policy.config.signals),
    ...coverageGapFindings(policy.config.blockOnCoverageGap ? rules.selection.coverageGaps : []),
    ...citations.findings,
    ...acceptances.apply(design.findings),
    ...commands.findings,
    ...policyChanges,
  ]);
  const runAnalyzers = !options.static && !options.recorded;
  const measures = options.measure === false ? undefined : await measureChange(change, { ...options, runAnalyzers });
  // A verdict that nobody will see is neither kept nor recorded.
  options.signal?.throwIfAborted();
  const isBaseline = policy.source === "target" && base.source === "baseline";

  return {
    schemaVersion: 1,
    verdict: findings.some(blocks) ? "blocked" : "pass",
    asOf,
    base,
    head,
    policy: { source: isBaseline ? "baseline" : policy.source, mode: policy.config.mode },
    files: [...change.files],
    findings,
    rules: rules.rules,
    review: rules.review,
    moduleGuides: rules.guides.map(({ path }) => path),
    checks: commands.results,
    counts: {
      filesChanged: change.files.length,
      filesAnalyzed: quality.counts.files,
      otherFiles: countOtherFiles(quality),
      documentsRead: citations.documents,
      testsCompared: quality.counts.tests,
      exceptionsAudited: rules.markersAudited,
      rules: rules.counts,
    },
    metrics: measures?.metrics ?? {},
    dependencies: measures?.dependencies ?? {},
    analyzers: measures?.analyzers ?? {},
    notMeasured: distinct([
      ...change.notMeasured,
      ...quality.notMeasured,
      ...policy.notMeasured,
      ...policy.discovery.notMeasured,
      ...rules.notMeasured,
      ...citations.notMeasured,
      ...design.notMeasured,
      ...commands.notMeasured,
      ...(measures?.notMeasured ?? []),
      ...acceptances.unused(findings),
    ]),
    ...(options.session !== undefined && { session: options.session }),
  };
}

function distinct(entries: readonly NotMeasured[]): NotMeasured[] {
  return [...new Map(entries.map((entry) => [`${entry.what}\0${entry.reason}`, entry])).values()];
}
