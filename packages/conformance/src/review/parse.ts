import { jsonInAnswer, MAX_FILE_BYTES } from "@proofmark/core";
import { type Review, reviewSchema } from "./schema";

const MAX_DEPTH = 6;
/** They bound the number of values, each of which costs memory to check. 2,000 answers take about 30,000. */
const MAX_MARKS = 200_000;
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
/** What people type that JSON forbids, looked for outside strings. */
const SLIPS: readonly [RegExp, string][] = [
  [/[“”]/, "curly quotes"],
  [/\u00a0/, "a no-break space"],
  [/\/[/*]/, "a comment"],
  [/'/, "single quotes"],
  [/,\s*[\]}]/, "a comma before a closing bracket"],
  [/\b(?:NaN|Infinity|None|undefined)\b/, "a value such as NaN or None"],
];
const KEYS =
  "schemaVersion manifestSha256 reviewer verdicts findings ruleId verdict reason evidence path line quote severity message";
const KEY_BY_SPELLING = new Map(KEYS.split(" ").map((key) => [key.toLowerCase(), key]));

/**
 * A review as a model or a person wrote it: perhaps fenced, in another letter case, or with numbers in quotes.
 * `known` fills keys that it leaves out.
 */
export function parseReview(text: string, known: Partial<Review> = {}): { review: Review } | { fault: string } {
  if (text.length > MAX_FILE_BYTES) return { fault: `it is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB` };
  if (text.split(/[,[{]/, MAX_MARKS + 1).length > MAX_MARKS)
    return { fault: `it has more than ${MAX_MARKS} commas and brackets` };
  const spelled = [...text.matchAll(/(?<!\\)"(verdicts)"\s*:/gi)].at(-1)?.[1];
  const found = jsonInAnswer(text, spelled ?? "verdicts");
  if ("fault" in found) return { fault: found.fault + syntaxFault(text) };
  const parsed = reviewSchema.safeParse({ ...known, ...(tidied(found.value, "", 0) as object) }, { reportInput: true });
  if (parsed.success) return { review: parsed.data };
  const faults = parsed.error.issues.slice(0, 5).map(({ path, input, message }) => {
    const key = path.join(".").replace(/\.(\d+)/g, "[$1]");
    return input === undefined ? `${key} is missing` : `${key}: ${message.replace(/^Invalid \w+: /, "")}`;
  });
  return { fault: faults.join("; ") };
}

/** Where a file that is meant as JSON alone goes wrong, if the parser says. */
function syntaxFault(text: string): string {
  if (!/^\s*\{/.test(text)) return "";
  try {
    JSON.parse(text);
    return "";
  } catch (error) {
    const at = /at position (\d+)/.exec(String(error))?.[1];
    if (Number(at) >= text.trimEnd().length) return "";
    const line = at === undefined ? "" : ` at line ${text.slice(0, Number(at)).split("\n").length}`;
    const bare = text.replace(/\\./g, "").replace(/"[^"\n]*"/g, '""');
    const [, cause] = SLIPS.find(([sign]) => sign.test(bare)) ?? [];
    return line || cause ? ` (${cause ?? "a syntax error"}${line})` : "";
  }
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
  if (key === "ruleId") return text.normalize("NFC");
  if (key === "manifestSha256") return text.toLowerCase();
  if (key !== "verdict" && key !== "severity") return text;
  const word = text.toLowerCase().replace(/[_ ]/g, "-");
  return Object.hasOwn(SPELLINGS, word) ? SPELLINGS[word] : word;
}
