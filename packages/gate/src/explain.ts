/// <reference path="./markdown.d.ts" />
import { didYouMean, FINDING_KINDS, type FindingKind, ProofmarkError, shorten } from "@proofmark/core";
import assertionRemoved from "../../../docs/findings/assertion-removed.md";
import assertionWeakened from "../../../docs/findings/assertion-weakened.md";
import checkFailed from "../../../docs/findings/check-failed.md";
import citationDead from "../../../docs/findings/citation-dead.md";
import citationRegulator from "../../../docs/findings/citation-regulator.md";
import citationSecondary from "../../../docs/findings/citation-secondary.md";
import citationUnclassified from "../../../docs/findings/citation-unclassified.md";
import citationUndated from "../../../docs/findings/citation-undated.md";
import citationUnpinned from "../../../docs/findings/citation-unpinned.md";
import configWeakened from "../../../docs/findings/config-weakened.md";
import coverageGap from "../../../docs/findings/coverage-gap.md";
import coverageIgnored from "../../../docs/findings/coverage-ignored.md";
import exceptionExpired from "../../../docs/findings/exception-expired.md";
import exceptionMissingExpiry from "../../../docs/findings/exception-missing-expiry.md";
import exceptionMissingReason from "../../../docs/findings/exception-missing-reason.md";
import exceptionMissingRule from "../../../docs/findings/exception-missing-rule.md";
import exceptionUnknownRule from "../../../docs/findings/exception-unknown-rule.md";
import expectationChanged from "../../../docs/findings/expectation-changed.md";
import lintSuppression from "../../../docs/findings/lint-suppression.md";
import policyChanged from "../../../docs/findings/policy-changed.md";
import reviewerRemark from "../../../docs/findings/reviewer-remark.md";
import ruleUnanswered from "../../../docs/findings/rule-unanswered.md";
import ruleViolated from "../../../docs/findings/rule-violated.md";
import testFocused from "../../../docs/findings/test-focused.md";
import testProvesNothing from "../../../docs/findings/test-proves-nothing.md";
import testRemoved from "../../../docs/findings/test-removed.md";
import testSkipped from "../../../docs/findings/test-skipped.md";
import toolchainUnwired from "../../../docs/findings/toolchain-unwired.md";
import typeEscape from "../../../docs/findings/type-escape.md";
import verificationMissing from "../../../docs/findings/verification-missing.md";

const PAGES: Readonly<Record<FindingKind, string>> = {
  "test-skipped": testSkipped,
  "test-focused": testFocused,
  "test-removed": testRemoved,
  "assertion-removed": assertionRemoved,
  "assertion-weakened": assertionWeakened,
  "expectation-changed": expectationChanged,
  "test-proves-nothing": testProvesNothing,
  "config-weakened": configWeakened,
  "lint-suppression": lintSuppression,
  "type-escape": typeEscape,
  "coverage-ignored": coverageIgnored,
  "exception-expired": exceptionExpired,
  "exception-unknown-rule": exceptionUnknownRule,
  "exception-missing-rule": exceptionMissingRule,
  "exception-missing-expiry": exceptionMissingExpiry,
  "exception-missing-reason": exceptionMissingReason,
  "rule-violated": ruleViolated,
  "rule-unanswered": ruleUnanswered,
  "reviewer-remark": reviewerRemark,
  "toolchain-unwired": toolchainUnwired,
  "citation-secondary": citationSecondary,
  "citation-regulator": citationRegulator,
  "citation-unpinned": citationUnpinned,
  "citation-unclassified": citationUnclassified,
  "citation-undated": citationUndated,
  "citation-dead": citationDead,
  "verification-missing": verificationMissing,
  "coverage-gap": coverageGap,
  "check-failed": checkFailed,
  "policy-changed": policyChanged,
};

const IS_AN_ID = "That looks like a finding's id; its kind is the name in brackets, such as test-skipped. ";

/** The page for a kind of finding, in Markdown. */
export function explain(kind: string): string {
  const known = FINDING_KINDS.find((candidate) => candidate === kind.toLowerCase());
  if (known) return PAGES[known];
  throw new ProofmarkError("KIND_UNKNOWN", `"${shorten(kind, 80)}" is not a kind of finding.`, {
    help: `${/^[0-9a-f]{8}$/i.test(kind) ? IS_AN_ID : didYouMean(kind, FINDING_KINDS)}Run \`proofmark explain\` for the list.`,
  });
}
