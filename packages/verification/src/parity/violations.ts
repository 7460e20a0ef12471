import { counted } from "@proofmark/core";
import type { ReviewBlock } from "./blocks";
import type { Recorded } from "./recorded";
import type { Round } from "./rounds";
import type { Review } from "./values";

export interface Violation {
  code: string;
  persona?: string;
  round?: number;
  message: string;
}

type Fault = [code: string, message: string];

export function findViolations(rounds: readonly Round[], recorded: Recorded, blocks: ReviewBlock[]): Violation[] {
  const budgets = [...new Set(recorded.calls.flatMap(({ budget }) => budget ?? []))].sort((a, b) => a - b);
  const [budget = Number.POSITIVE_INFINITY] = budgets;
  const violations: Violation[] = [
    ...recorded.calls
      .filter(({ persona, round }) => persona === null || round === null)
      .map(({ position }) => ({
        code: "skill-call-malformed",
        message: `The skill call in event ${position} names no persona or no round.`,
      })),
    ...recorded.reviews.flatMap((review) => malformed("event-malformed", `Event ${review.position}`, review)),
    ...blocks.flatMap((block) => malformed("block-malformed", `The block at line ${block.line}`, block)),
    ...rounds.flatMap((each) =>
      faultsOf(each, budget).map(([code, message]) => ({ code, persona: each.persona, round: each.round, message })),
    ),
  ];
  if (budgets.length > 1) {
    const message = `The skill calls give ${budgets.length} different budgets; a run has one tier. The lowest, ${budget}, applies.`;
    violations.push({ code: "budget-changed", message });
  }
  if (violations.length === 0 && blocks.length === 0 && budget !== 0) {
    const message = "No review was found, and no skill call shows a tier that allows none. Check the run and the body.";
    violations.push({ code: "nothing-reviewed", message });
  }
  return violations;
}

function malformed(code: string, subject: string, { persona, round, malformed: faults }: Review): Violation[] {
  if (faults.length === 0) return [];
  const message = `${subject} ${faults.join(" and ")}.`;
  return [{ code, ...(persona !== null && { persona }), ...(round !== null && { round }), message }];
}

function faultsOf(round: Round, budget: number): Fault[] {
  const isRefused = round.calls.length > 0 && !round.calls.some(({ shouldProceed }) => shouldProceed);
  if (round.round <= budget && !isRefused) return [...absences(round), ...repeats(round), ...differences(round)];
  if (round.reviews.length + round.blocks.length === 0) return [];
  if (round.round > budget) {
    return [["round-over-budget", `This round was reviewed, but the tier allows ${counted(budget, "round")}.`]];
  }
  return [["round-refused", "This round was reviewed, but its skill call said not to proceed."]];
}

function* absences({ persona, round, calls, reviews, blocks }: Round): Generator<Fault> {
  if (calls.length === 0)
    yield ["skill-call-missing", `No successful call of self-review-${persona} opened this round.`];
  if (reviews.length === 0) yield ["event-missing", "The chain has no self_review event for this round."];
  if (blocks.length === 0) {
    const title = `### Self-review — ${persona} (round ${round})`;
    yield ["block-missing", `The body has no block "${title}" outside code, comments and quotations.`];
  }
}

function* repeats({ calls, reviews, blocks }: Round): Generator<Fault> {
  if (calls.length > 1)
    yield ["skill-call-repeated", `The skill was called ${calls.length} times; a round has one call.`];
  if (reviews.length > 1)
    yield ["event-repeated", `The chain has ${reviews.length} self_review events; a round has one.`];
  const [first, second] = blocks;
  if (first && second)
    yield ["block-repeated", `The block at line ${second.line} repeats the one at line ${first.line}.`];
}

function* differences({ calls, reviews: [event], blocks: [block] }: Round): Generator<Fault> {
  const call = calls.find(({ shouldProceed }) => shouldProceed);
  if (event && call && event.position < call.position) {
    yield ["event-before-skill-call", `Event ${event.position} precedes its skill call, event ${call.position}.`];
  }
  if (!event || !block) return;
  for (const field of ["score", "severity"] as const) {
    const [written, recorded] = [block[field], event[field]];
    if (written === null || recorded === null || isSame(written, recorded)) continue;
    const message = `The block at line ${block.line} has the ${field} ${written}, but event ${event.position} has ${recorded}.`;
    yield [`${field}-mismatch`, message];
  }
}

/** A computed score can be recorded as 0.7800000000000001. */
function isSame(a: number | string, b: number | string): boolean {
  return a === b || Math.abs(Number(a) - Number(b)) < 1e-9;
}
