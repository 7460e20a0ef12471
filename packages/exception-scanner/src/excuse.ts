import { type Finding, groupBy, SIGNAL_KINDS, shorten } from "@proofmark/core";
import type { AuditContext, Marker } from "./marker";
import { includesId, markerStatus } from "./status";

type Calendar = Pick<AuditContext, "today" | "maxDays">;

const MAX_REASON_LENGTH = 300;

/**
 * The marker that excuses a finding: it covers the finding's line, names its signal or its rule, has a reason, and is
 * in date. Nothing excuses a finding about a marker, the policy, coverage or deleted code.
 */
export function excusingMarker(finding: Finding, markers: readonly Marker[], calendar: Calendar): Marker | undefined {
  const id = excusableId(finding);
  if (id === undefined) return undefined;
  return markers.find(
    (marker) =>
      marker.path === finding.path &&
      marker.covers.line <= finding.line &&
      finding.line <= marker.covers.endLine &&
      includesId(marker.ruleIds, id) &&
      markerStatus(marker, { ...calendar, knownIds: marker.ruleIds }).status === "valid",
  );
}

/** The same findings, with `excusedBy` on those that a marker excuses. */
export function applyExceptions(
  findings: readonly Finding[],
  markers: readonly Marker[],
  calendar: Calendar,
): Finding[] {
  const byPath = groupBy(markers, ({ path }) => path);
  return findings.map((finding) => {
    const marker = excusingMarker(finding, byPath.get(finding.path) ?? [], calendar);
    if (finding.excusedBy || marker?.expiry?.status !== "date") return finding;
    const reason = shorten(marker.reason ?? "", MAX_REASON_LENGTH);
    return { ...finding, excusedBy: { by: "exception", reason, expiry: marker.expiry.date } };
  });
}

function excusableId({ kind, ruleId, side }: Finding): string | undefined {
  // A line of the base says nothing about which of the head's markers is near it.
  if (side === "base") return undefined;
  return kind === "rule-violated" ? ruleId : SIGNAL_KINDS.find((signal) => signal === kind);
}
