import * as z from "zod";
import { reportSchema } from "./report";

const count = z.int().min(0);

const commitSchema = z.object({
  commit: z.string(),
  date: z.iso.date().describe("The day it was committed, in UTC. Exceptions were held to it."),
  subject: z.string(),
  verdict: z.enum(["pass", "blocked", "not-judged"]),
  findings: reportSchema.shape.findings,
  notMeasured: reportSchema.shape.notMeasured,
  counts: reportSchema.shape.counts.optional(),
  error: z
    .object({ code: z.string(), message: z.string(), help: z.string() })
    .optional()
    .describe("Why it was not judged."),
});

export const replaySchema = z
  .object({
    schemaVersion: z.literal(1),
    ref: z.string(),
    commits: z.array(commitSchema).describe("Newest first."),
    totals: z.object({
      commits: count,
      blocked: count,
      notJudged: count,
      filesChanged: count,
      filesAnalyzed: count,
      byKind: z.record(
        z.string(),
        z.object({ findings: count, commits: count, blocked: count.describe("Commits that this kind blocks.") }),
      ),
    }),
  })
  .meta({ title: "Proofmark replay" });

export type ReplayedCommit = z.infer<typeof commitSchema>;
export type Replay = z.infer<typeof replaySchema>;
