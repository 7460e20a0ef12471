import {
  type Environment,
  printable,
  type ReviewerAnswer,
  type ReviewerFault,
  type ReviewerRequest,
  shorten,
  type TokenUse,
} from "@proofmark/core";
import type { ReviewerConfig } from "./schema";

/** It may throw, and its `detail` is not yet masked: `createReviewer` sees to both. */
export type Ask = (request: ReviewerRequest, config: ReviewerConfig, env: Environment) => Promise<ReviewerAnswer>;

const MAX_DETAIL_LENGTH = 300;
const SECRET_VARIABLE = /(secret|passw(or)?d|token|key|credentials?)(_|$)/i;
const SHORTEST_SECRET = 8;

/** Hosts tell most faults in words only. The first match counts. */
const SIGNS: readonly [ReviewerFault, RegExp][] = [
  ["rate-limit", /\b429\b|rate.?limit|usage limit|too many requests|quota|resource.exhausted|hit your .*limit/i],
  ["no-key", /\b401\b|unauthori[sz]ed|not logged in|\/login|api.?key|auth method|authenticat/i],
  ["truncated", /max.output.tokens|output token max|token limit|truncated/i],
  ["refusal", /usage polic|content.filter|safety|recitation|response was blocked/i],
  ["unavailable", /\b(50[0234]|529)\b|overloaded|high demand|unable to connect|ECONNREFUSED|ENOTFOUND|fetch failed/i],
];

export const failed = (fault: ReviewerFault, detail: string): ReviewerAnswer => ({ status: "failed", fault, detail });

export function failedWith(message: string): ReviewerAnswer {
  return failed(SIGNS.find(([, sign]) => sign.test(message))?.[0] ?? "error", message);
}

export function answered(text: string): ReviewerAnswer {
  return text.trim() === "" ? failed("error", "its answer is empty") : { status: "answered", text };
}

export const timedOut = (timeoutMs: number): ReviewerAnswer => failed("timeout", `no answer in ${timeoutMs / 1000} s`);

/** Undefined where nothing was counted. The inputs are added up, since some count cached tokens apart. */
export function tokensOf(inputs: readonly unknown[], output: unknown): TokenUse | undefined {
  const counts = inputs.filter((count) => typeof count === "number");
  if (counts.length === 0 || typeof output !== "number") return undefined;
  return { input: counts.reduce((sum, count) => sum + count), output };
}

/** One short line without secrets. A server may echo a key of any shape, so known values are masked too. */
export function quotable(detail: string, env: Environment, keyVariable: string | undefined): string {
  let text = detail;
  for (const [name, value = ""] of Object.entries(env)) {
    const secret = value.trim();
    const isSecret = name === keyVariable || (SECRET_VARIABLE.test(name) && secret.length >= SHORTEST_SECRET);
    if (isSecret && secret !== "") text = text.replaceAll(secret, "[masked]");
  }
  return printable(shorten(text.replace(/\s+/g, " ").trim(), MAX_DETAIL_LENGTH));
}
