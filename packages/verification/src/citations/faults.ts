import { daysBetween, type FindingKind, type Severity, shorten } from "@proofmark/core";
import { CONFIG_FILE } from "../config";
import { type Address, parseAddress } from "../sources/address";
import { classifySource, type ExtraSources, type SourceClass } from "../sources/classify";
import { isForge, repositoryLink } from "../sources/forges";
import { regulatorFault } from "../sources/regulator";
import { ISSUERS } from "../sources/tiers";
import type { Citation, CitedDocument } from "./document";

/** What is wrong with one link. */
export interface CitationFault {
  kind: Extract<FindingKind, `citation-${string}`>;
  severity: Severity;
  path: string;
  citation: Citation;
  message: string;
  help: string;
}

export interface CitationContext {
  sources: ExtraSources;
  today: string;
  /** Those of `filesAtBranches` that the project has too. A link to one is probably to the project itself. */
  ownFiles?: ReadonlySet<string>;
}

type Fault = Omit<CitationFault, "path" | "citation">;

const URL_LENGTH = 120;
const CODE =
  /\.([cm]?[jt]sx?|pyi?|go|rs|java|kts?|scala|rb|php|cs|fs|swift|mm?|[ch]|cc|[ch]pp|dart|exs?|erl|hs|lua|zig|proto|graphql)$/i;
const API_PAGE = /(^|\/)(api|api[-_]reference|reference|openapi|swagger)(\/|\.\w+$|$)/i;

export function shown(url: string): string {
  return shorten(url.replace(/(?<=\/\/)[^/?#]*@/, ""), URL_LENGTH);
}

export function citationFaults({ path, prose, citations }: CitedDocument, context: CitationContext): CitationFault[] {
  const tiers = new Map(citations.map(({ url }) => [url, classifySource(url, context.sources)]));
  const cited = [...new Set(citations.flatMap((citation) => citation.items))];
  const partners = new Map(cited.map((item) => [item, item.find((url) => tiers.get(url)?.tier === "primary")]));
  // The topic is the whole document's, so it is read once for each issuer.
  const whenPaired = new Map<string | undefined, string | undefined>();
  const regulatorFaultOf = ({ url, items }: Citation, { issuer }: SourceClass) => {
    const siblings = items.flatMap((item) => partners.get(item) ?? []);
    const surroundings = { siblings, text: prose, extra: context.sources };
    if (siblings.length < items.length) return regulatorFault(url, { ...surroundings, siblings: [] });
    if (!whenPaired.has(issuer)) whenPaired.set(issuer, regulatorFault(url, surroundings));
    return whenPaired.get(issuer);
  };
  return citations.flatMap((citation) => {
    const [source, address] = [tiers.get(citation.url), parseAddress(citation.url)];
    if (!source || !address || source.tier === "local") return [];
    if (source.tier === "secondary") return { ...secondary(citation, source), path, citation };
    // A forge's page with one name is a person's or an organisation's.
    if (isForge(address) && address.names.length === 1 && namesAProject(address)) return [];
    if (source.tier === "unclassified") return { ...unclassified(address, source), path, citation };
    const faults = [
      source.tier === "regulator" && inadmissible(citation, regulatorFaultOf(citation, source)),
      source.unpinned && unpinned(citation, address, context),
      !namesAProject(address) && undated(citation, source, context),
    ];
    return faults.flatMap((fault) => (fault ? { ...fault, path, citation } : []));
  });
}

/** The files that links at a branch point to, where the path is telling enough to be looked for in the project. */
export function filesAtBranches({ citations }: CitedDocument): string[] {
  return citations.flatMap(({ url }) => {
    const address = parseAddress(url);
    const link = address && repositoryLink(address);
    return link && !link.pinned && link.path.includes("/") ? link.path : [];
  });
}

function secondary({ url }: Citation, { why }: SourceClass): Fault {
  return {
    kind: "citation-secondary",
    severity: "blocking",
    message: `${shown(url)} is ${why}, not a primary source`,
    help: "cite the reference, standard or source code that the claim rests on",
  };
}

function unclassified({ host }: Address, { why }: SourceClass): Fault {
  return {
    kind: "citation-unclassified",
    severity: "suggestion",
    message: `${shorten(host, URL_LENGTH)} is unclassified: ${why}`,
    help: `see that it is a primary source; then list it under citation_discipline.sources in ${CONFIG_FILE}`,
  };
}

function inadmissible({ url }: Citation, fault: string | undefined): Fault | undefined {
  if (fault === undefined) return undefined;
  return {
    kind: "citation-regulator",
    severity: "blocking",
    message: `${shown(url)} is Tier 1.5 guidance, but ${fault}`,
    help: "cite it only on its own topic, with the law that it interprets in the same paragraph, list item or table row",
  };
}

/** Only an API that can change under the claim is rated HIGH: its code, its reference, or certain lines. */
function unpinned({ url }: Citation, address: Address, { ownFiles }: CitationContext): Fault {
  const path = repositoryLink(address)?.path ?? "";
  const isOwn = ownFiles?.has(path) ?? false;
  const isApi = CODE.test(path) || API_PAGE.test(path) || /^#(L|lines-)\d/.test(address.url.hash);
  const pin = "put a tag or a commit in place of the branch";
  return {
    kind: "citation-unpinned",
    severity: isApi && !isOwn ? "blocking" : "important",
    message: `${shown(url)} points at a branch, so what it shows can change`,
    help: isOwn ? `${pin}; if it is this project's own file, a relative link will do` : pin,
  };
}

/** A link to a home page or a repository's front page makes no claim that could go out of date. */
function namesAProject(address: Address): boolean {
  return address.url.hash === "" && address.url.search === "" && address.names.length <= (isForge(address) ? 2 : 0);
}

function undated({ url, retrieved }: Citation, { issuer }: SourceClass, { today }: CitationContext): Fault | undefined {
  const fault = (
    what: string,
    help = "write `(retrieved: YYYY-MM-DD)` after the link, with the day it was read",
  ): Fault => ({
    kind: "citation-undated",
    severity: "suggestion",
    message: `${shown(url)} ${what}`,
    help,
  });
  if (!retrieved) return fault("has no retrieval date");
  if (retrieved.status === "invalid") return fault("has a retrieval date that is not in the calendar");
  if (retrieved.status === "ambiguous")
    return fault(`was retrieved on ${retrieved.dates.join(" or ")}: the date is ambiguous`);
  const age = daysBetween(retrieved.date, today);
  // East of Greenwich it may be tomorrow already.
  if (age < -1) return fault(`was retrieved on ${retrieved.date}, which is yet to come`);
  const limit = ISSUERS.find(({ name }) => name === issuer)?.recheckDays ?? Number.POSITIVE_INFINITY;
  if (age <= limit) return undefined;
  return fault(
    `was last read on ${retrieved.date}, over ${limit} days ago`,
    "see that it is still in force, and renew the date",
  );
}
