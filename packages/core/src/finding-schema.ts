import * as z from "zod";
import { FINDING_KINDS, SEVERITIES } from "./kinds";

export const findingSchema = z.object({
  id: z.string().describe("A digest of kind, path, subject and resulting value. It survives a rebase."),
  kind: z.enum(FINDING_KINDS),
  severity: z.enum(SEVERITIES),
  path: z.string().describe("Relative to the repository's root, with forward slashes."),
  line: z.int().min(1).describe("In the head's file; in the base's when `side` is `base`."),
  side: z.literal("base").optional().describe("Present when the finding points at something that was deleted."),
  message: z.string(),
  help: z.string(),
  excerpt: z.string().optional().describe("The code on that line, shortened and with secrets masked."),
  assertions: z
    .object({ before: z.array(z.string()), after: z.array(z.string()) })
    .optional()
    .describe("What only the base's version of a test checks, and what only the head's does."),
  ruleId: z.string().optional(),
  judgedBy: z.array(z.string()).optional().describe("The reviewers who raised it. Absent when it was measured."),
  excusedBy: z
    .object({ by: z.string(), reason: z.string(), expiry: z.string().optional() })
    .optional()
    .describe("An excused finding stays in the report and does not block."),
});

export const notMeasuredSchema = z.object({ what: z.string(), reason: z.string() });

export type Finding = z.infer<typeof findingSchema>;

/** Something that was in scope and could not be judged. Never the same as "nothing found". */
export type NotMeasured = z.infer<typeof notMeasuredSchema>;
