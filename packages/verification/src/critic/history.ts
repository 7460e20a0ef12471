import * as z from "zod";
import { DOMAINS, type Domain, RESEARCH_TIERS, type ResearchTier } from "../config";
import { REPORT_VERDICTS } from "../report/schema";

const entrySchema = z.object({
  action: z.enum(["round", "revision", "reopen"]),
  domain: z.enum(DOMAINS),
  path: z.string(),
  sha256: z.string(),
  round: z.int().optional(),
  verdict: z.enum(REPORT_VERDICTS).optional(),
  tier: z.enum(RESEARCH_TIERS).optional(),
  generatorTools: z.array(z.string()).default([]),
  position: z.string().optional(),
});

/** What the audit chain keeps of a step. */
export type Entry = z.input<typeof entrySchema>;

export interface History {
  /** Since the last pass or reopening. */
  rounds: number;
  /** The latest round, unless it was reopened since. */
  last?: Entry | undefined;
  /** The strictest that it was ever given. */
  tier?: ResearchTier | undefined;
  generatorTools: string[];
  /** What the Generator last said. */
  position?: string | undefined;
}

/** One artifact's past, from the payloads of a chain's events. A copy or a rename of a text keeps that text's past. */
export function historyOf(
  payloads: readonly unknown[],
  { domain, path, sha256 }: { domain: Domain; path: string; sha256: string },
): History {
  const entries = payloads
    .flatMap((one) => entrySchema.safeParse(one).data ?? [])
    .filter((one) => one.domain === domain);
  const paths = new Set([path, ...entries.filter((one) => one.sha256 === sha256).map((one) => one.path)]);
  const own = entries.filter((one) => paths.has(one.path));
  const open = own.slice(own.findLastIndex(({ action, verdict }) => action === "reopen" || verdict === "PASS") + 1);
  const latest = own.findLast(({ action }) => action !== "revision");
  return {
    rounds: open.filter(({ action }) => action === "round").length,
    last: latest?.action === "round" ? latest : undefined,
    tier: strictest(own.map(({ tier }) => tier)),
    generatorTools: [...new Set(open.flatMap(({ generatorTools }) => generatorTools))],
    position: open.findLast(({ action }) => action === "revision")?.position,
  };
}

export function strictest(tiers: readonly (ResearchTier | undefined)[]): ResearchTier | undefined {
  return RESEARCH_TIERS.find((tier) => tiers.includes(tier));
}
