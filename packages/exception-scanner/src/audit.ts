import { createFinding, didYouMean, type Finding, type FindingInput, SIGNAL_KINDS, shorten } from "@proofmark/core";
import type { AuditContext, Marker } from "./marker";
import { type MarkerFault, type MarkerStatus, markerStatus } from "./status";

type Wording = Pick<FindingInput, "kind" | "severity" | "message" | "help" | "value" | "ruleId">;

interface Case {
  marker: Marker;
  status: MarkerStatus;
  /** "the exception to TS-01". */
  name: string;
  knownIds: readonly string[];
  maxDays: number;
}

/** One finding for each fault of each marker. No wording mentions today, so a report changes only when a status does. */
export function auditMarkers(markers: readonly Marker[], context: AuditContext): Finding[] {
  const knownIds = [...context.knownIds];
  return markers.flatMap((marker) => {
    const status = markerStatus(marker, { ...context, knownIds });
    const { path, line, text, ruleIds, reason = "" } = marker;
    const name = ruleIds.length > 0 ? `the exception to ${shorten(ruleIds.join(", "), 100)}` : "the exception";
    const place = { path, line, excerpt: text, subject: `${ruleIds.join()} ${reason}` };
    return status.faults
      .flatMap((fault) => WORDINGS[fault]({ marker, status, name, knownIds, maxDays: context.maxDays }))
      .map((wording) => createFinding({ ...place, ...(ruleIds[0] ? { ruleId: ruleIds[0] } : {}), ...wording }));
  });
}

const WORDINGS: Record<MarkerFault, (of: Case) => Wording | Wording[]> = {
  expired: ({ name, status }) => ({
    kind: "exception-expired",
    severity: "blocking",
    message: `${name} expired on ${status.expiry}`,
    help: "fix what it covers and remove the marker; if the reason still holds, give it a new date",
    value: status.expiry,
  }),
  "missing-rule": ({ marker }) => ({
    kind: "exception-missing-rule",
    severity: "blocking",
    message: "the exception names no rule",
    help: `name a rule ID or a signal, or remove the marker. The form is \`${marker.template}\``,
  }),
  "unknown-rule": ({ status, knownIds }) =>
    status.unknownIds.map((id) => ({
      kind: "exception-unknown-rule",
      severity: "blocking",
      message: `the exception names ${shorten(id, 100)}, which is neither a signal nor a rule in scope`,
      help: `${didYouMean(id, [...knownIds, ...SIGNAL_KINDS])}\`proofmark rules list\` shows the rule IDs; name one, or remove the marker`,
      ruleId: shorten(id, 100),
      value: id,
    })),
  "missing-expiry": ({ name, marker }) => ({
    kind: "exception-missing-expiry",
    severity: "important",
    message: `${name} excuses nothing: ${dateFault(marker.expiry)}`,
    help: `give its last day as YYYY-MM-DD. The form is \`${marker.template}\``,
    value: marker.expiry?.written,
  }),
  "too-distant": ({ name, status, maxDays }) => ({
    kind: "exception-missing-expiry",
    severity: "important",
    message: `${name} excuses nothing: ${status.expiry} is more than ${maxDays} days away`,
    help: "choose a nearer date; `maxExceptionDays` in proofmark.yml sets the limit",
    value: status.expiry,
  }),
  "missing-reason": ({ name, marker }) => ({
    kind: "exception-missing-reason",
    severity: "important",
    message: `${name} excuses nothing: it gives no reason`,
    help: `say why the rule does not apply here. The form is \`${marker.template}\``,
  }),
};

function dateFault(expiry: Marker["expiry"]): string {
  if (expiry === undefined) return "it has no expiry date";
  const fault = expiry.status === "ambiguous" ? `could mean ${expiry.dates.join(" or ")}` : "is not a date";
  return `"${expiry.written}" ${fault}`;
}
