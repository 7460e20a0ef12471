import { checkResultSchema } from "@proofmark/checks";
import { disagreementSchema } from "@proofmark/conformance";
import { FILE_ROLES, findingSchema, LANGUAGES, notMeasuredSchema, SEVERITIES } from "@proofmark/core";
import { FILE_STATUSES } from "@proofmark/diff-census";
import { analyzersSchema, dependenciesSchema, metricsSchema } from "@proofmark/quality-delta";
import * as z from "zod";

const count = z.int().min(0);

const side = {
  tree: z.string().nullable().describe("Git's id of the tree; null for a patch."),
  commit: z.string().optional(),
  ref: z.string().optional(),
};

const fileSchema = z.object({
  status: z.enum(FILE_STATUSES),
  oldPath: z.string().nullable(),
  newPath: z.string().nullable(),
  added: count,
  deleted: count,
  binary: z.boolean(),
  language: z.enum(LANGUAGES),
  role: z.enum(FILE_ROLES),
});

const ruleSchema = z.object({
  id: z.string(),
  title: z.string(),
  severity: z.enum(SEVERITIES),
  enforcement: z.string(),
  registry: z.string(),
  line: z.int().min(1),
  files: count.describe("How many of the changed files it applies to."),
  checked: z.boolean().describe("Whether it was measured or judged."),
  answer: z
    .enum(["measured", "judged", "waived", "unanswered"])
    .describe("A tool measures; a reviewer judges or waives."),
});

export const reportSchema = z
  .object({
    schemaVersion: z.literal(1),
    verdict: z.enum(["pass", "blocked"]).describe("Blocked exactly when a blocking finding has no `excusedBy`."),
    asOf: z.iso.date().describe("The date that exceptions were held to."),
    base: z.object({
      source: z.enum(["baseline", "merge-base", "head", "empty", "patch"]),
      ...side,
      reason: z.string(),
    }),
    head: z.object({ source: z.enum(["worktree", "index", "commit", "patch"]), ...side }),
    policy: z.object({
      source: z.enum(["target", "baseline", "bootstrap", "default"]),
      mode: z.enum(["enforce", "report"]),
    }),
    files: z.array(fileSchema),
    findings: z.array(findingSchema),
    rules: z.array(ruleSchema).describe("The declared rules that apply to the change."),
    review: z.object({
      required: z.boolean(),
      hasPanel: z.boolean().describe("Whether the policy names reviewers."),
      reviewers: z.array(z.string()).describe("Those whose answers were counted."),
      disagreements: z.array(disagreementSchema),
    }),
    moduleGuides: z.array(z.string()).describe("The agent guides that apply to the change."),
    checks: z.array(checkResultSchema),
    counts: z.object({
      filesChanged: count,
      filesAnalyzed: count.describe("Files searched for signals."),
      otherFiles: z
        .partialRecord(z.enum([...FILE_ROLES, "notMeasured"]), count)
        .optional()
        .describe("The changed files that were not analyzed, by role. Code that could not be is under `notMeasured`."),
      documentsRead: count.describe("ADRs and specs whose links were held to primary sources."),
      testsCompared: count,
      exceptionsAudited: count,
      rules: z.object({ measured: count, judged: count, waived: count, unanswered: count }),
    }),
    metrics: metricsSchema.partial(),
    dependencies: dependenciesSchema.partial(),
    analyzers: analyzersSchema.partial(),
    notMeasured: z.array(notMeasuredSchema),
    session: z.string().optional().describe("The session whose baseline is the base."),
    reportPath: z.string().optional().describe("Where this report was kept, as that session's last."),
  })
  .meta({ title: "Proofmark report" });

export type Report = z.infer<typeof reportSchema>;
