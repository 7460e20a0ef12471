import { createHash } from "node:crypto";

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
  const { signature, ...rest } = event as Partial<ChainEvent>;
  const blank = { ...rest, event_hash: "", ...(typeof signature === "string" && { signature: "" }) };
  return createHash("sha256").update(canonical(blank)).digest("hex");
}

/** Built as text, because an object would put the key "9" before "10" whatever order it was given. */
function canonical(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  const members = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical((value as Record<string, unknown>)[key])}`);
  return `{${members.join(",")}}`;
}

/** Whether the text of a parsed value names one key twice. Two readers could then see two different events. */
export function repeatsKey(text: string, parsed: unknown): boolean {
  const written = JSON.stringify(parsed);
  return written !== text && colonsIn(text) !== colonsIn(written);
}

function colonsIn(json: string): number {
  let [colons, inString] = [0, false];
  for (let at = 0; at < json.length; at++) {
    const char = json[at];
    if (char === "\\") at++;
    else if (char === '"') inString = !inString;
    else if (char === ":" && !inString) colons++;
  }
  return colons;
}
