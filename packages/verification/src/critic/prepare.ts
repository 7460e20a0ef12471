import { type Domain, RESEARCH_TIERS, type ResearchTier, roundCap, type VerificationConfig } from "../config";
import { tierFor } from "../report/tier";
import { type History, strictest } from "./history";
import type { Artifact, Task } from "./task";

/** What the caller says. Where it is silent, the artifact's own header lines count. */
export interface Declared {
  author?: string | undefined;
  authorTools?: readonly string[] | undefined;
  tier?: ResearchTier | undefined;
}

interface Facts {
  domain: Domain;
  artifact: Artifact;
  config: VerificationConfig;
  history: History;
  today: string;
}

/** The next round's task. `raised` says why its tier is stricter than the one that was declared. */
export function taskFor({ history, ...facts }: Facts, declared: Declared): Task & { raised?: string | undefined } {
  const { domain, artifact, config } = facts;
  const field = (label: string) =>
    new RegExp(`^[-* ]{0,6}(?:${label})[* ]{0,3}:[* ]{0,4}(\\S.{0,300})`, "im").exec(artifact.text)?.[1]?.trim();
  const written = RESEARCH_TIERS.find((tier) => field("Tier")?.toUpperCase().startsWith(tier));
  const named = declared.tier ?? written ?? config.research.default_tier;
  const demanded = tierFor(artifact.text);
  const tier = strictest([named, written, demanded?.tier, history.tier]) ?? named;
  const why = demanded?.tier === tier ? `it speaks of "${demanded.word}"` : "it was given that tier before";
  const listed =
    field("Tools(?: used)?(?: \\(Generator\\))?")
      ?.split(/[,;]/)
      .map((tool) => tool.trim()) ?? [];
  return {
    ...facts,
    author: {
      name: declared.author ?? field("Generator(?: agent)?") ?? "the author",
      tools: [...new Set([...(declared.authorTools ?? []), ...listed, ...history.generatorTools])],
    },
    tier,
    raised: domain === "research" && tier !== named ? `The tier is ${tier} and not ${named}, since ${why}.` : undefined,
    round: history.rounds + 1,
    cap: roundCap(config, domain, tier),
  };
}
