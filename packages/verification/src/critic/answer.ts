import { jsonInAnswer, maskSecrets } from "@proofmark/core";
import * as z from "zod";
import type { Domain } from "../config";
import { CRITIC_SEVERITIES } from "../report/schema";

const MAX_ITEMS = 200;

const text = z.string().default("");
const list = <Item extends z.ZodType>(item: Item) => z.array(item).max(MAX_ITEMS);
const severity = z.preprocess((word) => String(word).trim().toUpperCase(), z.enum(CRITIC_SEVERITIES));

const common = z.object({
  tools: list(z.string()).default([]).describe("The name of every tool that you used."),
  sources: list(z.object({ url: z.string(), supports: text }))
    .default([])
    .describe("Every page that you opened and rely on."),
  findings: list(
    z.object({
      severity,
      locator: text.describe("The claim, test or section that it is about."),
      summary: z.string().min(1),
      detail: text,
      sources: list(z.string()).default([]),
    }),
  ),
  position: text.describe("Your view of the whole, in two sentences."),
});

const ANSWERS = {
  research: common.extend({
    question: text.describe("What the document sets out to answer."),
    claims: list(
      z.object({
        claim: z.string().min(1),
        source: text.describe("The address that the document gives for it, or nothing."),
        retrieved: text.describe("The date that the document gives for that source, or nothing."),
      }),
    ).min(1),
  }),
  implementation: common.extend({
    level: z.preprocess(String, z.enum(["1", "2", "3", "4-blocked"])),
    levelReason: text.describe("For a level above 1: why the lower ones would have shown nothing."),
    libraryConstraint: z.string().default("none").describe("The library that the criteria demand, or `none`."),
    blocked: text.describe("For level 4: what you would have tried, what it needs, and what you built instead."),
  }),
  design: common.extend({
    counterProposal: z.object({
      alternative: z.string().min(1).describe("Its name."),
      context: z.string().describe("The ADR's constraints, all of which it keeps."),
      decision: z.string().describe("One or two sentences."),
      positive: list(z.string()),
      negative: list(z.string()),
      neutral: list(z.string()),
      evidence: list(z.object({ url: z.string(), supports: text })),
    }),
  }),
};

export const revisionSchema = z.object({
  edits: list(
    z.object({
      path: z.string(),
      find: z.string().describe("Text that stands exactly once in that file."),
      replace: z.string(),
    }),
  ),
  position: text.describe("What you changed, and where you disagree with the Critic."),
});

export type Answer<Of extends Domain = Domain> = z.output<(typeof ANSWERS)[Of]>;

/** Every key is required in it and nothing is bounded, since some hosts enforce no other kind of schema. */
export function formOf(schema: z.ZodType): object {
  const unwanted = new Set(["$schema", "default", "minLength", "minItems", "maxItems"]);
  return JSON.parse(JSON.stringify(z.toJSONSchema(schema), (key, value) => (unwanted.has(key) ? undefined : value)));
}

export const answerForm = (domain: Domain): object => formOf(ANSWERS[domain]);

export function readJson<Value>(schema: z.ZodType<Value>, said: string, key: string): Value | string[] {
  const found = jsonInAnswer(said, key);
  if ("fault" in found) return [`The answer cannot be read: ${found.fault}.`];
  const { data, error } = schema.safeParse(found.value);
  return error ? error.issues.map(({ path, message }) => `\`${path.join(".")}\`: ${message}.`) : data;
}

/** The answer with its secrets masked, or what is wrong with it. */
export function readAnswer(domain: Domain, said: string): Answer | string[] {
  const answer = readJson<Answer>(ANSWERS[domain], said, "findings");
  return JSON.parse(JSON.stringify(answer), (_, value) => (typeof value === "string" ? maskSecrets(value) : value));
}
