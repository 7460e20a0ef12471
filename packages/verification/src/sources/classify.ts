import { type Address, isInternalHost, parseAddress, wrapped } from "./address";
import { classifyOnForge, isForge, repositoryLink } from "./forges";
import { bestMatch, byPrecision, type Match } from "./match";
import { isTranslation, secondaryHost, secondaryPath, secondaryShape } from "./pages";
import { INFORMAL, ISSUERS, type Issuer, ORIGINS, PRIMARY, PRODUCT_SUBDOMAINS, SECONDARY, WORKSPACES } from "./tiers";

export interface SourceClass {
  /** `primary` is Tier 1 and `regulator` Tier 1.5. `local` is no outside source: a relative link, or a team's own page. */
  tier: "primary" | "regulator" | "secondary" | "unclassified" | "local";
  /** Completes "This is …". */
  why: string;
  /** A repository's content at a branch. */
  unpinned?: boolean;
  /** Also set on a regulator's informal output, which is secondary. */
  issuer?: string;
}

/** A project's own entries, which come before the built-in ones. */
export interface ExtraSources {
  primary: readonly string[];
  secondary: readonly string[];
}

const MAX_WRAPPERS = 5;
const secondary = (why: string): SourceClass => ({ tier: "secondary", why });

/** The tier of a link, from its address alone. */
export function classifySource(url: string, extra?: ExtraSources): SourceClass {
  let [address, archived] = [parseAddress(url), false];
  if (!address && /^\s*https?:/i.test(url)) return { tier: "unclassified", why: "not a valid address" };
  for (let depth = 0; address && depth < MAX_WRAPPERS; depth++) {
    const wrapper = wrapped(address);
    const inner = wrapper && parseAddress(wrapper.inner);
    if (!inner) break;
    [address, archived] = [inner, archived || wrapper.archived];
  }
  if (!address) return { tier: "local", why: "not a web address" };
  if (wrapped(address)) return secondary("a redirect, which hides its source");
  const found = (extra && listedByProject(address, extra)) ?? builtIn(address);
  if (!archived) return found;
  if (found.tier === "secondary") return secondary(`an archived copy of ${found.why}`);
  return { tier: "unclassified", why: "an archived copy, which may be out of date" };
}

function listedByProject(address: Address, extra: ExtraSources): SourceClass | undefined {
  const [allowed, refused] = [bestMatch(address, extra.primary), bestMatch(address, extra.secondary)];
  if (refused && refused.precision >= (allowed?.precision ?? 0)) {
    return secondary("a source that this project lists as secondary");
  }
  if (!allowed) return undefined;
  // Listing a vendor does not vouch for its blog, nor pin its branches.
  const informal = isForge(address) ? undefined : (secondaryHost(allowed.labels) ?? secondaryPath(allowed.names));
  if (informal) return secondary(informal);
  const unpinned = repositoryLink(address)?.pinned === false;
  return { tier: "primary", why: "a source that this project lists as primary", ...(unpinned && { unpinned }) };
}

function builtIn(address: Address): SourceClass {
  if (isInternalHost(address.host)) return { tier: "local", why: "an address inside a machine or a network" };
  if (bestMatch(address, WORKSPACES)) return { tier: "local", why: "a page in a team's own workspace" };
  if (bestMatch(address, ORIGINS)) return { tier: "primary", why: "the essay that defined ADRs" };
  if (isForge(address)) return classifyOnForge(address);
  const candidates = <T extends { entries: readonly string[] }>(
    groups: readonly T[],
    classify: (group: T, match: Match) => SourceClass,
  ) =>
    groups.flatMap((group) => {
      const match = bestMatch(address, group.entries);
      return match ? [{ ...match, found: classify(group, match) }] : [];
    });
  const unknown: SourceClass = { tier: "unclassified", why: "on no list of sources" };
  const [best] = [
    ...candidates(ISSUERS, (issuer, match) => ofIssuer(address, issuer, match)),
    ...candidates(SECONDARY, ({ is }, { labels }) =>
      is !== "a blog" && PRODUCT_SUBDOMAINS.includes(labels.join(".")) ? unknown : secondary(is),
    ),
    ...candidates(PRIMARY, ({ is, named }, match): SourceClass => {
      const byPath = secondaryPath(address.names) ?? (isTranslation(match) ? "a translation" : undefined);
      const informal = secondaryHost(match.labels) ?? (named ? undefined : byPath);
      return informal ? secondary(informal) : { tier: "primary", why: is };
    }),
  ].sort(byPrecision);
  if (best) return best.found;
  const shape = secondaryShape(address);
  return shape ? secondary(shape) : unknown;
}

function ofIssuer(address: Address, { name, alsoFormal = [] }: Issuer, { labels, names }: Match): SourceClass {
  if (address.names.join("/").replace(/^(edpb_)?[a-z]{2}$/, "") === "") {
    return { tier: "unclassified", why: `the home page of ${name}` };
  }
  // A document's own title may hold any word, so only its folders and its extension are read.
  const last = names.at(-1) ?? "";
  const folders = names.slice(0, -1).flatMap((folder) => folder.split(/[-_]/));
  const words = [...labels, ...folders, ...last.split("."), ...(names.length === 1 ? last.split(/[-_]/) : [])];
  const isInformal = words.some((word) => INFORMAL.includes(word)) && !bestMatch(address, alsoFormal);
  if (isInformal) return { tier: "secondary", why: `informal output of ${name}`, issuer: name };
  return { tier: "regulator", why: `guidance from ${name}`, issuer: name };
}
