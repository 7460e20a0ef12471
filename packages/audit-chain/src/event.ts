import { hash } from "node:crypto";

export type Origin = "runtime" | "agent" | "workflow";

/** One line of a chain, with its keys in the order in which they are written. */
export interface ChainEvent {
  event_id: number;
  ts: string;
  okr_id: string;
  run_id: string;
  intent_thread_uuid: string;
  phase: string;
  event_kind: string;
  payload: Record<string, unknown>;
  prev_event_hash: string | null;
  /** On an epoch's first event. */
  public_key: string | null;
  event_hash: string;
  /** Empty on a workflow's event, which also has no `signer_epoch`. */
  signature: string;
  signer_epoch?: number;
}

/** research-runner's list. Its verifier rejects any other kind. */
export const RUN_KINDS: Readonly<Record<string, Origin>> = {
  skill_call: "runtime",
  llm_call: "runtime",
  self_review: "agent",
  self_review_exhausted: "agent",
  gap_loop: "agent",
  review_received: "agent",
  review_emitted: "agent",
  redqueen_decisions: "agent",
  artifact_written: "workflow",
  state_transition: "workflow",
  human_gate: "workflow",
  rail_decision: "workflow",
};

/** Of the event with its hash and its signature emptied. */
export function hashOf(event: object): string {
  const blank: Partial<ChainEvent> = { ...event, event_hash: "" };
  if (typeof blank.signature === "string") blank.signature = "";
  else delete blank.signature;
  return hash("sha256", canonical(blank));
}

/** Text that JSON writes as it is. Testing for it costs a third of a call to `JSON.stringify`. */
const PLAIN = /^[ !#-[\]-~]*$/;

/** Built as text, because an object would put the key "9" before "10" whatever order it was given. */
function canonical(value: unknown): string {
  if (typeof value === "string" && PLAIN.test(value)) return `"${value}"`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  let members = "";
  for (const key of Object.keys(value).sort()) {
    members += `${members && ","}${canonical(key)}:${canonical((value as Record<string, unknown>)[key])}`;
  }
  return `{${members}}`;
}
