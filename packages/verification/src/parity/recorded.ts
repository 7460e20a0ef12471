import type { ChainEvent } from "@proofmark/audit-chain";
import { type Review, readReview } from "./values";

/** `position` counts the chain's events from 1. */
export interface ReviewEvent extends Review {
  position: number;
}

export interface SkillCall {
  persona: string | null;
  round: number | null;
  position: number;
  shouldProceed: boolean;
  budget: number | undefined;
}

export interface Recorded {
  /** Those that succeeded. A failed call owes nothing and allows nothing. */
  calls: SkillCall[];
  reviews: ReviewEvent[];
}

const SKILL_PREFIX = "self-review-";

export async function readRecorded(events: AsyncIterable<ChainEvent> | Iterable<ChainEvent>): Promise<Recorded> {
  const recorded: Recorded = { calls: [], reviews: [] };
  let position = 0;
  for await (const { event_kind: kind, payload } of events) {
    position++;
    if (kind === "self_review") recorded.reviews.push({ ...readReview(payload), position });
    if (kind !== "skill_call" || payload.ok !== true) continue;
    const { skill, max_auto_rounds: budget } = payload;
    if (typeof skill !== "string" || !skill.startsWith(SKILL_PREFIX)) continue;
    const { persona, round } = readReview({ persona: skill.slice(SKILL_PREFIX.length), round: payload.round });
    recorded.calls.push({
      persona,
      round,
      position,
      shouldProceed: payload.should_proceed !== false,
      budget: typeof budget === "number" ? budget : undefined,
    });
  }
  return recorded;
}
