import type { ChainEvent } from "@proofmark/audit-chain";
import { readReviewBlocks } from "./blocks";
import { readRecorded } from "./recorded";
import { gatherRounds, type Round } from "./rounds";
import type { Rating } from "./values";
import { findViolations, type Violation } from "./violations";

export interface Parity {
  schemaVersion: 1;
  verdict: "pass" | "blocked";
  rounds: ParityRound[];
  violations: Violation[];
  /** This and the next three have research-runner's names. `b29-chain` means skill calls but no block. */
  source: "pr-body" | "b29-chain" | "none";
  block_count: number;
  /** Rounds that have a `self_review` event with a score. */
  chain_signed_count: number;
  /** Whether those rounds and the blocks pair off. Only `verdict` takes their values into account. */
  chain_block_match: boolean;
}

/** Of a repeated event or block, the first. */
interface ParityRound {
  persona: string;
  round: number;
  /** Those that succeeded, including one that said not to proceed. */
  skillCalls: number;
  event: Rating | null;
  block: (Rating & { line: number }) | null;
}

/** Takes the events on trust: verify the chain's hashes and signatures first. */
export async function checkParity(
  events: AsyncIterable<ChainEvent> | Iterable<ChainEvent>,
  body: string,
): Promise<Parity> {
  const blocks = await readReviewBlocks(body);
  const recorded = await readRecorded(events);
  const rounds = gatherRounds(recorded, blocks);
  const violations = findViolations(rounds, recorded, blocks);
  const scored = rounds.filter(({ reviews }) => reviews.some(({ score }) => score !== null));
  const sourceWithoutBlocks = recorded.calls.length > 0 ? "b29-chain" : "none";
  return {
    schemaVersion: 1,
    verdict: violations.length === 0 ? "pass" : "blocked",
    rounds: rounds.map(summarise),
    violations,
    source: blocks.length > 0 ? "pr-body" : sourceWithoutBlocks,
    block_count: blocks.length,
    chain_signed_count: scored.length,
    chain_block_match: scored.length === blocks.length && scored.every((round) => round.blocks.length === 1),
  };
}

function summarise({ persona, round, calls, reviews: [event], blocks: [block] }: Round): ParityRound {
  return {
    persona,
    round,
    skillCalls: calls.length,
    event: event ? { score: event.score, severity: event.severity } : null,
    block: block ? { score: block.score, severity: block.severity, line: block.line } : null,
  };
}
