import { compareText } from "@proofmark/core";
import type { ReviewBlock } from "./blocks";
import type { Recorded, ReviewEvent, SkillCall } from "./recorded";

/** All that the three sides say of one persona's round. */
export interface Round {
  persona: string;
  round: number;
  calls: SkillCall[];
  reviews: ReviewEvent[];
  blocks: ReviewBlock[];
}

type Entry = Pick<SkillCall, "persona" | "round">;

export function gatherRounds({ calls, reviews }: Recorded, blocks: readonly ReviewBlock[]): Round[] {
  const named = new Set((calls.length > 0 ? calls : blocks).map(({ persona }) => persona));
  const rounds = new Map<string, Round>();
  function roundOf({ persona: written, round }: Entry): Round | undefined {
    if (written === null || round === null) return undefined;
    const persona = fullName(written, named);
    const key = `${round} ${persona}`;
    if (!rounds.has(key)) rounds.set(key, { persona, round, calls: [], reviews: [], blocks: [] });
    return rounds.get(key);
  }
  for (const call of calls) roundOf(call)?.calls.push(call);
  for (const review of reviews) roundOf(review)?.reviews.push(review);
  for (const block of blocks) roundOf(block)?.blocks.push(block);
  return [...rounds.values()].sort((a, b) => a.round - b.round || compareText(a.persona, b.persona));
}

/** `architect` stands for `code-architect` only when the run has no other architect. */
function fullName(persona: string, named: ReadonlySet<string | null>): string {
  const [only, other] = [persona, `code-${persona}`, `impl-${persona}`].filter((name) => named.has(name));
  return only !== undefined && other === undefined ? only : persona;
}
