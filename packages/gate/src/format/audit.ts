import type { ChainEvent } from "@proofmark/audit-chain";
import { counted, printable, shorten } from "@proofmark/core";
import type { AttestationResult } from "../audit/attestation";
import type { AuditLog } from "../audit/log";
import type { AuditResult } from "../audit/verify";
import { colorsFor, type TextOptions } from "./findings";
import { formatNotMeasured, page, someOf } from "./not-measured";

const SUMMARY_LENGTH = 200;
const OBJECT_ID = /^[0-9a-f]{40,64}$/;
const UNSHOWN = /^(emitted_by|previous_head|base|duration_ms|not_measured)$/;

export function formatAuditLog({ events, omitted }: AuditLog, options: TextOptions = {}): string {
  const { dim } = colorsFor(options);
  if (events.length === 0) return "No event is recorded that matches.\n";
  const width = events.reduce((widest, { event_kind }) => Math.max(widest, String(event_kind).length), 0);
  const lines = events.map((event) => {
    const [time, kind] = [
      String(event.ts).slice(0, 19).replace("T", " "),
      String(event.event_kind).padEnd(Math.min(width, 30)),
    ];
    return `${dim(printable(time))}  ${printable(`${kind}  ${summaryOf(event)}`)}`;
  });
  return page([
    [...(omitted > 0 ? [`… ${omitted} earlier; --last N shows more.`] : []), ...lines].join("\n"),
    "Times are in UTC. `proofmark audit verify` checks the record.",
  ]);
}

export function formatAuditResult(result: AuditResult, options: TextOptions = {}): string {
  const { bold, green, red } = colorsFor(options);
  if (!result.ok) return `${bold(red("Not verified:"))} ${printable(result.reason)}\n`;
  const { eventCount, chainHead, seal, unproved } = result;
  const chain = `${counted(eventCount, "event")}, ending in ${chainHead.slice(0, 12)}`;
  const sealed = seal?.sealedAt
    ? `${chain}, exactly as a trusted key sealed them at ${seal.sealedAt}.`
    : `${chain}. The seal is in ${seal?.path}.`;
  const verdict = `${bold(green(seal && !seal.sealedAt ? "Sealed:" : "Verified:"))} ${printable(seal ? sealed : `${chain}. Every link and signature holds.`)}`;
  return page([
    [
      verdict,
      seal ? "This does not prove:" : "Without a seal, this does not prove:",
      ...unproved.map((what) => `  - ${what}`),
    ].join("\n"),
  ]);
}

export function formatAttestation(result: AttestationResult, options: TextOptions = {}): string {
  const { bold, green, red } = colorsFor(options);
  if (!result.ok) return `${bold(red("Not verified:"))} ${printable(result.reason)}\n`;
  const { attestedAt, base, checks, findings, filesChanged, notMeasured } = result.attested;
  const passed = checks.filter(({ status }) => status === "passed").map(({ id }) => id);
  const from = (base.commit ?? base.tree ?? "").slice(0, 8);
  const excused = findings.filter((finding) => finding.excused).length;
  const lines = [
    `${bold(green("Verified:"))} a trusted key attested a pass on the files of ${result.commit.slice(0, 8)}, at ${printable(attestedAt)}.`,
    `Judged: ${counted(filesChanged, "file")} changed since ${printable(from)}, with ${counted(excused, "excused finding")}. Checks that passed: ${someOf(passed) || "none"}.`,
    ...formatNotMeasured(notMeasured),
  ];
  return page([lines.join("\n")]);
}

function summaryOf({ payload, event_kind, intent_thread_uuid: session, okr_id }: ChainEvent): string {
  const isOwn = okr_id === "proofmark";
  const facts = isOwn && event_kind === "veto" ? vetoFacts(payload) : plainFacts(payload);
  return shorten(facts.join("; "), SUMMARY_LENGTH) + (isOwn && session ? ` (${session})` : "");
}

function vetoFacts({ rules, judges, enforced, ...rest }: ChainEvent["payload"]): string[] {
  const broken = (Array.isArray(rules) ? rules : []).map(
    (rule) => `"${spelled(rule?.act)}" breaks the rule at ${spelled(rule?.file)}:${spelled(rule?.line)}`,
  );
  return [
    ...(enforced === false ? ["let through in `mode: report`"] : []),
    ...new Set(broken),
    ...(judges ? [`vetoed by ${spelled(judges)}`] : []),
    ...plainFacts(rest),
  ];
}

function plainFacts(payload: ChainEvent["payload"]): string[] {
  return Object.entries(payload).flatMap(([key, value]) => {
    const text = UNSHOWN.test(key) ? "" : spelled(value);
    // The action "round" is said by the round's own number.
    if (text === "" || (key === "action" && text in payload)) return [];
    return /^(verdict|action|skill|outcome)$/.test(key) ? text : `${key} ${text}`;
  });
}

function spelled(value: unknown): string {
  if (Array.isArray(value)) return value.map(spelled).join(", ");
  if (typeof value !== "object" || value === null)
    return OBJECT_ID.test(String(value)) ? String(value).slice(0, 8) : String(value ?? "");
  return Object.entries(value)
    .flatMap(([key, inner]) => (key === "severity" || (key === "id" && "kind" in value) ? [] : spelled(inner)))
    .join(" ");
}
