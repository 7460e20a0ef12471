import type { LanguageId, SourceComment } from "@proofmark/core";
import { type CommentLine, commentLines, startsWithDirective } from "./comment-lines";
import { lexComments } from "./lexer/lex";
import type { Marker } from "./marker";
import { readMarker } from "./recognise";
import { BUILT_IN_TEMPLATE, type MarkerTemplate } from "./template";

export type MarkerInput =
  { path: string; comments: readonly SourceComment[] } | { path: string; text: string; language?: LanguageId };

/** How many more lines a marker that lacks a part may run on to. */
const MAX_WRAPPED_LINES = 3;

/**
 * The markers in a file, in the built-in spelling or any of `templates`.
 * Pass the registries' rule IDs as `knownIds`: they tell `exception: TS-01 ...` from `exception: JIRA-12 says ...`.
 */
export function findMarkers(
  file: MarkerInput,
  templates: readonly MarkerTemplate[] = [],
  knownIds: Iterable<string> = [],
): Marker[] {
  const literals = markerLiterals(templates);
  const mentionsOne = ({ text }: { text: string }): boolean => {
    const lower = text.toLowerCase();
    return literals.some((literal) => lower.includes(literal));
  };
  if (!("comments" in file ? file.comments.some(mentionsOne) : mentionsOne(file))) return [];

  const known = [...knownIds];
  const read = (body: string): Reading | undefined => bestReading(body, [BUILT_IN_TEMPLATE, ...templates], known);
  const lines = commentLines("comments" in file ? file.comments : lexComments(file));
  return lines.flatMap((line, index) => {
    const reading = line.isExample || !mentionsOne(line) ? undefined : read(line.body);
    if (!reading) return [];
    const whole = withWrappedLines(reading, line, lines.slice(index + 1, index + 1 + MAX_WRAPPED_LINES), read);
    return [{ path: file.path, line: line.line, text: line.text, ...whole, covers: line.covers }];
  });
}

/** Lower-case texts, one of which is in every file that has a marker. Search for them without regard to case. */
export function markerLiterals(templates: readonly MarkerTemplate[] = []): string[] {
  return [...new Set([BUILT_IN_TEMPLATE, ...templates].flatMap(({ literal }) => [literal, literal.normalize("NFD")]))];
}

type Reading = NonNullable<ReturnType<typeof readMarker>>;

function countParts({ ruleIds, expiry, reason }: Reading): number {
  return [ruleIds[0], expiry?.status === "date", reason].filter(Boolean).length;
}

/** Two registries may share a keyword, so the template that explains most of the comment wins. */
function bestReading(body: string, templates: readonly MarkerTemplate[], known: string[]): Reading | undefined {
  const readings = templates.flatMap((template) => readMarker(body, template, known) ?? []);
  return readings.sort((a, b) => countParts(b) - countParts(a))[0];
}

/** An unrelated comment below must not pass for a reason, so only a line that is left hanging borrows one. */
function withWrappedLines(
  reading: Reading,
  first: CommentLine,
  following: readonly CommentLine[],
  read: (body: string) => Reading | undefined,
): Reading {
  let body = first.body;
  let best = reading;
  for (const next of following) {
    if (!next.continues || next.body === "" || startsWithDirective(next.body) || read(next.body)) break;
    const hangs = /[-:,–—]$/.test(body) || /^(?:reason|because)\b/i.test(next.body);
    body = `${body} ${next.body}`;
    const longer = read(body);
    if (longer && countParts(longer) > countParts(best) && (hangs || (longer.expiry && !best.expiry))) best = longer;
  }
  return best;
}
