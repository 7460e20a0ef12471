import { diskSource, type NotMeasured } from "@proofmark/core";
import { reviewerId } from "@proofmark/hosts";
import { ADR_FOLDERS, CONFIG_FILE, type ResearchTier, roundCap, SPEC_FOLDERS } from "@proofmark/verification";
import { type RepositoryOptions, withComparison } from "../open";
import { readPolicies, verificationInForce } from "../policy/choose";
import { type Policy, readPolicy } from "../policy/read";
import { reviewerIn } from "../policy/roles";
import { type Section, verificationEdits } from "../policy/verification-edits";

export type Switch = { enabled: boolean } & ({ why: "file-absent" | "key-absent" } | { why: "written"; line: number });

interface Places {
  paths: readonly string[];
  usualPaths: boolean;
}

/** The worktree's settings, and how `check` departs from them. */
export interface VerifyStatus {
  schemaVersion: 1;
  file: { path: string; exists: boolean };
  research: Switch & {
    maxRounds: number;
    defaultTier: ResearchTier;
    /** The round cap of each. With none, a question has no Critic. */
    tiers: Record<ResearchTier, number>;
    externalFactsOnly: boolean;
  };
  implementation: Switch & { maxRounds: number };
  design: Switch & Places & { maxRounds: number };
  citation_discipline: Switch & Places & { sources: { primary: string[]; secondary: string[] } };
  critic: { id: string; use: string } | null;
  generator: { id: string; use: string } | null;
  target: {
    name: string;
    file: "present" | "absent" | "broken";
    /** Whether the worktree's file means something else. Comments and layout do not count. */
    differs: boolean;
    /** The worktree's settings that `check` does not obey yet. */
    pending: string[];
  };
  notMeasured: NotMeasured[];
}

export interface VerifyStatusOptions extends RepositoryOptions {
  /** The target. Default: the default branch. */
  base?: string | undefined;
}

/** What is on, and why. Throws when the worktree's policy cannot be read. */
export function verifyStatus(options: VerifyStatusOptions = {}): Promise<VerifyStatus> {
  return withComparison(options, async (comparison, root) => {
    const { target, head } = await readPolicies(comparison, root);
    // From disk, so that a file which git ignores is not shown as absent.
    const disk = root === undefined ? undefined : diskSource(root);
    const own = disk ? await readPolicy(disk, { root, trees: [disk] }) : head;
    if (own.problems[0]) throw own.problems[0];

    const isBroken = target.problems.some(({ message }) => message.includes(CONFIG_FILE));
    const isFirst = !target.verificationFile && head.verificationFile !== undefined;
    const pending = verificationEdits(verificationInForce({ target, head }), own.verification).filter(
      ({ loosens }) => loosens || !isFirst,
    );
    const isIgnored = own.verificationFile && !head.verificationFile;
    return {
      schemaVersion: 1,
      file: { path: CONFIG_FILE, exists: own.verificationFile !== undefined },
      ...settingsOf(own),
      target: {
        name: options.base ?? comparison.base.ref ?? "HEAD",
        file: target.verificationFile ? "present" : isBroken ? "broken" : "absent",
        differs: isBroken || verificationEdits(target.verification, own.verification).length > 0,
        pending: pending.map(({ description }) => description),
      },
      notMeasured: [
        ...own.unread,
        ...(isIgnored ? [{ what: CONFIG_FILE, reason: "git ignores it, so `check` does not see it" }] : []),
      ],
    };
  });
}

function settingsOf({
  verification,
  verificationFile: file,
  config,
}: Policy): Pick<VerifyStatus, Section | "critic" | "generator"> {
  const { research, implementation, design, citation_discipline: citations } = verification;
  const switchOf = (section: Section): Switch => {
    const [{ enabled }, at] = [verification[section], [section, "enabled"]];
    if (!file) return { enabled, why: "file-absent" };
    return file.isWritten(at) ? { enabled, why: "written", line: file.lineOf(at) } : { enabled, why: "key-absent" };
  };
  const cap = (tier: ResearchTier) => roundCap(verification, "research", tier);
  const seat = (role: "critic" | "generator") => {
    const reviewer = reviewerIn(config, role);
    return reviewer ? { id: reviewerId(reviewer), use: reviewer.use } : null;
  };
  return {
    research: {
      ...switchOf("research"),
      maxRounds: research.max_iterations,
      defaultTier: research.default_tier,
      tiers: { T1: cap("T1"), T2: cap("T2"), T3: cap("T3") },
      externalFactsOnly: research.external_facts_only,
    },
    implementation: { ...switchOf("implementation"), maxRounds: implementation.max_iterations },
    design: { ...switchOf("design"), maxRounds: design.max_iterations, ...places(design.paths, ADR_FOLDERS) },
    citation_discipline: {
      ...switchOf("citation_discipline"),
      ...places(citations.paths, [...SPEC_FOLDERS, ...ADR_FOLDERS]),
      sources: citations.sources,
    },
    critic: seat("critic"),
    generator: seat("generator"),
  };
}

function places(written: readonly string[], usual: readonly string[]): Places {
  return { paths: written.length > 0 ? written : usual, usualPaths: written.length === 0 };
}
