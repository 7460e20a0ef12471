import { didYouMean, shorten } from "@proofmark/core";
import { type ReviewerConfig, reviewerId } from "@proofmark/hosts";
import type { Fault } from "./fault";
import type { Config } from "./schema";

export const ROLES = ["critic", "generator"] as const;
type Role = (typeof ROLES)[number];

/** The entry of `review.reviewers` that `verification` names for a role. */
export function reviewerIn(config: Config, role: Role): ReviewerConfig | undefined {
  return config.review.reviewers.find((reviewer) => reviewerId(reviewer) === config.verification[role]);
}

export function faultsInRoles({ verification, review }: Config): Fault[] {
  const ids = review.reviewers.map(reviewerId);
  const unmatched = ROLES.flatMap((role) => faultsInRole(role, verification[role], ids));
  if (verification.critic === undefined || verification.critic !== verification.generator) return unmatched;
  const cause = `"${shorten(verification.critic, 60)}" is both the Critic and the Generator`;
  const help = "Nobody may judge their own work: name another reviewer for one of them, or leave `generator` out.";
  return [...unmatched, { path: ["verification", "generator"], cause, help }];
}

function faultsInRole(role: Role, id: string | undefined, ids: readonly string[]): Fault[] {
  const matches = ids.filter((one) => one === id).length;
  if (id === undefined || matches === 1) return [];
  const path = ["verification", role];
  const names = `\`${path.join(".")}\` names "${shorten(id, 60)}"`;
  if (matches > 1)
    return [{ path, cause: `${names}, the id of ${matches} reviewers`, help: "Give each an `id` of its own." }];
  const help =
    ids.length > 0
      ? `${didYouMean(id, ids)}Write one of: ${ids.join(", ")}.`
      : "List it there first, such as `review: { reviewers: [{ use: codex }] }`.";
  return [{ path, cause: `${names}, which is not in \`review.reviewers\``, help }];
}
