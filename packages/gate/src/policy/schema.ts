import { checkSchema } from "@proofmark/checks";
import { SEVERITIES, type Severity, SIGNAL_KINDS, type SignalKind } from "@proofmark/core";
import { reviewerSchema } from "@proofmark/hosts";
import * as z from "zod";
import { tribunalSchema } from "../tribunal/settings";

export const POLICY_FILE = "proofmark.yml";

/** The signals that say nothing about tests, and so may be switched off. */
const OPTIONAL_SIGNALS: readonly SignalKind[] = ["lint-suppression", "type-escape", "coverage-ignored"];

export type SignalLevel = Severity | "off";

function levelsOf(kind: SignalKind): SignalLevel[] {
  return OPTIONAL_SIGNALS.includes(kind) ? [...SEVERITIES, "off"] : [...SEVERITIES];
}

const signalsSchema = z.strictObject(
  Object.fromEntries(SIGNAL_KINDS.map((kind) => [kind, z.enum(levelsOf(kind)).optional()])),
);

const reviewSchema = z.strictObject({
  required: z.boolean().default(false).describe("Block until a review answers the rules that no tool did."),
  reviewers: z.array(reviewerSchema).default([]).describe("The panel of `proofmark review run`."),
  maxPromptLength: z.int().min(1).default(200_000).describe("In characters. A longer change is split."),
});

const rolesSchema = z.strictObject({
  critic: z.string().min(1).optional().describe("The id of the reviewer that challenges an artifact."),
  generator: z.string().min(1).optional().describe("The id of another reviewer, which revises it between rounds."),
});

export const policySchema = z
  .strictObject({
    schemaVersion: z.literal(1).default(1),
    mode: z.enum(["enforce", "report"]).default("enforce").describe("`report` gives the same verdict, but exits 0."),
    checks: z.array(checkSchema).default([]).describe("The project's own commands."),
    signals: signalsSchema.default({}).describe("A severity for every finding of a signal."),
    protectedFiles: z.array(z.string().min(1)).default([]).describe("Globs. A change to a match is a policy change."),
    skillsRoots: z.array(z.string().min(1)).default([]).describe("More folders to search for rule registries."),
    maxExceptionDays: z.int().min(0).default(365).describe("An exception dated further away excuses nothing."),
    blockOnCoverageGap: z.boolean().default(false).describe("Block changed code that no rule covers."),
    review: reviewSchema.prefault({}),
    tribunal: tribunalSchema.prefault({}),
    verification: rolesSchema.prefault({}).describe("Who takes part in `proofmark verify run`."),
  })
  .meta({ title: "proofmark.yml" });

export type Config = z.output<typeof policySchema>;

export function defaultConfig(): Config {
  return policySchema.parse({});
}
