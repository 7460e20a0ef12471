import { groupBy, type NotMeasured } from "@proofmark/core";
import { isInternalHost, parseAddress } from "../sources/address";
import type { CitedDocument } from "./document";
import { type CitationFault, shown } from "./faults";
import { type Probed, type ProbeOptions, probe } from "./probe";

export interface Liveness {
  faults: CitationFault[];
  /** How many different addresses answered. */
  alive: number;
  notMeasured: NotMeasured[];
}

const HOSTS_AT_ONCE = 8;
const MAX_ADDRESSES = 2000;

/** Asks each address once, and each host for one page at a time. Only a plain "no such page" makes a link dead. */
export async function checkLiveness(
  documents: readonly CitedDocument[],
  options: ProbeOptions & { progress?: ((status: string) => void) | undefined } = {},
): Promise<Liveness> {
  const cited = documents.flatMap(({ path, citations }) =>
    citations.flatMap((citation) => {
      const url = parseAddress(citation.url)?.url;
      return url ? { path, citation, page: url.origin + url.pathname + url.search } : [];
    }),
  );
  const pages = [...new Set(cited.map(({ page }) => page))].slice(0, MAX_ADDRESSES);
  const hosts = groupBy(pages, (page) => new URL(page).hostname).values();
  const answers = new Map<string, Probed>();
  const work = async () => {
    for (const ofHost of hosts) {
      for (const page of ofHost) {
        answers.set(page, await probe(new URL(page), options));
        options.progress?.(`Asked ${answers.size} of ${pages.length} addresses`);
      }
    }
  };
  await Promise.all(Array.from({ length: HOSTS_AT_ONCE }, work));

  const count = (...statuses: string[]) =>
    [...answers.values()].filter(({ status }) => statuses.includes(status)).length;
  // Without a network, no host exists.
  const isOnline = count("alive", "dead") > 0;
  const result: Liveness = { faults: [], alive: count("alive"), notMeasured: [] };
  for (const { path, citation, page } of cited) {
    const answer = answers.get(page) ?? { status: "unknown", reason: `past the first ${MAX_ADDRESSES} addresses` };
    if (answer.status === "alive") continue;
    if (answer.status === "dead" || (answer.status === "no-host" && isOnline && !isInternal(page))) {
      const message = `${shown(citation.url)} is dead: ${answer.reason}`;
      const help = "find where the source is now, and see that it still supports the claim";
      result.faults.push({ kind: "citation-dead", severity: "blocking", path, citation, message, help });
    } else {
      const reason = answer.status === "no-host" ? "its host was not found from here" : answer.reason;
      result.notMeasured.push({ what: `${path}:${citation.line} ${shown(citation.url)}`, reason });
    }
  }
  return result;
}

function isInternal(page: string): boolean {
  return isInternalHost(new URL(page).hostname);
}
