import { type Disagreement, disagreementsOf, type ReviewProblem } from "@proofmark/conformance";
import { type NotMeasured, ProofmarkError } from "@proofmark/core";
import { record } from "../audit/record";
import type { Subject } from "./binding";
import type { ManifestFile } from "./documents";
import { type HeldReview, holdAll } from "./hold";
import { type ReviewOptions, withReviews } from "./open";

export interface ReviewSummary {
  file: string;
  reviewer: string;
  valid: boolean;
  problems: ReviewProblem[];
  /** Of the answers that hold. */
  counts: Record<"pass" | "violated" | "not-applicable" | "waived" | "quotes", number>;
}

export interface Validation {
  schemaVersion: 1;
  /** Every review answers every rule, and every quote is real. It says nothing about the answers being right. */
  valid: boolean;
  manifestSha256: string;
  rules: number;
  reviews: ReviewSummary[];
  disagreements: Disagreement[];
  notMeasured: NotMeasured[];
}

export function validateReviews(options: ReviewOptions & { reviews: readonly string[] }): Promise<Validation> {
  return withReviews(options, async (documents, file, subject) => {
    const held = await holdAll(documents, file, subject);
    if (held.length === 0) throw noReview();
    const reviews = held.map(summaryOf);
    await recordReview(subject, file, {
      action: "validated",
      reviewers: reviews.map(({ reviewer, valid }) => ({ reviewer, status: valid ? "valid" : "rejected" })),
    });
    return {
      schemaVersion: 1,
      valid: reviews.every(({ valid }) => valid),
      manifestSha256: file.sha256,
      rules: file.manifest.rules.length,
      reviews,
      disagreements: disagreementsOf(held),
      notMeasured: gapsOf(file),
    };
  });
}

export function summaryOf({ file, reviewer, problems, answers }: HeldReview): ReviewSummary {
  const counts = { pass: 0, violated: 0, "not-applicable": 0, waived: 0, quotes: 0 };
  for (const { verdict, citations } of answers) {
    counts[verdict]++;
    counts.quotes += citations.length;
  }
  return { file, reviewer, valid: problems.length === 0, problems, counts };
}

export function gapsOf({ manifest }: ManifestFile): NotMeasured[] {
  return manifest.coverageGaps.flatMap(({ paths, reason }) => paths.map((what) => ({ what, reason })));
}

export function noReview(): ProofmarkError {
  return new ProofmarkError("REVIEW_UNREADABLE", "None of the files that were named holds a review.", {
    help: "Name the JSON file that holds a reviewer's answer, or a folder of them. A triage counts only beside its reviews.",
  });
}

export async function recordReview(
  { repository, session }: Subject,
  { manifest, sha256 }: ManifestFile,
  facts: object,
): Promise<void> {
  if (repository)
    await record(repository.gitDirectory, "review", { session, ...facts, manifest: sha256, head: manifest.head.tree });
}
