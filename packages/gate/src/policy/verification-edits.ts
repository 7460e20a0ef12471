import { DOMAINS, type Domain, RESEARCH_TIERS, roundCap, type VerificationConfig } from "@proofmark/verification";
import { type ConfigEdit, listEdits, setting } from "./edit";

export const SECTIONS = [...DOMAINS, "citation_discipline"] as const;
export type Section = (typeof SECTIONS)[number];

type Compare = (before: VerificationConfig, after: VerificationConfig) => ConfigEdit[];

/** Compares meanings, so comments, order and spelled-out defaults are no edits. */
export const verificationEdits: Compare = (before, after) => {
  const [old, now] = [before.citation_discipline.sources, after.citation_discipline.sources];
  return [
    ...SECTIONS.flatMap((section) => {
      const [wasOn, isOn] = [before[section].enabled, after[section].enabled];
      const flip = setting([section, "enabled"], wasOn, isOn, wasOn);
      if (wasOn && !isOn) return flip;
      // Whatever a section's settings are, it asks no less than when it was off.
      return [
        ...flip,
        ...SETTINGS[section](before, after).map((edit) => ({ ...edit, loosens: wasOn && edit.loosens })),
      ];
    }),
    // The Critic goes by these too, so they count while citation discipline is off.
    ...listEdits(["citation_discipline", "sources", "primary"], old.primary, now.primary, () => true),
    ...listEdits(["citation_discipline", "sources", "secondary"], old.secondary, now.secondary, () => false),
  ];
};

const SETTINGS: Readonly<Record<Section, Compare>> = {
  research(before, after) {
    const [old, now] = [before.research, after.research];
    const isLower = RESEARCH_TIERS.indexOf(now.default_tier) > RESEARCH_TIERS.indexOf(old.default_tier);
    const overridden = RESEARCH_TIERS.filter(
      (tier) => old.tier_overrides[tier]?.max_iterations !== now.tier_overrides[tier]?.max_iterations,
    );
    return [
      ...domainCap("research", before, after),
      ...setting(["research", "default_tier"], old.default_tier, now.default_tier, isLower),
      ...setting(
        ["research", "external_facts_only"],
        old.external_facts_only,
        now.external_facts_only,
        now.external_facts_only,
      ),
      ...overridden.flatMap((tier) =>
        cap(
          ["research", "tier_overrides", tier],
          roundCap(before, "research", tier),
          roundCap(after, "research", tier),
        ),
      ),
    ];
  },
  implementation: (before, after) => domainCap("implementation", before, after),
  design: (before, after) => [...domainCap("design", before, after), ...pathEdits("design", before, after)],
  citation_discipline(before, after) {
    const key = "escape_comment_pattern";
    return [
      ...pathEdits("citation_discipline", before, after),
      ...setting(["citation_discipline", key], before.citation_discipline[key], after.citation_discipline[key], true),
    ];
  },
};

function domainCap(domain: Domain, before: VerificationConfig, after: VerificationConfig): ConfigEdit[] {
  return cap([domain], before[domain].max_iterations, after[domain].max_iterations);
}

/** More rounds are more tries before a person is asked. No rounds means no Critic, which is the loosest of all. */
function cap(at: string[], before: number, after: number): ConfigEdit[] {
  return setting([...at, "max_iterations"], before, after, after === 0 || (before > 0 && after > before));
}

function pathEdits(
  section: "design" | "citation_discipline",
  before: VerificationConfig,
  after: VerificationConfig,
): ConfigEdit[] {
  return listEdits([section, "paths"], before[section].paths, after[section].paths);
}
