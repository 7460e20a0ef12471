import type { DateReading, LineRange } from "@proofmark/core";

/** An exception as it was written, with whatever parts it has. */
export interface Marker {
  path: string;
  line: number;
  /** The comment's line that holds it. */
  text: string;
  /** Rule IDs and signals; empty when it names none. */
  ruleIds: string[];
  expiry?: DateReading & { written: string };
  reason?: string;
  covers: LineRange;
  /** The template that it follows, for advice. */
  template: string;
}

export interface AuditContext {
  /** The rule IDs of the registries. Signals are always known, and letter case does not matter. */
  knownIds: Iterable<string>;
  /** YYYY-MM-DD, in UTC. */
  today: string;
  /** How far ahead an expiry may be. */
  maxDays: number;
}
