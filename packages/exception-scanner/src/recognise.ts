import { DATE_SHAPE, escapeRegExp, readDate, SIGNAL_KINDS } from "@proofmark/core";
import { startsWithDirective } from "./comment-lines";
import type { Marker } from "./marker";
import { type Parts, splitParts, WORD_CHARACTER } from "./parts";
import { includesId } from "./status";
import { type MarkerTemplate, meaningOf, PLACEHOLDER } from "./template";

/** Names that are shaped like a rule's ID, and common in prose. */
const STANDARD_NAME = /^(?:utf|iso|sha|rfc|http|cve|aes|ieee|ecma|pep|tls|base|x)[-_]?\d/i;
const STAND_IN =
  /^(?:rule[-_]?id|rule|id|signal|kind|markers?|comments?|syntax|x{2,}(?:-[nx\d]+)?|\w{1,20}-(?:n{2,}|x{2,}))$/i;

interface Opening {
  /** The keyword as the comment spells it. */
  keyword: string;
  /** What follows it. */
  after: string;
  /** Parts that the template puts before the keyword. */
  before: string;
}

/** Reads one line of a comment as a marker; undefined when it is anything else. */
export function readMarker(
  body: string,
  template: MarkerTemplate,
  knownIds: readonly string[],
): Pick<Marker, "ruleIds" | "expiry" | "reason" | "template"> | undefined {
  const opening = openingOf(body, template);
  if (!opening) return undefined;
  const known = [...SIGNAL_KINDS, ...knownIds];
  // Runs of separators say nothing more than short ones, and would slow the patterns down.
  const text = `${opening.before}${opening.after}`
    .replace(/\s+/g, " ")
    .replace(/([^\p{L}\p{N}]{8})[^\p{L}\p{N}]+/gu, "$1");
  const parts = splitParts(text, template, (id) => includesId(known, id));
  if (showsPlaceholders(text, parts, known) || !isMeant(opening, parts, template, knownIds)) return undefined;
  return {
    ruleIds: parts.ids,
    ...(parts.expiry && { expiry: { ...readDate(parts.expiry, template.dateOrder), written: parts.expiry } }),
    ...(parts.reason && { reason: parts.reason }),
    template: template.text,
  };
}

/** A marker begins its comment, or follows another tool's directive. Anywhere else it is being talked about. */
function openingOf(body: string, { keyword, keywordAt, slots }: MarkerTemplate): Opening | undefined {
  const words = escapeRegExp(keyword).replace(/[\s:]+/g, "[\\s:]+");
  const directive = startsWithDirective(body) ? "(?:.*?\\s)??" : "";
  const bracket = /^[[(]/.test(slots[keywordAt]?.before.trim() ?? "") ? "" : "\\[?";
  const earlier = `((?:\\S{1,100}\\s){0,${keywordAt}}?)`;
  const ending = `(?!${/\w$/.test(keyword) ? `${WORD_CHARACTER}|[-.'’][a-z]` : "$."})`;
  const match = new RegExp(`^${directive}${earlier}${bracket}(${words})${ending}`, "i").exec(body);
  return match ? { before: match[1] ?? "", keyword: match[2] ?? "", after: body.slice(match[0].length) } : undefined;
}

/** A real marker's reason may hold `Array<Rule>`, so a placeholder counts only where it stands for a missing part. */
function showsPlaceholders(text: string, { ids, expiry, reason }: Parts, known: readonly string[]): boolean {
  if (ids.some((id) => STAND_IN.test(id) && !includesId(known, id))) return true;
  const shown = [...text.matchAll(PLACEHOLDER)]
    .filter(({ index }) => !/\w/.test(text.charAt(index - 1)))
    .map(([placeholder]) => placeholder);
  if (/^(?:REASON|\.{3}|…)$/.test(reason) || shown.includes(reason)) return true;
  if (ids.length > 0 && expiry !== undefined) return false;
  return shown.some((placeholder) => meaningOf(placeholder) !== "other") || /\b(?:DATE|EXPIRY)\b|\.{3}|…/.test(text);
}

/** Whether a comment that begins with the keyword is meant as a marker. In doubt it is not: that blocks nobody. */
function isMeant(opening: Opening, parts: Parts, template: MarkerTemplate, knownIds: readonly string[]): boolean {
  const [id] = parts.ids;
  const dated = parts.expiry !== undefined && new RegExp(`^${DATE_SHAPE}$`, "i").test(parts.expiry);
  const mark = /^\s*([^\s\p{L}\p{N}]?)/u.exec(opening.after)?.[1] ?? "";
  if (id !== undefined && includesId([...SIGNAL_KINDS, ...knownIds], id)) return true;
  if (isCoined(template.keyword)) {
    return dated || id !== undefined || /[:([]/.test(mark) || parts.reason.split(" ").length < 3;
  }

  const expected = /^\s*([^\s\p{L}\p{N}]?)/u.exec(template.slots[template.keywordAt]?.before ?? "")?.[1] ?? "";
  const sameCase =
    opening.keyword.toUpperCase() === template.keyword.toUpperCase() && opening.keyword[0] === template.keyword[0];
  const inForm = expected === "" ? sameCase : mark === expected || mark === ":";
  const ruleLike = id !== undefined && isRuleLike(id);
  if (dated && ruleLike) return true;
  if (template.keywordAt > 0) return dated && opening.before === "" && sameCase && parts.expiryInPlace;
  const bracketed = /[([]/.test(mark) && mark === expected;
  if (dated) return parts.expiryInPlace && inForm && (bracketed || !readsAsSentence(opening, parts, template));
  if (bracketed && /^\s*[([]\s*[)\]]\s*:/.test(opening.after)) return true;
  return inForm && sameCase && ruleLike && (bracketed || sharesFamily(id, knownIds));
}

/** `proofmark-allow`, `@waive`, `lint:ignore`: nobody begins a sentence with such a word by chance. */
function isCoined(keyword: string): boolean {
  return /^@(?!exception$|throws$)|\w[-_:.]\w/.test(keyword);
}

function isRuleLike(id: string): boolean {
  return /^\p{L}[\p{L}\d_.-]*\d$/u.test(id) && !STANDARD_NAME.test(id);
}

/** With no date, an unknown `JIRA-12` is more likely a ticket than a slip for `TS-12`. */
function sharesFamily(id: string, knownIds: readonly string[]): boolean {
  const familyOf = (name: string): string => /^\p{L}*/u.exec(name.toLowerCase())?.[0] ?? "";
  return knownIds.length === 0 || knownIds.some((known) => familyOf(known) === familyOf(id));
}

/** `Exception: the shop is shut until 2020-01-01`, where the template spells its keyword in another case. */
function readsAsSentence({ keyword }: Opening, { ids, reason }: Parts, template: MarkerTemplate): boolean {
  return ids.length === 0 && reason !== "" && keyword !== template.keyword;
}
