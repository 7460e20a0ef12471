import * as z from "zod";

const count = z.int().min(0);

const testSchema = z.object({
  name: z.string().describe("With its suites, as the report gives it."),
  title: z.string().describe("The last part of its name."),
  file: z.string().optional().describe("Where the report names one."),
  message: z.string().optional().describe("The start of its failure."),
});

const notMeasured = z.object({ status: z.literal("not-measured"), reason: z.string() });

const baseTestsSchema = z.object({
  status: z.literal("measured"),
  ran: count.describe("How many of the base's tests ran on the new code."),
  noLongerRun: z
    .array(testSchema.extend({ skipped: z.boolean(), fails: z.boolean() }))
    .describe("They ran before. `skipped`: the report still lists it. `fails`: it would fail on the new code."),
  failing: z.array(
    testSchema.extend({
      onBase: z.enum(["passed", "failed", "unknown"]).describe("`failed` is an inherited failure."),
      now: z.enum(["passed", "failed", "absent"]).describe("How the head's version of it did."),
    }),
  ),
  flaky: z.array(testSchema).describe("They failed once and passed once, on the same code."),
  baseUnknown: z.string().optional().describe("Why the base's own results are not known."),
});

const newTestsSchema = z.object({ status: z.literal("measured"), ran: count, passOnBase: z.array(testSchema) });

export const checkResultSchema = z.object({
  id: z.string(),
  required: z.boolean(),
  status: z.enum(["passed", "failed", "error", "unavailable", "stale", "not-run"]),
  command: z.string().optional().describe("As one would type it."),
  detail: z.string().optional().describe("Why it did not pass, or did not run."),
  exitCode: z.int().optional(),
  durationMs: count.optional(),
  completedAt: z.iso.datetime().optional(),
  cached: z.boolean().optional(),
  imported: z
    .array(z.object({ path: z.string(), format: z.enum(["junit", "sarif"]), sha256: z.string() }))
    .optional()
    .describe("It was not run here: its result was read from these files."),
  unaffected: z.boolean().optional().describe("None of its `paths` changed, so it had nothing to check."),
  output: z.string().optional().describe("The end of what it printed, unless it passed."),
  movedPaths: z.array(z.string()).optional().describe("For `stale`: what changed while the checks ran."),
  failsOnBase: z.boolean().optional().describe("It is known to fail on the base in the same way."),
  tests: z
    .object({
      passed: count,
      failed: count,
      skipped: count,
      failures: z.array(testSchema),
      flaky: z.array(testSchema).optional().describe("In imported results: they failed, and passed on a retry."),
      unnamed: z.boolean().optional().describe("The runner could report only whole files."),
    })
    .optional(),
  baseTests: z.union([baseTestsSchema, notMeasured]).optional().describe("The base's tests, run on the new code."),
  newTests: z.union([newTestsSchema, notMeasured]).optional().describe("The new tests, run on the base's code."),
});

export type CheckResult = z.infer<typeof checkResultSchema>;
export type NamedTest = z.infer<typeof testSchema>;
export type BaseTests = z.infer<typeof baseTestsSchema>;

/** What a run says, apart from what the definition does. */
export type Outcome = Omit<CheckResult, "id" | "required" | "command">;
