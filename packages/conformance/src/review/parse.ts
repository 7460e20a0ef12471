import { jsonInAnswer } from "@proofmark/core";
import { type Review, reviewSchema } from "./schema";

const MAX_DEPTH = 6;
const SPELLINGS: Readonly<Record<string, string>> = {
  passed: "pass",
  violation: "violated",
  "n/a": "not-applicable",
  notapplicable: "not-applicable",
  critical: "blocking",
  high: "blocking",
  medium: "important",
  low: "suggestion",
};
const KEYS =
  "schemaVersion manifestSha256 reviewer verdicts findings ruleId verdict reason evidence path line quote severity message";
const KEY_BY_SPELLING = new Map(KEYS.split(" ").map((key) => [key.toLowerCase(), key]));

/**
 * A review as a model or a person wrote it: perhaps fenced, in another letter case, or with numbers in quotes.
 * `known` fills keys that it leaves out.
 */
export function parseReview(text: string, known: Partial<Review> = {}): { review: Review } | { fault: string } {
  const found = jsonInAnswer(text, "verdicts");
  if ("fault" in found) return found;
  const parsed = reviewSchema.safeParse({ ...known, ...(tidied(found.value, "", 0) as object) }, { reportInput: true });
  if (parsed.success) return { review: parsed.data };
  const faults = parsed.error.issues.slice(0, 5).map(({ path, input, message }) => {
    const key = path.join(".").replace(/\.(\d+)/g, "[$1]");
    return input === undefined ? `${key} is missing` : `${key}: ${message.replace(/^Invalid \w+: /, "")}`;
  });
  return { fault: faults.join("; ") };
}

function tidied(value: unknown, key: string, depth: number): unknown {
  if (typeof value === "string") return tidiedText(value, key);
  if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return value;
  if (Array.isArray(value)) return value.map((item) => tidied(item, key, depth + 1));
  const entries = Object.entries(value).flatMap(([written, inner]) => {
    const name = KEY_BY_SPELLING.get(written.toLowerCase().replace(/[-_ ]/g, ""));
    return name && inner !== null ? [[name, tidied(inner, name, depth + 1)]] : [];
  });
  return Object.fromEntries(entries);
}

function tidiedText(written: string, key: string): unknown {
  const text = written.trim();
  if (key === "line" && /^\d{1,9}$/.test(text)) return Number(text);
  if (key === "path") return text.replace(/^\.[\\/]/, "");
  if (key === "manifestSha256") return text.toLowerCase();
  if (key !== "verdict" && key !== "severity") return text;
  const word = text.toLowerCase().replace(/[_ ]/g, "-");
  return Object.hasOwn(SPELLINGS, word) ? SPELLINGS[word] : word;
}
