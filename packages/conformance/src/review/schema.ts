import { SEVERITIES } from "@proofmark/core";
import * as z from "zod";

export const VERDICTS = ["pass", "violated", "not-applicable", "waived"] as const;

const place = {
  path: z.string().describe("From the repository's root."),
  line: z.int().describe("In the file as the change leaves it."),
  quote: z.string().describe("The code on that line, copied exactly."),
};
const evidenceSchema = z.object(place);
const ruleId = z.string();
const verdict = z.enum(VERDICTS);
const severity = z.enum(SEVERITIES);

export const reviewSchema = z
  .object({
    schemaVersion: z.literal(1).default(1),
    manifestSha256: z.string().describe("Of the manifest file's bytes."),
    reviewer: z.string().default("unnamed"),
    verdicts: z.array(
      z.object({ ruleId, verdict, reason: z.string().default(""), evidence: z.array(evidenceSchema).default([]) }),
    ),
    findings: z
      .array(
        evidenceSchema
          .partial()
          .extend({ message: z.string().min(1), severity: severity.default("suggestion"), ruleId: ruleId.optional() }),
      )
      .default([])
      .describe("Faults that the verdicts do not cover."),
  })
  .meta({ title: "Proofmark review" });

export type Review = z.output<typeof reviewSchema>;
export type Verdict = Review["verdicts"][number];
export type Evidence = z.output<typeof evidenceSchema>;
export type Remark = Review["findings"][number];

/** What a reviewer is asked for. Every key is required and no other allowed, as APIs demand of a schema they enforce. */
export function answerSchema(): object {
  const answer = z.object({
    manifestSha256: z.string(),
    reviewer: z.string(),
    verdicts: z.array(z.object({ ruleId, verdict, reason: z.string(), evidence: z.array(evidenceSchema) })),
    findings: z.array(z.object({ severity, message: z.string(), ...place })),
  });
  const unwanted = new Set(["$schema", "minimum", "maximum"]);
  return JSON.parse(JSON.stringify(z.toJSONSchema(answer), (key, value) => (unwanted.has(key) ? undefined : value)));
}
