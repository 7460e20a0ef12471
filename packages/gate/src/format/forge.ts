import { counted, type Finding, groupBy, printable, SEVERITIES, type Severity, shorten } from "@proofmark/core";
import type { Report } from "../report";

/** Why there is no verdict. A ProofmarkError is one. */
export interface Failure {
  code: string;
  message: string;
  help: string;
}

/** A CI runner obeys `##[` anywhere in a line of its log, and `::` at the start of one. */
export function inert(text: string): string {
  return text.replace(/(##(?:vso)?)\[/gi, "$1\\[").replace(/^([^\S\n]*):(?=:)/gm, "$1\\:");
}

/** A user's text as one masked line, of about `length` characters at most. */
export function oneLine(text: string, length: number): string {
  return shorten(printable(shorten(text, length)), length);
}

/** JSON that means the same to a parser, and nothing to a CI runner that finds it in a log. */
export function inertJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(/(##(?:vso)?)\[/gi, "$1\\u005b")}\n`;
}

/**
 * The order in which to fill limited room: open before excused, then by severity. Kinds take turns, so that a thousand
 * of one cannot crowd out the only one of another.
 */
export function byUrgency(findings: readonly Finding[]): Finding[] {
  const rank = ({ severity, excusedBy }: Finding) => SEVERITIES.indexOf(severity) + (excusedBy ? SEVERITIES.length : 0);
  return [...groupBy(findings, (finding) => `${rank(finding)} ${finding.kind}`).values()]
    .flatMap((group) => group.map((finding, turn) => ({ finding, turn })))
    .sort((a, b) => rank(a.finding) - rank(b.finding) || a.turn - b.turn)
    .map(({ finding }) => finding);
}

/** Renders as many findings as a forge takes: `most`, or fewer until the text is within `maxBytes`. */
export function fitted(most: number, maxBytes: number, render: (room: number) => string): string {
  for (let room = most; ; room = Math.floor(room / 2)) {
    const text = render(room);
    if (Buffer.byteLength(text) <= maxBytes || room === 0) return text;
  }
}

export function leftOutSentence(count: number, what: string): string {
  return `Left out, for size: ${counted(count, what)}. The JSON report has all.`;
}

export function excuseOf({ expiry, reason }: NonNullable<Finding["excusedBy"]>): string {
  return oneLine(expiry ? `until ${expiry}: ${reason}` : reason, 400);
}

/** A forge may fail a pull request over an error, so what does not fail the run is never shown as one. */
export function shownSeverity({ severity, excusedBy }: Finding, { policy }: Report): Severity {
  if (excusedBy) return "suggestion";
  return severity === "blocking" && policy.mode === "report" ? "important" : severity;
}

interface Anchor {
  path: string;
  /** Absent when the head has no such line. */
  line?: number;
  /** Says where it was, if `line` cannot. */
  note: string;
}

/** Forges show only the head's files, where a line number from the base would point at unrelated code. */
export function anchorsIn({ files }: Report): (finding: Finding) => Anchor {
  const fates = new Map(
    files.filter(({ status }) => status !== "copied").map(({ oldPath, newPath }) => [oldPath, newPath]),
  );
  return ({ path, line, side }) => {
    const now = fates.get(path);
    if (now === null) return { path, note: ` (line ${line} of the deleted file)` };
    if (side === "base") return { path: now ?? path, note: ` (line ${line} before the change)` };
    return { path: path || ".", line, note: "" };
  };
}

export function failureSentence({ code, message, help }: Failure): string {
  return `Could not judge (${code}): ${oneLine(message, 600)} ${oneLine(help, 350)}`;
}
