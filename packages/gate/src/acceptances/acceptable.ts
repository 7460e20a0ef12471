import { type Finding, SIGNAL_KINDS } from "@proofmark/core";

const KINDS = new Set<Finding["kind"]>([...SIGNAL_KINDS, "rule-violated", "policy-changed", "verification-missing"]);

/** Starts the message of a finding that, once merged, would stop every later change from being judged. */
export const UNREADABLE_POLICY = "the change leaves the policy unreadable.";

export function isAcceptable({ kind, message }: Finding): boolean {
  return KINDS.has(kind) && !message.startsWith(UNREADABLE_POLICY);
}
