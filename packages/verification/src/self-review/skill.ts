import type { Chain } from "@proofmark/audit-chain";
import { messageOf, ProofmarkError } from "@proofmark/core";

/** What a skill prints. The text before a reason's colon is stable. */
export type SkillResult = ({ ok: true } | { ok: false; reason: string }) & Record<string, unknown>;

export interface SkillOutcome {
  result: SkillResult;
  /** What the call's `skill_call` event says of it. A `reason` here takes the place of the result's. */
  recorded?: Record<string, unknown>;
}

export interface SkillContext {
  /** The governance repository and the code's. */
  roots: { mesh: string; repo: string };
  warn(message: string): void;
}

/** The run whose chain records every call. */
export interface RunSession {
  chain: Chain;
  phase: string;
  intentThreadUuid: string;
}

/** The error's code becomes the reason's prefix. */
export function refusalOf(error: unknown): { ok: false; reason: string } {
  if (!(error instanceof ProofmarkError)) return { ok: false, reason: `internal-error: ${messageOf(error)}` };
  const isBadInput = error.code === "ID_INVALID" || error.code === "EVENT_INVALID";
  const prefix = isBadInput ? "bad-input" : error.code.toLowerCase().replaceAll("_", "-");
  return { ok: false, reason: `${prefix}: ${error.message} ${error.help}` };
}
