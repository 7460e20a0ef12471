import { type DateOrder, ProofmarkError, shorten } from "@proofmark/core";
import { stripDelimiters } from "./comment-lines";

/** `other` is a part that Proofmark has no use for, such as an owner or a ticket. */
export type Meaning = "id" | "expiry" | "reason" | "other";

interface Slot {
  meaning: Meaning;
  /** The template's text between the previous placeholder, or the keyword, and this one. */
  before: string;
}

export interface MarkerTemplate {
  /** As written. */
  text: string;
  /** The words that announce a marker, such as `exception`. */
  keyword: string;
  /** How many of the slots come before the keyword. */
  keywordAt: number;
  /** The keyword's longest word, in lower case. */
  literal: string;
  slots: Slot[];
  dateOrder?: DateOrder;
}

const MAX_TEMPLATE_LENGTH = 300;

export const PLACEHOLDER =
  /<[^<>\n]{1,40}>|\$?\{\{?[^{}\n]{1,40}\}\}?|\$[A-Za-z_]{2,40}|%[\w-]{1,40}%|\[(?:rule[-_ ]?id|id|rule|reason|expiry|date)\]|\b(?:YYYY-MM-DD|DD\/MM\/YYYY|MM\/DD\/YYYY)\b/gi;
const BARE_PLACEHOLDER = /\b(?:RULE[-_]?ID|RULE|ID|REASON|EXPIRY|DATE|YYYY-MM-DD)\b(?![=:]\s?[A-Z]{2})/g;

/** In the order of testing: `<why this rule does not apply>` is a reason, and `<ticket-id>` no rule. */
const MEANINGS: readonly [Meaning, RegExp][] = [
  ["reason", /reason|why|justif|explan|rationale|because|motiv/],
  ["expiry", /expir|until|yyyy|deadline|sunset|\bends?\b|\bdue\b|review/],
  ["other", /ticket|issue|owner|author|approv|jira|link|url|user|added|created|since|start/],
  ["expiry", /date/],
  ["id", /\bids?\b|rule|code|check|signal/],
  ["reason", /text|comment|description|note|message/],
];

/** Words that introduce a part, and so are not the keyword's. */
export const LABELS = {
  id: ["rule-id", "rule_id", "rule id", "rules", "rule", "id"],
  expiry: ["expires on", "expires", "expiry", "expiration", "expire", "valid until", "until", "till", "through"],
  reason: ["reason", "because", "why", "justification"],
} as const;

const TRAILING_LABEL = new RegExp(`[\\s:([]+(?:${Object.values(LABELS).flat().join("|")})$`, "i");

/** Throws `MARKER_TEMPLATE_INVALID`. `origin` is the file, and line, that gives the template. */
export function compileMarkerTemplate(template: string, origin: string): MarkerTemplate {
  const refuse = (fault: string): never => {
    const message = `${origin}: cannot interpret the exception_marker "${shorten(template, 100)}": ${fault}.`;
    throw new ProofmarkError("MARKER_TEMPLATE_INVALID", message, {
      help: 'Write a keyword and placeholders, as in "// exception(<id>): <reason> until <expiry>".',
    });
  };
  if (template.length > MAX_TEMPLATE_LENGTH) refuse(`it is longer than ${MAX_TEMPLATE_LENGTH} characters`);
  const body = stripDelimiters(template.trim().normalize("NFC"));
  const { slots, dateOrder } = [PLACEHOLDER, BARE_PLACEHOLDER].map((form) => slotsOf(body, form)).find(hasId) ?? {};
  if (!slots) return refuse("it has no placeholder for the rule's ID");

  const keywordAt = slots.findIndex(({ before }) => /[\p{L}\p{N}]/u.test(before));
  const lead = slots[keywordAt];
  if (!lead || slots.slice(0, keywordAt).some(({ meaning }) => meaning === "reason")) {
    return refuse("it needs a keyword before the reason, to tell a marker from any other comment");
  }
  const words = /@?[\p{L}\p{N}](?:.*[\p{L}\p{N}])?/u.exec(lead.before)?.[0] ?? "";
  const keyword = words.replace(TRAILING_LABEL, "");
  lead.before = lead.before.slice(lead.before.indexOf(keyword) + keyword.length);
  const [literal = ""] = keyword
    .toLowerCase()
    .split(/[\s:]+/)
    .sort((a, b) => b.length - a.length);
  return { text: template.trim(), keyword, keywordAt, literal, slots, ...(dateOrder && { dateOrder }) };
}

function slotsOf(body: string, form: RegExp): Pick<MarkerTemplate, "slots" | "dateOrder"> {
  const slots: Slot[] = [];
  let dateOrder: DateOrder | undefined;
  let end = 0;
  for (const { 0: placeholder, index } of body.matchAll(form)) {
    const meaning = meaningOf(placeholder);
    const repeated = slots.some((slot) => slot.meaning === meaning);
    slots.push({ meaning: repeated ? "other" : meaning, before: body.slice(end, index) });
    if (/dd\Wmm\Wyyyy/i.test(placeholder)) dateOrder = "day-first";
    if (/mm\Wdd\Wyyyy/i.test(placeholder)) dateOrder = "month-first";
    end = index + placeholder.length;
  }
  return { slots, dateOrder };
}

export function meaningOf(placeholder: string): Meaning {
  const words = placeholder.replace(/([a-z])([A-Z])|_/g, "$1 $2").toLowerCase();
  return MEANINGS.find(([, shape]) => shape.test(words))?.[0] ?? "other";
}

function hasId({ slots }: Pick<MarkerTemplate, "slots">): boolean {
  return slots.some(({ meaning }) => meaning === "id");
}

export const BUILT_IN_TEMPLATE = compileMarkerTemplate("proofmark-allow <id> until <YYYY-MM-DD>: <reason>", "built-in");
