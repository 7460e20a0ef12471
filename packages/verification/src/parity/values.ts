import { shorten } from "@proofmark/core";

const SEVERITIES = ["PASS", "MINOR", "MAJOR", "BLOCKING"] as const;
const MAX_QUOTED = 60;
export const MAX_LINE = 400;

/** A value is null when it is missing or unreadable. */
export interface Rating {
  score: number | null;
  severity: (typeof SEVERITIES)[number] | null;
}

export interface Review extends Rating {
  /** In lower case, with hyphens: `code-architect`. */
  persona: string | null;
  round: number | null;
  /** One phrase for each fault, such as "has no score". */
  malformed: string[];
}

/** Blocks and events are both typed by agents, so they are read alike. */
export function readReview(written: Record<string, unknown>): Review {
  const malformed: string[] = [];
  function read<T>(field: string, parse: (text: string) => T | null, expected: string): T | null {
    const text = textOf(written[field]);
    const value = parse(text);
    if (text === "") malformed.push(`has no ${field}`);
    else if (value === null)
      malformed.push(`has the ${field} "${shorten(text, MAX_QUOTED)}", which is not ${expected}`);
    return value;
  }
  return {
    persona: read("persona", parsePersona, "a name"),
    round: read("round", parseRound, "a whole number from 1"),
    score: read("score", parseScore, "a number from 0 to 1"),
    severity: read("severity", parseSeverity, `one of ${SEVERITIES.join(", ")}`),
    malformed,
  };
}

function textOf(value: unknown): string {
  if (value === undefined || value === null) return "";
  return (typeof value === "string" ? value : JSON.stringify(value)).trim().slice(0, MAX_LINE);
}

export function parsePersona(text: string): string | null {
  const words = shorten(text, MAX_QUOTED)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  if (!words) return null;
  const name = words.join("-").replace(/-(?:persona|reviewer|review)$/, "");
  return name.replace(/^(code|impl)(?:ementation)?-?(architect|security)$/, "$1-$2");
}

function parseRound(text: string): number | null {
  return /^\d{1,6}$/.test(text) && Number(text) >= 1 ? Number(text) : null;
}

/** What stands before a remark, as in `0.78 (up from 0.6)` or `MAJOR - no retries`. */
function withoutRemark(text: string): string {
  const [value = ""] = text.split(/ ?\(| \p{Pd}{1,2} (?![\d.])|[—;]|[.,] /u);
  return value.replace(/[^\p{L}\p{N}%]+$/u, "").replace(/^[^\p{L}\p{N}\p{Pd}−.,<>]+/u, "");
}

function parseScore(text: string): number | null {
  const number = /^(\d+(?:[.,]\d+)?|[.,]\d+)(?: ?\/ ?1(?:[.,]0+)?)?$/.exec(withoutRemark(text))?.[1];
  const score = Number(number?.replace(",", "."));
  return score <= 1 ? score : null;
}

function parseSeverity(text: string): Rating["severity"] {
  const word = withoutRemark(text).toUpperCase();
  return SEVERITIES.find((severity) => severity === word) ?? null;
}
