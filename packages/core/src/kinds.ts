/** Kinds that report only what a change introduces, and whose severity a project may set. */
export const SIGNAL_KINDS = [
  "test-skipped",
  "test-focused",
  "test-removed",
  "assertion-removed",
  "assertion-weakened",
  "expectation-changed",
  "test-proves-nothing",
  "config-weakened",
  "lint-suppression",
  "type-escape",
  "coverage-ignored",
] as const;

export const FINDING_KINDS = [
  ...SIGNAL_KINDS,
  "exception-expired",
  "exception-unknown-rule",
  "exception-missing-rule",
  "exception-missing-expiry",
  "exception-missing-reason",
  "rule-violated",
  "rule-unanswered",
  "reviewer-remark",
  "toolchain-unwired",
  "citation-secondary",
  "citation-regulator",
  "citation-unpinned",
  "citation-unclassified",
  "citation-undated",
  "citation-dead",
  "verification-missing",
  "coverage-gap",
  "check-failed",
  "policy-changed",
] as const;

/** Most severe first. */
export const SEVERITIES = ["blocking", "important", "suggestion"] as const;

export type SignalKind = (typeof SIGNAL_KINDS)[number];
export type FindingKind = (typeof FINDING_KINDS)[number];
export type Severity = (typeof SEVERITIES)[number];
