import { assembleManifest, type CriteriaManifest, serializeManifest } from "@proofmark/conformance";
import { ProofmarkError, writeFileAtomic } from "@proofmark/core";
import type { Comparison } from "@proofmark/diff-census";
import { type ChangeOptions, withComparison } from "../open";
import { pathWithin } from "../path-within";
import { applyRules, scopedFile } from "../rules/apply";
import { markerRules } from "../rules/markers";
import { today } from "../today";
import { bindChange } from "./binding";
import { readCriteria } from "./criteria";
import { readState } from "./state";

/** Paths are relative to the current folder. */
export interface ManifestOptions extends ChangeOptions {
  /** The agent's state file, with its self-report and preferences. */
  state?: string;
  /** More folders to search for registries. Each must exist. */
  skillsRoots?: readonly string[];
  /** Where to write the manifest. Default: nowhere. */
  out?: string;
}

/** The rules that a review of the change must answer. The same inputs give the same bytes. */
export async function buildManifest(options: ManifestOptions = {}): Promise<CriteriaManifest> {
  const asOf = today(options.asOf);
  const agent = options.state === undefined ? undefined : await readState(options.state);
  const manifest = await withComparison(options, async (comparison, root) => {
    const ownPaths = [options.out, options.state].flatMap((file) => (file && pathWithin(root, file)) || []);
    const { change, binding } = await bindChange(comparison, { patch: options.patch, ownPaths });
    const { policy, current } = await readCriteria(comparison, root, options.skillsRoots ?? []);
    if (change.files.length === 0) throw noChange(comparison);
    const { discovery, config } = policy;
    const markers = markerRules([policy, current], config, asOf);
    const rules = await applyRules(change, { registries: discovery.registries, markers });
    return assembleManifest({
      ...rules,
      ...binding,
      files: change.files.map(scopedFile),
      discovery,
      state: agent?.state,
      notMeasured: [...change.notMeasured, ...policy.notMeasured, ...rules.notMeasured],
      blockOnCoverageGap: config.blockOnCoverageGap || agent?.blockOnCoverageGap === true,
    });
  });
  if (options.out !== undefined) await writeFileAtomic(options.out, serializeManifest(manifest));
  return manifest;
}

function noChange({ base }: Comparison): ProofmarkError {
  return new ProofmarkError("NO_CHANGE", `There is no change to write a manifest for. The base was ${base.reason}.`, {
    help: "Name the change with --diff FILE, or with --base REF.",
  });
}
