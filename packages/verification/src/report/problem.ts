import { printable, shorten } from "@proofmark/core";
import type { CriticSeverity } from "./schema";

export type Invariant =
  | "critic-missing"
  | "generator-unnamed"
  | "same-agent"
  | "tools-unknown"
  | "tool-family-shared"
  | "web-search-only"
  | "critic-source-missing"
  | "critic-source-not-new"
  | "critic-source-secondary"
  | "critic-source-unpaired"
  | "critic-source-unclassified"
  | "critic-source-unpinned"
  | "critic-source-undated"
  | "critic-source-outdated"
  | "tier-lowered"
  | "claims-missing"
  | "claim-source-missing"
  | "claim-source-secondary"
  | "claim-source-unclassified"
  | "claim-source-unpinned"
  | "claim-source-undated"
  | "verdict-mismatch"
  | "verdict-unrecorded"
  | "rounds-exceeded"
  | "round-cap-raised"
  | "escalation-required"
  | "escalation-incomplete"
  | "level-unexplained"
  | "library-pin-ignored"
  | "blocked-note-missing"
  | "agreement-unstated"
  | "counter-proposal-unchecked"
  | "counter-proposal-missing"
  | "counter-proposal-context"
  | "counter-proposal-decision"
  | "counter-proposal-consequences"
  | "counter-proposal-evidence"
  | "counter-proposal-sources"
  | "counter-proposal-restates"
  | "artifact-unbound"
  | "artifact-unchecked"
  | "artifact-stale";

/** A report is valid when none of its problems is CRITICAL or HIGH. */
export interface ReportProblem {
  invariant: Invariant;
  severity: CriticSeverity;
  message: string;
  help: string;
}

export function problem(invariant: Invariant, severity: CriticSeverity, message: string, help: string): ReportProblem {
  return { invariant, severity, message, help };
}

/** A report's own words, fit for a message. */
export function quoted(text: string): string {
  return `"${printable(shorten(text.replace(/\s+/g, " ").trim(), 120))}"`;
}

export function listed(items: readonly string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}
