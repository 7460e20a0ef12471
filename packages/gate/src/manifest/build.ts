import { assembleManifest, type CriteriaManifest, serializeManifest } from "@proofmark/conformance";
import { ProofmarkError, sha256, writeFileAtomic } from "@proofmark/core";
import type { Comparison, Repository } from "@proofmark/diff-census";
import { activeBaseline, compareWithBaseline } from "../baseline/compare";
import type { CommandOptions } from "../checks/judge";
import { type ChangeOptions, withComparison } from "../open";
import { digestOfText, headReader, reviewedPart, type Subject } from "../review/binding";
import { namesWithin } from "../review/hold";
import { applyRules, scopedFile } from "../rules/apply";
import { markerRules } from "../rules/markers";
import { judgeToolchains } from "../rules/toolchains";
import { today } from "../today";
import { readCriteria } from "./criteria";
import { readState } from "./state";

/** Paths are relative to the current folder. */
export interface ManifestOptions extends ChangeOptions, Pick<CommandOptions, "static" | "env" | "onProgress"> {
  /** The agent's state file, with its self-report and preferences. */
  state?: string;
  /** More folders to search for registries. Each must exist. */
  skillsRoots?: readonly string[];
  /** Compare with this session's baseline. Default: with the merge base, in a session too. */
  session?: string | undefined;
  /** Where to write the manifest. Default: nowhere. */
  out?: string;
}

/** The rules that a review of the change must answer. The same inputs give the same bytes. */
export async function buildManifest(options: ManifestOptions = {}): Promise<CriteriaManifest> {
  const describe = (subject: Subject) => describeChange(subject, options);
  const manifest = await (options.session === undefined ? withNamedChange : withSubject)(options, describe);
  if (options.out !== undefined) await writeFileAtomic(options.out, serializeManifest(manifest));
  return manifest;
}

type Work<T> = (subject: Subject) => Promise<T>;

/** The change that `check` would judge with these options: in a session, what changed since its baseline. */
export function withSubject<T>(options: Omit<ManifestOptions, "out">, work: Work<T>): Promise<T> {
  const inSession = async (repository: Repository) => {
    const active = await activeBaseline(repository, options);
    if (!active) return undefined;
    const { comparison } = await compareWithBaseline(repository, active.store, active.baseline);
    return work({ comparison, root: repository.root, repository, session: active.baseline.session });
  };
  return withNamedChange(options, work, inSession);
}

function withNamedChange<T>(
  options: ChangeOptions,
  work: Work<T>,
  instead?: (repository: Repository) => Promise<T | undefined>,
): Promise<T> {
  return withComparison(
    options,
    (comparison, root, repository) => work({ comparison, root, repository, patch: options.patch }),
    instead,
  );
}

export async function describeChange(subject: Subject, options: ManifestOptions): Promise<CriteriaManifest> {
  const { comparison, root, patch, session } = subject;
  const asOf = today(options.asOf);
  const agent = options.state === undefined ? undefined : await readState(options.state);
  const { change, tree } = await reviewedPart(subject, namesWithin(root, [options.out, options.state]));
  const { policy, current } = await readCriteria(comparison, root, options.skillsRoots ?? []);
  if (change.files.length === 0) throw noChange(comparison);

  const { discovery, config } = policy;
  const rules = await applyRules(change, {
    registries: discovery.registries,
    markers: markerRules([policy, current], config, asOf),
  });
  const tools = await judgeToolchains(rules.selection.selected, subject, { ...options, recorded: false });
  const read = headReader(change);
  const files = [];
  for (const file of change.files.map(scopedFile)) files.push({ ...file, sha256: await digestOfText(read, file.path) });
  return assembleManifest({
    ...rules,
    base: { ...comparison.base, session },
    head: { ...comparison.head, tree },
    diffSha256: patch && sha256(patch),
    files,
    discovery,
    state: agent?.state,
    toolchains: tools.entries,
    findings: [...rules.findings, ...rules.excuse(tools.findings)],
    notMeasured: [...change.notMeasured, ...policy.notMeasured, ...rules.notMeasured, ...tools.notMeasured],
    blockOnCoverageGap: config.blockOnCoverageGap || agent?.blockOnCoverageGap === true,
  });
}

function noChange({ base }: Comparison): ProofmarkError {
  return new ProofmarkError("NO_CHANGE", `There is no change to write a manifest for. The base was ${base.reason}.`, {
    help: "Name the change with --diff FILE, or with --base REF.",
  });
}
