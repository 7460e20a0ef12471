import * as z from "zod";

export const CONFIG_FILE = ".claude/verification.yml";
export const DOMAINS = ["research", "implementation", "design"] as const;
export type Domain = (typeof DOMAINS)[number];
/** Strictest first. */
export const RESEARCH_TIERS = ["T1", "T2", "T3"] as const;
export type ResearchTier = (typeof RESEARCH_TIERS)[number];

const MAX_ROUNDS = 10;
const ROUNDS_HELP = `Write a number from 1 to ${MAX_ROUNDS}. To have no rounds, write \`enabled: false\``;
const rounds = z.int().min(1, ROUNDS_HELP).max(MAX_ROUNDS, ROUNDS_HELP);
const override = z.strictObject({ max_iterations: z.int().min(0).max(MAX_ROUNDS).optional() }).optional();
const HOST_AND_PATH = /^(https?:\/\/)?(\*\.)?[\p{L}\p{M}\p{N}_.-]+(:\d+)?(\/\S*)?$/iu;
const hosts = z.array(
  z
    .string()
    .refine(
      (entry) => HOST_AND_PATH.test(entry.trim()),
      "Write one host, and perhaps the start of a path, such as docs.example.com/api",
    ),
);
const paths = z.array(
  z
    .string()
    .refine(
      (path) => path !== "" && !/^([/\\~]|[A-Za-z]:)|(^|[/\\])\.\.([/\\]|$)/.test(path),
      "Write a path from the repository's root, without `..`",
    ),
);

/** The defaults are those of a file that exists. Without one, research is off too. */
export const verificationSchema = z
  .strictObject({
    schemaVersion: z.literal(1).optional(),
    research: z
      .strictObject({
        enabled: z.boolean().default(true),
        max_iterations: rounds.default(2),
        default_tier: z.enum(RESEARCH_TIERS).default("T2"),
        external_facts_only: z
          .boolean()
          .default(true)
          .describe("The Critic checks only claims about the outside world."),
        tier_overrides: z.strictObject({ T1: override, T2: override, T3: override }).default({}),
      })
      .prefault({}),
    implementation: z
      .strictObject({ enabled: z.boolean().default(false), max_iterations: rounds.default(1) })
      .prefault({}),
    design: z
      .strictObject({
        enabled: z.boolean().default(false),
        max_iterations: rounds.default(1),
        paths: paths.default([]).describe("Where ADRs are, in place of the usual folders."),
      })
      .prefault({}),
    citation_discipline: z
      .strictObject({
        enabled: z.boolean().default(true),
        paths: paths.default([]).describe("Folders, files or globs, in place of the usual ones."),
        escape_comment_pattern: z
          .string()
          .overwrite((pattern) => pattern.replaceAll("\u00a0", " "))
          .regex(/\S.*<reason>/, "Put <reason> where the reason goes")
          .default("<!-- cite-allow: <reason> -->"),
        sources: z
          .strictObject({ primary: hosts.default([]), secondary: hosts.default([]) })
          .prefault({})
          .describe("More hosts, each with its subdomains and perhaps the start of a path."),
      })
      .prefault({}),
  })
  .meta({ title: CONFIG_FILE });

export type VerificationConfig = z.output<typeof verificationSchema>;

export function withoutConfigFile(): VerificationConfig {
  return verificationSchema.parse({ research: { enabled: false } });
}

/** How many rounds a domain allows. A T3 question has no Critic, unless its override gives it rounds. */
export function roundCap(
  config: VerificationConfig,
  domain: Domain,
  tier: ResearchTier = config.research.default_tier,
): number {
  if (domain !== "research") return config[domain].max_iterations;
  const { tier_overrides, max_iterations } = config.research;
  return tier_overrides[tier]?.max_iterations ?? (tier === "T3" ? 0 : max_iterations);
}
