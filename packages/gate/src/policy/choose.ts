import { blocks, type FileSource, type Finding, memorySource, type NotMeasured, ProofmarkError } from "@proofmark/core";
import type { Comparison } from "@proofmark/diff-census";
import type { Discovery } from "@proofmark/registry-discovery";
import { type VerificationConfig, withoutConfigFile } from "@proofmark/verification";
import type { Report } from "../report";
import type { ConfigFile } from "./parse-config";
import { QUALITY_FILE } from "./quality-json";
import { type Policy, readPolicy } from "./read";
import { type Config, defaultConfig, POLICY_FILE } from "./schema";
import { secretsFor } from "./secrets";
import { withoutLoweredSignals } from "./signals";

export type Policies = Record<"target" | "base" | "head", Policy>;

export interface PolicyInForce {
  source: Report["policy"]["source"];
  files: ConfigFile[];
  config: Config;
  discovery: Discovery;
  verification: VerificationConfig;
  notMeasured: NotMeasured[];
}

type Choice = Omit<PolicyInForce, "verification">;

/** A change does not judge itself: head's policy counts only where the target has none, or has one that head repairs. */
export function choosePolicy(policies: Policies): PolicyInForce {
  const { target, head } = policies;
  const { source, files, config, discovery, notMeasured } = chooseConfig(policies);
  const unread = head.unread.filter(({ what }) => !notMeasured.some((known) => known.what === what));
  const verificationSource = target.verificationFile ? "target" : head.verificationFile ? "bootstrap" : "default";
  return {
    source: source === "default" ? verificationSource : source,
    files,
    config,
    discovery,
    verification: verificationInForce(policies),
    notMeasured: [...notMeasured, ...unread],
  };
}

/** A first file may turn domains on, since all were off. It takes nothing from citation discipline, which was on. */
export function verificationInForce({ target, head }: Pick<Policies, "target" | "head">): VerificationConfig {
  if (target.verificationFile) return target.verification;
  const { secondary } = head.verification.citation_discipline.sources;
  return {
    ...head.verification,
    citation_discipline: { ...withoutConfigFile().citation_discipline, sources: { primary: [], secondary } },
  };
}

function chooseConfig({ target, base, head }: Policies): Choice {
  const [broken] = target.problems;
  if (broken && base.problems.length === 0) throw onTarget(broken);
  if (broken) return bootstrap(head, target.files.length > 0 ? target.config : undefined);
  if (target.files.length > 0) return { ...target, source: "target" };
  if (target.discovery.registries.length === 0) {
    const isFirstAndBroken = head.problems.length > 0 && !target.verificationFile;
    const hasOne = head.files.length > 0 || head.discovery.registries.length > 0 || isFirstAndBroken;
    return hasOne ? bootstrap(head) : { ...head, source: "default" };
  }
  if (head.files.length === 0) return { ...target, source: "target" };
  return { ...head, source: "bootstrap", config: tighteningOnly(head.config), discovery: target.discovery };
}

function bootstrap(head: Policy, soundConfig?: Config): Choice {
  const [broken] = head.problems;
  if (broken) throw broken;
  return { ...head, source: "bootstrap", config: soundConfig ?? tighteningOnly(head.config) };
}

function tighteningOnly(config: Config): Config {
  const defaults = defaultConfig();
  const needsNoSecret = (reviewer: Config["tribunal"]["model"]) => secretsFor(reviewer).length === 0;
  return {
    ...config,
    mode: defaults.mode,
    maxExceptionDays: Math.min(config.maxExceptionDays, defaults.maxExceptionDays),
    signals: withoutLoweredSignals(config.signals),
    checks: config.checks.map(({ passEnv: _, ...check }) => check),
    review: { ...config.review, reviewers: config.review.reviewers.filter(needsNoSecret) },
    tribunal: { ...config.tribunal, model: [config.tribunal.model].find(needsNoSecret) },
  };
}

function onTarget(problem: ProofmarkError): ProofmarkError {
  return new ProofmarkError(problem.code, `The policy on the target is broken. ${problem.message}`, {
    help: `${problem.help} Make the repair in a change that starts from the target's tip.`,
    cause: problem,
  });
}

/** An accepted change to the policy brings in the head's checks, so that a broken command can be repaired. */
export function checksInForce(
  policy: PolicyInForce,
  head: Policy,
  changes: readonly Finding[],
): Pick<Policy, "config" | "files"> {
  const editsChecks = changes.some(({ path, excusedBy }) => excusedBy && [POLICY_FILE, QUALITY_FILE].includes(path));
  return editsChecks && !changes.some(blocks) && head.problems.length === 0 ? head : policy;
}

export async function readPolicies({ change, target }: Comparison, root: string | undefined): Promise<Policies> {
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

export async function policyOf(comparison: Comparison, root: string | undefined): Promise<PolicyInForce> {
  return choosePolicy(await readPolicies(comparison, root));
}
