import { daysBetween, SIGNAL_KINDS } from "@proofmark/core";
import type { AuditContext, Marker } from "./marker";

/** Blocking faults come first. */
export const MARKER_FAULTS = [
  "expired",
  "missing-rule",
  "unknown-rule",
  "missing-expiry",
  "too-distant",
  "missing-reason",
] as const;

export type MarkerFault = (typeof MARKER_FAULTS)[number];

export interface MarkerStatus {
  /** The first of its faults. */
  status: "valid" | MarkerFault;
  faults: MarkerFault[];
  unknownIds: string[];
  /** YYYY-MM-DD; absent when the marker has no readable date. */
  expiry?: string;
  /** 0 on its last valid day, and negative once it has expired. */
  daysLeft?: number;
}

export function markerStatus(marker: Marker, { knownIds, today, maxDays }: AuditContext): MarkerStatus {
  const known = [...SIGNAL_KINDS, ...knownIds];
  const unknownIds = marker.ruleIds.filter((id) => !includesId(known, id));
  const expiry = marker.expiry?.status === "date" ? marker.expiry.date : undefined;
  const daysLeft = expiry === undefined ? undefined : daysBetween(today, expiry);
  const has: Record<MarkerFault, boolean> = {
    expired: daysLeft !== undefined && daysLeft < 0,
    "missing-rule": marker.ruleIds.length === 0,
    "unknown-rule": unknownIds.length > 0,
    "missing-expiry": daysLeft === undefined,
    "too-distant": daysLeft !== undefined && daysLeft > maxDays,
    "missing-reason": marker.reason === undefined,
  };
  const faults = MARKER_FAULTS.filter((fault) => has[fault]);
  return { status: faults[0] ?? "valid", faults, unknownIds, ...(expiry ? { expiry, daysLeft } : {}) };
}

export function includesId(ids: readonly string[], id: string): boolean {
  const wanted = id.toLowerCase();
  return ids.some((other) => other.toLowerCase() === wanted);
}
