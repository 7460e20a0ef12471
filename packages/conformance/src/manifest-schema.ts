import { FILE_ROLES, findingSchema, LANGUAGES, notMeasuredSchema, SEVERITIES } from "@proofmark/core";
import { ENFORCEMENTS, GUIDE_KINDS } from "@proofmark/registry-discovery";
import * as z from "zod";

const texts = z.array(z.string());
const counts = z.record(z.string(), z.int().min(1));
const sha256 = z.string().regex(/^[0-9a-f]{64}$/);
const language = z.enum(LANGUAGES);
const side = z.object({ source: z.string(), tree: z.string().nullable().describe("Null when only a patch is known.") });

const registry = z.object({
  skill: z.string(),
  path: z.string(),
  sha256,
  mode: z.enum(["enforced", "reference-only"]),
  ruleCount: z.int().min(0),
  selectedCount: z.int().min(0),
});

const rule = z.object({
  id: z.string(),
  title: z.string(),
  severity: z.enum(SEVERITIES),
  enforcement: z.enum(ENFORCEMENTS),
  mechanism: z.string().optional(),
  registry: z.string(),
  line: z.int().min(1),
  paths: texts.describe("The changed files that the rule applies to."),
});

const guide = z.object({
  path: z.string(),
  kind: z.enum(GUIDE_KINDS),
  sha256,
  paths: texts,
  globs: texts.optional(),
  importedBy: z.string().optional(),
});

const toolchain = z.object({
  name: z.string(),
  registry: z.string(),
  status: z.enum(["ran", "unwired", "missing", "crashed", "unknown", "not-measured", "not-applicable"]),
  reason: z.string(),
  ruleIds: texts.describe("The selected `lint` and `format` rules that depend on it."),
  measuredRuleIds: texts.describe("Those that it answered on all of their files."),
});

const ledger = z.object({
  source: z.literal("derived").describe("Coverage comes from the change, never from the agent's own report."),
  entries: z.array(z.object({ skill: z.string(), ruleIds: texts, paths: texts })),
  declared: z.array(
    z.object({
      skill: z.string().nullable(),
      status: z.enum(["bound", "flagged"]).describe("Flagged when the claim could not be tied to a changed file."),
      paths: texts,
      reason: z.string().optional(),
    }),
  ),
});

export const manifestSchema = z
  .object({
    schemaVersion: z.literal(1),
    base: side.extend({ session: z.string().optional() }),
    head: side
      .extend({ ref: z.string().optional() })
      .describe("Its tree leaves out manifests, reviews and acceptances."),
    diffSha256: sha256.optional().describe("Of the patch, when the change was given as one."),
    files: z.array(
      z.object({
        path: z.string(),
        language,
        role: z.enum(FILE_ROLES),
        sha256: sha256.optional().describe("Of its text."),
      }),
    ),
    languages: counts.describe("Changed files by language."),
    skillsRootsSearched: z.array(z.object({ path: z.string(), existed: z.boolean() })),
    registries: z.array(registry),
    selectedRuleIds: texts.describe("The rules that a review must answer."),
    rules: z.array(rule),
    droppedReasons: counts.describe("Rules that were not selected, by reason."),
    coverageGaps: z.array(z.object({ language, paths: texts, reason: z.string() })),
    blockOnCoverageGap: z.boolean(),
    moduleGuides: z.array(guide),
    toolchains: z.array(toolchain),
    selfReport: z.enum(["absent", "empty", "declared"]),
    ledger,
    notApplicable: z.array(z.object({ what: z.string(), status: z.string() })),
    findings: z.array(findingSchema),
    notMeasured: z.array(notMeasuredSchema),
  })
  .meta({ title: "Proofmark criteria manifest" });

export type CriteriaManifest = z.infer<typeof manifestSchema>;
export type ToolchainEntry = z.infer<typeof toolchain>;
