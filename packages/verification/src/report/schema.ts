import * as z from "zod";
import { DOMAINS, RESEARCH_TIERS } from "../config";

/** Most severe first. */
export const CRITIC_SEVERITIES = ["CRITICAL", "HIGH", "MEDIUM", "LOW"] as const;
export const REPORT_VERDICTS = ["PASS", "REQUEST CHANGES", "ESCALATE"] as const;
export const ESCALATION_ACTIONS = ["ask-user", "proceed-unverified", "block"] as const;

export type CriticSeverity = (typeof CRITIC_SEVERITIES)[number];

const text = z.string().default("");
const severity = z.enum(CRITIC_SEVERITIES);
const retrieved = z.string().optional().describe("The day on which it was read.");
const party = z.object({ name: text, tools: z.array(z.string()).default([]).describe("Tools' names, or families.") });

export const verificationReportSchema = z
  .object({
    schemaVersion: z.literal(1).default(1),
    domain: z.enum(DOMAINS),
    topic: text,
    date: z.string().optional().describe("The day of the review, which also dates the Critic's sources."),
    artifact: z
      .object({
        path: z.string(),
        sha256: z.string().describe("Of its text, with LF line ends; of a folder or a change, see `verify prompt`."),
      })
      .optional(),
    generator: party,
    critic: party.extend({
      toolsObserved: z.boolean().optional().describe("Its host reported the tools, and not the model."),
    }),
    round: z.int().min(0),
    maxRounds: z.int().min(0),
    verdict: z.enum(REPORT_VERDICTS),
    sources: z
      .array(z.object({ url: z.string(), retrieved, supports: text }))
      .default([])
      .describe("What the Critic read, beyond its findings' sources."),
    findings: z
      .array(
        z.object({
          severity,
          locator: text,
          summary: z.string(),
          detail: text,
          sources: z.array(z.string()).default([]),
          retrieved,
        }),
      )
      .default([]),
    research: z
      .object({
        tier: z.enum(RESEARCH_TIERS).optional().describe("Without one, `research.default_tier` applies."),
        question: text,
        claims: z
          .array(
            z.object({
              number: z
                .int()
                .min(0)
                .optional()
                .describe("What findings call it, where that is not its place in the list."),
              claim: z.string(),
              source: text,
              retrieved,
              severity: severity.optional(),
            }),
          )
          .default([]),
      })
      .optional(),
    implementation: z
      .object({
        level: z.enum(["1", "2", "3", "4-blocked"]),
        levelReason: text,
        libraryConstraint: z.string().default("none"),
        agreeing: z.int().min(0).optional().describe("How many tests did the same on both."),
        differences: z
          .array(z.object({ test: z.string(), generator: z.string(), critic: z.string(), severity }))
          .default([]),
        blocked: z.string().optional().describe("For level 4: why it could not be tried."),
      })
      .optional(),
    design: z
      .object({
        alternative: text,
        adr: z.string().optional().describe("The ADR's path, in a report with no `artifact`."),
      })
      .optional(),
    escalation: z
      .object({
        topic: text,
        tier: text.describe("The final tier, or outside research the domain."),
        iterations: text,
        generatorPosition: text,
        criticPosition: text,
        disagreement: text,
        action: z.enum(ESCALATION_ACTIONS).optional(),
      })
      .optional(),
  })
  .meta({ title: "Proofmark verification report" });

export type VerificationReport = z.output<typeof verificationReportSchema>;
