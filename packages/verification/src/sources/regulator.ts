import { classifySource, type ExtraSources } from "./classify";
import { ISSUERS } from "./tiers";

interface Surroundings {
  /** The other links on the same item. */
  siblings: readonly string[];
  /** What is under review. Its addresses are not read as words. */
  text: string;
  extra?: ExtraSources | undefined;
}

/** Why a Tier 1.5 source is not admissible here. Undefined when it is, and for any other source. */
export function regulatorFault(url: string, { siblings, text, extra }: Surroundings): string | undefined {
  const source = classifySource(url, extra);
  const issuer = ISSUERS.find(({ name }) => name === source.issuer);
  if (!issuer) return undefined;
  if (source.tier === "secondary") return `it is ${source.why}, and only ${issuer.documents} count`;
  if (!siblings.some((sibling) => classifySource(sibling, extra).tier === "primary")) {
    return "no Tier 1 source is cited on the same item";
  }
  if (issuer.topic.test(text.replace(/https?:\/\/\S+/gi, " ").replace(/\s+/g, " "))) return undefined;
  return `${issuer.name} speaks only for ${issuer.authority}, which is not the topic`;
}
