import { counted, createFinding, type Finding, groupBy, shorten } from "@proofmark/core";
import { sourceKey } from "../sources/address";
import type { CitationFault } from "./faults";

const REASON_LENGTH = 300;

/** One finding for each fault, except that a document's links to one unclassified host share theirs. */
export function citationFindings(faults: readonly CitationFault[], escapePattern: string): Finding[] {
  const groups = groupBy(faults, (fault) =>
    fault.kind === "citation-unclassified" ? JSON.stringify([fault.path, fault.message, isExcused(fault)]) : fault,
  );
  return [...groups.values()].flatMap(([fault, ...more]) =>
    fault ? findingOf(fault, more.length, escapePattern) : [],
  );
}

function findingOf({ citation, message, help, ...fault }: CitationFault, more: number, escapePattern: string): Finding {
  const { url, line, excerpt, allowedBy } = citation;
  const reason = allowedBy?.reason;
  const wayOut = `; if it must stay, write \`${escapePattern}\` on its line or the one above`;
  return createFinding({
    ...fault,
    line,
    excerpt: excerpt.replace(/(?<=:\/\/)[^\s/?#@]{1,300}@/g, ""),
    subject: sourceKey(url),
    message: [
      message,
      more > 0 ? ` (${counted(more + 1, "link")})` : "",
      allowedBy && !reason ? `; the escape on line ${allowedBy.line} gives no reason` : "",
    ].join(""),
    help: fault.severity === "blocking" ? help + wayOut : help,
    ...(reason && { excusedBy: { by: "cite-allow", reason: shorten(reason, REASON_LENGTH) } }),
  });
}

/** The faults of one changed document, before and after. */
interface FaultSides {
  base: readonly CitationFault[];
  head: readonly CitationFault[];
}

/**
 * What a change brings in. A fault is old when its document had it, or when it left another in the same change.
 * One that has lost its escape is new again.
 */
export function newFaults(documents: readonly FaultSides[]): CitationFault[] {
  const moved = new Set(
    documents.flatMap(({ base, head }) => {
      const kept = new Set(head.map(keyOf));
      return base.filter((fault) => !kept.has(keyOf(fault))).flatMap(coveredBy);
    }),
  );
  return documents.flatMap(({ base, head }) => {
    const had = new Set(base.flatMap(coveredBy));
    return head.filter((fault) => !had.has(stateOf(fault)) && !moved.has(stateOf(fault)));
  });
}

const isExcused = ({ citation }: CitationFault): boolean => citation.allowedBy?.reason !== undefined;
const keyOf = ({ kind, citation }: CitationFault): string => `${kind} ${sourceKey(citation.url)}`;
const stateOf = (fault: CitationFault): string => `${isExcused(fault)} ${keyOf(fault)}`;
const coveredBy = (fault: CitationFault): string[] => [stateOf(fault), `true ${keyOf(fault)}`];
