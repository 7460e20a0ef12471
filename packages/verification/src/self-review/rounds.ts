/** What a run's chain says of one persona. */
export interface History {
  /** The first tier that any persona's call recorded. */
  frozenTier: string | undefined;
  /** This persona's earlier calls that were allowed to proceed. */
  roundsUsed: number;
}

interface Decision {
  tier: string;
  maxAutoRounds: number;
  /** Undefined when the round may go ahead. */
  stopReason: string | undefined;
}

export const NO_HISTORY: History = { frozenTier: undefined, roundsUsed: 0 };

export const BUDGETS = new Map([
  ["autonomous", 3],
  ["supervised", 2],
  ["restricted", 0],
]);

/** The rounds that a governance tier allows. An unknown word allows none. */
export function roundsAllowed(tier: string): number {
  return BUDGETS.get(tier) ?? 0;
}

/** Today's tier can lower the budget, and never raise it. */
export function decideRound(round: number, tierToday: string, history: History): Decision {
  const { frozenTier = tierToday, roundsUsed } = history;
  const tier = roundsAllowed(frozenTier) < roundsAllowed(tierToday) ? frozenTier : tierToday;
  const maxAutoRounds = roundsAllowed(tier);
  const allowance = `the tier "${tier}" allows ${maxAutoRounds}`;
  const decided = (stopReason?: string) => ({ tier, maxAutoRounds, stopReason });
  const needed = Math.max(round, roundsUsed + 1);
  if (needed <= maxAutoRounds) return decided();
  if (needed <= roundsAllowed(tierToday))
    return decided(`tier-frozen: the run began under another tier, and ${allowance}`);
  if (round > maxAutoRounds) return decided(`round-over-limit: this is round ${round}, and ${allowance}`);
  return decided(`rounds-exhausted: the chain holds ${roundsUsed} for this persona, and ${allowance}`);
}
