import { DATE_SHAPE, readDate } from "@proofmark/core";

const PLACEHOLDER = /^(?:<[^<>]*(?:<[^<>]*>[^<>]*)?>(?: ?\/ ?<[^<>]*>)?|\.{3}|…|yyyy-mm-dd|tbd|todo)$/i;
const NOTHING = /^\(?(?:none|n\/a|not applicable|なし|\p{Pd}+)\)?(?:\.?$| ?[(—–;] ?\S| - )/iu;
const CHOICES = /^(?:research ?\| ?implementation ?\| ?design|T1 ?\| ?T2 ?\| ?T3|1 ?\| ?2 ?\| ?3 ?\| ?4.{0,10})$/i;
const URL_OR_HOST =
  /https?:\/\/[^\s<>"`|　-〿＀-￯]{1,2000}|(?<![\w./@:-])(?:[a-z\d-]{1,63}\.){1,5}(?:com|org|net|dev|io|ai|to|jp|eu|gov|rs)\/[^\s<>"`|]{0,2000}/gi;
const DATE = new RegExp(`(?<![\\w/])${DATE_SHAPE}`, "i");

/** What a template leaves for its user to fill in. */
export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text.trim()) || CHOICES.test(text.trim());
}

/** Empty, a placeholder, or a way of writing "nothing". */
export function isUnfilled(text: string): boolean {
  const line = text.replace(/\s+/g, " ").trim();
  return line === "" || isPlaceholder(line) || NOTHING.test(line);
}

/** The web addresses in a text, also those written without `https://`. */
export function linksIn(text: string): string[] {
  const links = [...text.matchAll(URL_OR_HOST)].map(([link]) => withoutClosingMarks(link));
  return [...new Set(links.map((link) => (/^https?:\/\//i.test(link) ? link : `https://${link}`)))];
}

export function withoutLinks(text: string): string {
  return text.replace(URL_OR_HOST, " ");
}

/** What a source field cites. An RFC's number is as good as its address. */
export function citationsIn(source: string): string[] {
  const links = linksIn(source);
  if (links.length > 0) return links;
  return [...source.matchAll(/\bRFC ?(\d{1,5})\b/gi)].map(
    ([, number]) => `https://www.rfc-editor.org/rfc/rfc${number}`,
  );
}

/** The first date outside a link, as written. */
export function dateIn(text: string): string | undefined {
  return DATE.exec(withoutLinks(text))?.[0];
}

/** Each day that the date in a text can mean: none, one, or two for `01/02/2026`. */
export function daysIn(text: string): string[] {
  const reading = readDate(dateIn(text) ?? "");
  if (reading.status === "invalid") return [];
  return reading.status === "date" ? [reading.date] : reading.dates;
}

/** Letters and digits in lower case, so that spellings of one name compare equal. */
export function spelling(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "");
}

function withoutClosingMarks(link: string): string {
  const surplus = (open: string, close: string): number => link.split(close).length - link.split(open).length;
  const unopened: Record<string, number> = { ")": surplus("(", ")"), "]": surplus("[", "]") };
  let end = link.length;
  for (let last = link.charAt(end - 1); ; last = link.charAt(--end - 1)) {
    const left = unopened[last] ?? 0;
    if (left > 0) unopened[last] = left - 1;
    else if (!/[.,;:!?'*]/.test(last)) return link.slice(0, end);
  }
}
