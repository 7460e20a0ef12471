import type { Environment, Reviewer } from "@proofmark/core";
import { createReviewer, parseReviewer } from "@proofmark/hosts";
import type { Config } from "../policy/schema";

type Declared = Config["review"]["reviewers"][number];

export interface Seat extends Partial<Pick<Declared, "use" | "timeoutMs">> {
  reviewer: Reviewer;
}

export const DEFAULT_TIMEOUT_MS = 600_000;

export function declaredSeat(config: Declared, env: Environment | undefined): Seat {
  return { reviewer: createReviewer(config, env), use: config.use, timeoutMs: config.timeoutMs };
}

/** A name is the id of a reviewer in the policy, or else a spelling such as `claude`. */
export function seatOf(named: Reviewer | string, { reviewers }: Config["review"], env: Environment | undefined): Seat {
  if (typeof named !== "string") return { reviewer: named };
  const declared = reviewers.map((config) => declaredSeat(config, env));
  return declared.find(({ reviewer }) => reviewer.id === named) ?? declaredSeat(parseReviewer(named), env);
}
