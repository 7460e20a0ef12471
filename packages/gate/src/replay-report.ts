import * as z from "zod";
import { reportSchema } from "./report";

const count = z.int().min(0);

export const commitSchema = z.object({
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

const shardSchema = z.object({
  index: z.int().min(1),
  of: z.int().min(1),
  tip: z.string().describe("The newest commit of the whole replay."),
  range: z.int().min(1).describe("How many commits the whole replay has."),
  version: z.string().describe("The version of Proofmark that judged it."),
});

const exceptionsSchema = z.object({
  markers: z
    .array(
      z.object({
        path: z.string(),
        line: z.int().min(1),
        ruleIds: z.array(z.string()),
        expiry: z.iso.date().optional(),
        reason: z.string().optional(),
      }),
    )
    .describe("Undated ones first, then by expiry."),
  notMeasured: reportSchema.shape.notMeasured,
  error: z.string().optional().describe("Why they could not be listed."),
});

export const replaySchema = z
  .object({
    schemaVersion: z.literal(1),
    ref: z.string(),
    shard: shardSchema.optional().describe("Present when this is one part of a replay."),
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
    exceptions: exceptionsSchema
      .optional()
      .describe("The markers in the newest commit. Only the first shard has them."),
  })
  .meta({ title: "Proofmark replay" });

export type ReplayedCommit = z.infer<typeof commitSchema>;
export type Replay = z.infer<typeof replaySchema>;
