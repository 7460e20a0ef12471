import type { Finding } from "@proofmark/core";
import type { ChangedLine } from "@proofmark/diff-census";
import type { Marker } from "@proofmark/exception-scanner";
import type { QualityDelta } from "@proofmark/quality-delta";

/** Each side's markers, by the file's path on that side. */
export type MarkersByPath = Record<"base" | "head", ReadonlyMap<string, readonly Marker[]>>;

interface Place {
  path: string;
  line: number;
}

interface LineChanges {
  added: readonly ChangedLine[];
  deleted: readonly ChangedLine[];
}

/**
 * Whether a marker for `id` covered the place before, and that same marker no longer does. An edited marker is a new
 * claim: what it covers is raised again, and then excused if the marker is valid.
 */
export function lostCover(id: string, before: Place, after: Place, markers: MarkersByPath): boolean {
  const old = claimsAt(before, id, markers.base);
  return old.length > 0 && !claimsAt(after, id, markers.head).some((claim) => old.includes(claim));
}

export function uncoveredDebt(standing: QualityDelta["standing"], markers: MarkersByPath): Finding[] {
  return standing
    .filter(({ finding, base }) => lostCover(finding.kind, base, finding, markers))
    .map(({ finding }) => finding);
}

function claimsAt({ path, line }: Place, id: string, markers: MarkersByPath["base"]): string[] {
  return (markers.get(path) ?? [])
    .filter(({ covers }) => covers.line <= line && line <= covers.endLine)
    .filter(({ ruleIds }) => ruleIds.some((named) => named.toLowerCase() === id.toLowerCase()))
    .map(({ expiry, reason }) => JSON.stringify([expiry?.written, reason]));
}

/** For each line of the head that the change left alone, its number in the base. */
export function baseLines(headLineCount: number, { added, deleted }: LineChanges): Map<number, number> {
  const isAdded = new Set(added.map(({ line }) => line));
  const isDeleted = new Set(deleted.map(({ line }) => line));
  const lines = new Map<number, number>();
  for (let head = 1, base = 1; head <= headLineCount; head++) {
    if (isAdded.has(head)) continue;
    while (isDeleted.has(base)) base++;
    lines.set(head, base++);
  }
  return lines;
}
