import * as z from "zod";

const count = z.int().min(0);
const paths = z.array(z.string());
const legacy = z.object({ status: z.enum(["touched", "none"]), files: paths });

const functionSchema = z.object({
  path: z.string(),
  name: z.string(),
  line: z.int().min(1).describe("In the head; in the base for a function that was deleted."),
  before: count.nullable().describe("Cyclomatic complexity. Null where the function is not on that side."),
  after: count.nullable(),
});

export const metricsSchema = z.object({
  sourceFiles: z.object({ added: paths, changed: paths, deleted: paths }),
  sourceNloc: z
    .object({ before: count, after: count, delta: z.int() })
    .describe("Lines that are neither blank nor a comment, in those files."),
  touchedLegacy: z
    .object({ before: legacy, after: legacy })
    .describe("Those files that were in the base, and those of them that are still there."),
  complexity: z.array(functionSchema).describe("Each function of the program that was added, edited or deleted."),
});

const dependency = { manifest: z.string(), ecosystem: z.string(), section: z.string(), name: z.string() };
const pinned = z.array(z.object({ ...dependency, version: z.string() }));

export const dependenciesSchema = z.object({
  status: z.enum(["available", "incomplete"]).describe("`notMeasured` names each manifest that could not be read."),
  added: pinned,
  removed: pinned,
  updated: z.array(z.object({ ...dependency, before: z.string(), after: z.string() })),
});

function analyzerSchema<Measures extends z.ZodObject>(measures: Measures) {
  return z.union([
    z.object({ status: z.literal("measured"), before: measures, after: measures }),
    z.object({ status: z.enum(["unavailable", "not-run", "error"]), reason: z.string() }),
  ]);
}

const place = z.object({ path: z.string(), line: count, endLine: count });

const lizardSchema = z.object({
  nloc: count,
  maxComplexity: count,
  functions: z.array(z.object({ path: z.string(), name: z.string(), line: count, complexity: count, nloc: count })),
});

const jscpdSchema = z.object({
  duplicatedLines: count,
  clones: z.array(z.object({ lines: count, first: place, second: place })),
});

export const analyzersSchema = z.object({ lizard: analyzerSchema(lizardSchema), jscpd: analyzerSchema(jscpdSchema) });

export type Metrics = z.infer<typeof metricsSchema>;
export type Dependencies = z.infer<typeof dependenciesSchema>;
export type Analyzers = z.infer<typeof analyzersSchema>;
export type LizardMeasures = z.infer<typeof lizardSchema>;
export type JscpdMeasures = z.infer<typeof jscpdSchema>;
