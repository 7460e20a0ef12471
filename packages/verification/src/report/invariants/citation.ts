import { sourceKey } from "../../sources/address";
import { classifySource, type ExtraSources } from "../../sources/classify";
import { regulatorFault } from "../../sources/regulator";
import { problem, quoted, type ReportProblem } from "../problem";

export const PRIMARY_HELP = "Cite the vendor's reference, its repository at a tag or commit, or the standard itself.";
export const UNCLASSIFIED_HELP =
  "See whether it is the vendor's own reference. If so, add its host to `citation_discipline.sources.primary`.";
export const PIN_HELP = "Link to a tag or a commit.";

/** What is wrong with one link that the Critic cites, if anything. */
export function judgeCitation(
  url: string,
  surroundings: Parameters<typeof regulatorFault>[1],
): ReportProblem | undefined {
  const { tier, why, unpinned } = classifySource(url, surroundings.extra);
  const cites = `The Critic cites ${quoted(url)}`;
  if (tier === "secondary")
    return problem("critic-source-secondary", "HIGH", `${cites}, which is ${why}.`, PRIMARY_HELP);
  if (tier === "unclassified") {
    return problem(
      "critic-source-unclassified",
      "MEDIUM",
      `${cites}, which is ${why}, so it is not known to be primary.`,
      UNCLASSIFIED_HELP,
    );
  }
  const fault = tier === "regulator" ? regulatorFault(url, surroundings) : undefined;
  if (fault) {
    const help =
      "Cite a regulator's guidance only on its own topic, and beside the statute or specification that it explains.";
    return problem("critic-source-unpaired", "HIGH", `${cites}, a Tier 1.5 source, but ${fault}.`, help);
  }
  return unpinned ? problem("critic-source-unpinned", "MEDIUM", `${cites}, which is ${why}.`, PIN_HELP) : undefined;
}

/** A secondary source counts here, since it has a problem of its own. */
export function hasNewSource(links: readonly string[], used: readonly string[], extra: ExtraSources): boolean {
  const known = new Set(used.map(sourceKey));
  return links.some((url) => !known.has(sourceKey(url)) && classifySource(url, extra).tier !== "local");
}

/** A Tier 1.5 source needs one partner, and finding it once keeps a long list from being searched for each. */
export function partnerAmong(links: readonly string[], extra: ExtraSources): string[] {
  const partner = links.find((url) => classifySource(url, extra).tier === "primary");
  return partner === undefined ? [] : [partner];
}
