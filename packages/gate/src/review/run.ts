import fs from "node:fs";
import path from "node:path";
import {
  type Asked,
  addTokens,
  askReviewer,
  type Disagreement,
  disagreementsOf,
  reviewFindings,
} from "@proofmark/conformance";
import {
  blocks,
  type Finding,
  type NotMeasured,
  orderFindings,
  ProofmarkError,
  type Reviewer,
  type TokenUse,
  writeFileAtomic,
} from "@proofmark/core";
import { safeKey } from "../baseline/session-key";
import { policyOf } from "../policy/choose";
import type { Config } from "../policy/schema";
import { MANIFEST_NAME } from "./documents";
import { criteriaOf, type HeldReview, holdReview } from "./hold";
import { reviewFolder, withManifest } from "./open";
import { type PromptOptions, promptsFor } from "./prompt";
import { DEFAULT_TIMEOUT_MS, declaredSeat, type Seat, seatOf } from "./seats";
import { gapsOf, type ReviewSummary, recordReview, summaryOf } from "./validate";

export interface RunReviewOptions extends PromptOptions {
  /** Each is your own, the id of one in the policy, or a spelling such as `claude`. Default: the policy's. */
  reviewers?: readonly (Reviewer | string)[] | undefined;
  /** The folder for the manifest and the reviews. Default: the cache. */
  out?: string | undefined;
  /** For one answer. Default: the reviewer's own in the policy, else ten minutes. */
  timeoutMs?: number | undefined;
}

export type PanelMember = Pick<Asked, "reviewer" | "requests" | "tokens"> &
  (({ status: "answered" } & Pick<ReviewSummary, "file" | "counts">) | Exclude<Asked, { status: "answered" }>);

export interface ReviewRun {
  schemaVersion: 1;
  /** Of the reviewers' findings alone. `not-measured` when none of them gave a valid answer. */
  verdict: "pass" | "blocked" | "not-measured";
  manifestPath: string;
  manifestSha256: string;
  rules: number;
  parts: number;
  /** Where the reviews were written. */
  folder: string;
  reviewers: PanelMember[];
  findings: Finding[];
  disagreements: Disagreement[];
  tokens?: TokenUse;
  notMeasured: NotMeasured[];
}

/** Puts the change to a panel, all at once, and keeps each valid review. */
export function runReview(options: RunReviewOptions = {}): Promise<ReviewRun> {
  return withManifest({ ...options, folder: options.out }, async (file, subject) => {
    const { review: settings } = (await policyOf(subject.comparison, subject.root)).config;
    const seats = seatsOf(options, settings);
    const parts = await promptsFor(file, subject, options.maxPromptLength ?? settings.maxPromptLength);
    const criteria = await criteriaOf(file, subject, [file.file]);
    const folder = reviewFolder(subject, options.out);
    const show = progressOf(options);
    const held: HeldReview[] = [];

    const members = seats.map(async ({ reviewer, timeoutMs = DEFAULT_TIMEOUT_MS }, seat): Promise<PanelMember> => {
      const onProgress = (status: string) => show(reviewer.id, status);
      const place = { cwd: subject.root ?? folder, timeoutMs: options.timeoutMs ?? timeoutMs, signal: options.signal };
      const asked = await askReviewer(reviewer, { ...criteria, ...place, parts, onProgress });
      onProgress(asked.status);
      const kept = path.join(folder, `review-${safeKey(reviewer.id.toLowerCase().replace(/[^a-z0-9]+/g, "-"))}.json`);
      if (asked.status !== "answered") return asked;
      const { review, ...spent } = asked;
      await writeFileAtomic(kept, `${JSON.stringify(review, null, 2)}\n`);
      held[seat] = await holdReview({ file: kept, review }, criteria);
      return { ...spent, file: kept, counts: summaryOf(held[seat]).counts };
    });
    await Promise.allSettled(members);
    const reviewers = await Promise.all(members);

    const valid = held.filter(Boolean);
    // `check` looks for a review's manifest beside it.
    if (valid.length > 0 && path.resolve(path.dirname(file.file)) !== path.resolve(folder)) {
      await writeFileAtomic(path.join(folder, MANIFEST_NAME), fs.readFileSync(file.file));
    }
    const findings = orderFindings(reviewFindings(valid));
    const tokens = reviewers.flatMap((member) => member.tokens ?? []);
    const judged = findings.some(blocks) ? "blocked" : "pass";
    const verdict = valid.length === 0 ? "not-measured" : judged;
    await recordReview(subject, file, {
      action: "run",
      verdict,
      reviewers: reviewers.map(({ reviewer, status }) => ({ reviewer, status })),
    });
    return {
      schemaVersion: 1,
      verdict,
      manifestPath: file.file,
      manifestSha256: file.sha256,
      rules: file.manifest.rules.length,
      parts: parts.length,
      folder,
      reviewers,
      findings,
      disagreements: disagreementsOf(valid),
      ...(tokens.length > 0 && { tokens: tokens.reduce(addTokens) }),
      notMeasured: [...reviewers.flatMap(absence), ...gapsOf(file)],
    };
  });
}

function seatsOf({ reviewers = [], env }: RunReviewOptions, settings: Config["review"]): Seat[] {
  const seats =
    reviewers.length > 0
      ? reviewers.map((one) => seatOf(one, settings, env))
      : settings.reviewers.map((one) => declaredSeat(one, env));
  if (seats.length > 0) return seats.map(withOwnName);
  throw new ProofmarkError("NO_REVIEWER", "No reviewer was named.", {
    help: "Pass --reviewer claude, codex or gemini, or list `review.reviewers` in proofmark.yml. `proofmark review prompt` needs none.",
  });
}

function withOwnName(seat: Seat, index: number, seats: readonly Seat[]): Seat {
  const { id } = seat.reviewer;
  const earlier = seats.slice(0, index).filter(({ reviewer }) => reviewer.id === id).length;
  return earlier === 0
    ? seat
    : { ...seat, reviewer: { id: `${id}-${earlier + 1}`, ask: (request) => seat.reviewer.ask(request) } };
}

function progressOf({ onProgress }: RunReviewOptions): (reviewer: string, status: string) => void {
  const statuses = new Map<string, string>();
  return (reviewer, status) =>
    onProgress?.([...statuses.set(reviewer, status)].map((entry) => entry.join(": ")).join("; "));
}

function absence(member: PanelMember): NotMeasured[] {
  const what = `the review by ${member.reviewer}`;
  if (member.status === "failed") return [{ what, reason: `${member.fault}: ${member.detail}` }];
  return member.status === "invalid" ? [{ what, reason: `rejected twice: ${member.problems[0]?.message}` }] : [];
}
