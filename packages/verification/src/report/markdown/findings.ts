import { type Block, LITERAL, plain } from "../outline";
import type { Refuse } from "../refuse";
import { CRITIC_SEVERITIES, type CriticSeverity, type VerificationReport } from "../schema";
import { citationsIn, dateIn, isPlaceholder, isUnfilled, linksIn } from "../values";
import { type Entry, entriesIn, valuesOf, withoutPlaceholder } from "./fields";
import { rowsIn, type Section } from "./sections";
import { leadingSeverity, severitiesIn, severityAt } from "./severity";

type Finding = VerificationReport["findings"][number];
type Source = VerificationReport["sources"][number];
type Head = { locator: string; severity: CriticSeverity | undefined; summary: string };

export interface CriticNotes {
  findings: Finding[];
  sources: Source[];
  /** As written, with `LITERAL` marks. */
  tools: string[];
}

const LABELS = {
  source: /^(?:critics?)?(?:primary)?sources?(?:url|cited|consulted)?(?:critic)?$/,
  tools: /^tool(?:s|family|families)?(?:used)?(?:critic)?$/,
  retrieved: /^retrieved(?:on)?$/,
  detail: /^(?:details?|supports)$/,
  severity: /^severity$/,
};
type Note = Entry<keyof typeof LABELS>;

const COLUMNS = {
  number: /^(?:number|no|id)$/,
  summary: /^(?:failureshape|finding|summary|reason|issue)/,
  severity: /^severity/,
  detail: /^detail/,
  locator: /^(?:claim|test|locator)/,
  source: /source/,
  retrieved: /^retrieved/,
};
const BRACKETED = new RegExp(`^\\[(.{0,2000}?)(?<!${LITERAL})\\](.*)`, "s");
const LOCATED = /^(.{0,40}?\b(?:claims?|tests?|failure[- ]shapes?|finding) ?#?\d+)\]?[ :：(\p{Pd}]+(.*)/isu;
const TALLY_OF_NONE = /^(?:0|no|none)(?: (?:findings?|issues?))?(?: (?:found|open))?\.?$/i;
const PAST = /\b(?:resolved|addressed|fixed|closed|withdrawn|previous|earlier|prior|history|examples?)\b/i;
const NOTHING_OPEN = /\b(?:no|none|zero|not|nothing|neither|only)\b/i;

/** `generators` are the Generator's links, which a finding may quote without citing them. */
export function readCriticNotes(
  blocks: readonly Block[],
  generators: ReadonlySet<string>,
  refuse: Refuse,
): CriticNotes {
  const prose = blocks.filter(({ kind }) => kind !== "row" && kind !== "table-head");
  const notes: CriticNotes = { findings: findingRows(blocks, "", refuse), sources: [], tools: [] };
  for (const group of groupsOf(entriesIn(prose, LABELS), refuse)) {
    const values = (name: Note["name"]) => group.notes.filter((note) => note.name === name).flatMap(valuesOf);
    const [cited, remarks] = [values("source").map(plain), values(undefined).map(plain)];
    const { locator, severity: leading, summary: first } = group.head;
    const rating = group.notes.find(({ name }) => name === "severity");
    const severity = leading
      ? CRITIC_SEVERITIES.find(
          (one) => one === leading || one === leadingSeverity(plain(rating?.value ?? ""))?.severity,
        )
      : rating && severityAt(rating.value, rating.block.line, refuse);
    const sources = group.notes.some(({ name }) => name === "source")
      ? cited.flatMap((text) => (linksIn(text).length > 0 ? linksIn(text) : text))
      : citationsIn([first, ...remarks, ...values("detail").map(plain)].join(" ")).filter(
          (url) => !generators.has(url),
        );
    const date =
      values("retrieved").map(plain)[0] ?? dateIn(/retrieved.*/is.exec(`${first} ${remarks}`)?.[0] ?? cited.join(" "));
    const retrieved = date === undefined ? {} : { retrieved: date };
    const summary = first || (remarks.shift() ?? "");
    const detail = [...values("detail").map(plain), ...remarks].join(" ");
    notes.tools.push(...values("tools"));
    // A heading or a tally of one severity, with nothing under it, is no finding.
    const isEmpty = !group.hasLocator && (isUnfilled(summary) || TALLY_OF_NONE.test(summary));
    if (severity && !isEmpty) notes.findings.push({ severity, locator, summary, detail, sources, ...retrieved });
    else for (const url of sources) notes.sources.push({ url, ...retrieved, supports: detail });
  }
  return notes;
}

/** A section that the template does not have, but with findings in its form that are not said to be past. */
export function holdsFindings({ name, title, blocks }: Section, round: number): boolean {
  const isPast = PAST.test(title) || Number(/\bround ?#?(\d+)/i.exec(title)?.[1] ?? round) < round;
  const isFinding = ({ kind, isQuoted, parts }: Block) =>
    kind === "bullet" && !isQuoted && leadingSeverity(BRACKETED.exec(parts[0] ?? "")?.[2] ?? "") !== undefined;
  return name === "other" && !isPast && blocks.some(isFinding);
}

/** Findings that are a table's rows. `prefix` and a row's number make its locator. */
export function findingRows(blocks: readonly Block[], prefix: string, refuse: Refuse): Finding[] {
  return rowsIn(blocks, COLUMNS, "severity").flatMap((row) => {
    // The template's example row has a severity already.
    if (isPlaceholder(row.summary) && isUnfilled(row.detail)) return [];
    const severity = severityAt(row.severity, row.line, refuse);
    const locator = plain(prefix ? `${prefix} #${row.number}` : row.locator.replace(/^#?(?=\d)/, "Claim #"));
    const [summary, detail, retrieved] = [
      plain(row.summary),
      withoutPlaceholder(row.detail),
      dateIn(plain(row.retrieved)),
    ];
    const sources = citationsIn(plain(row.source));
    return severity ? { severity, locator, summary, detail, sources, ...(retrieved && { retrieved }) } : [];
  });
}

interface Group {
  head: Head;
  hasLocator: boolean;
  block: Block;
  notes: Note[];
}

/** Each finding or remark with the lines that belong to it. */
function groupsOf(entries: readonly Note[], refuse: Refuse): Group[] {
  const groups: Group[] = [];
  for (const entry of entries) {
    const { name, value, block } = entry;
    const open = groups.at(-1);
    const isUnder =
      open && block.kind !== "heading" && (open.block.kind === "heading" || block.depth > open.block.depth);
    const isNested = isUnder && open.block.kind === "bullet" && open.head.severity !== undefined;
    const head = name ? undefined : headOf(entry, isNested, refuse);
    // A source of its own, and not one of the finding or the source before it.
    const isNewSource =
      name === "source" && !isUnder && open?.block !== block && (open?.block.kind === "bullet" || !open?.head.severity);
    if (open && !head && !isNewSource && (name || isUnder)) open.notes.push(entry);
    else {
      const remark = { locator: "", severity: undefined, summary: name ? "" : withoutPlaceholder(value) };
      groups.push({ head: head ?? remark, hasLocator: BRACKETED.test(value), block, notes: name ? [entry] : [] });
    }
  }
  return groups;
}

function headOf({ value, block }: Note, isNested: boolean | undefined, refuse: Refuse): Head | undefined {
  const [, place, after = ""] = BRACKETED.exec(value) ?? LOCATED.exec(plain(value)) ?? [];
  const located = place === undefined ? undefined : leadingSeverity(after);
  if (place !== undefined && located) {
    const locator = plain(place.replace(/^\W{0,2}(?:research|implementation|design) ?(?:\/|$)/i, ""));
    return {
      locator,
      severity: located.severity,
      summary: summaryIn(located.rest),
    };
  }
  const text = plain(value);
  const leading = leadingSeverity(text);
  const named = severitiesIn(text);
  const isLegend = /\b(?:CRITICAL|HIGH|MEDIUM)(?:: 0)?(?: ?[/,|] ?| or )(?:HIGH|MEDIUM|LOW)\b/.test(text);
  if (isLegend) return undefined;
  if (leading && (named.length > 0 || /^(?: ?[:：\])—–]| -|$)/.test(leading.rest))) {
    return { locator: locatorIn(text), severity: leading.severity, summary: summaryIn(leading.rest) };
  }
  if (isNested || block.isQuoted) return undefined;
  const word = /^ ?[:：] ?(\S+?)(?: ?[—–]| -|$)/.exec(BRACKETED.test(value) ? after : "")?.[1];
  if (word !== undefined && !severityAt(word, block.line, refuse)) return undefined;
  const isRated =
    block.kind !== "paragraph" &&
    named.length > 0 &&
    (/[([]\s*(?:CRITICAL|HIGH|MEDIUM|LOW)/.test(text) || !NOTHING_OPEN.test(text));
  return isRated ? { locator: locatorIn(text), severity: named[0], summary: text } : undefined;
}

function summaryIn(rest: string): string {
  return plain(rest.replace(/^[\])]? ?(?:[:：—–]|-{1,2}(?= ))?/, ""));
}

function locatorIn(text: string): string {
  return /\b(?:claim|test|failure[- ]shape) ?#?\d+/i.exec(text)?.[0] ?? "";
}
