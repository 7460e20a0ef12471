import { groupBy, maskLines } from "@proofmark/core";

interface Line {
  line: number;
  text: string;
}

/** A changed file, as a reviewer is shown it. */
export interface ShownFile {
  path: string;
  status: string;
  /** As the change leaves it; undefined when it has no text. */
  text: string | undefined;
  /** The numbers of the added lines, and the deleted lines with their old numbers. */
  added: readonly number[];
  deleted: readonly Line[];
}

/** Of a longer file, only the surroundings of the changes are shown. */
const WHOLE_FILE_LINES = 400;
const CONTEXT_LINES = 30;
const ROW_LENGTH = 2000;
/** A reader may take these for the end of a line, and what follows for ours. */
const LINE_BREAKS = /[\r\v\f\u0085\u2028\u2029\0]/g;

/** Every row has a margin, so no code can pose as a part of the prompt. Secrets are masked. */
export function rowsOf({ text, added, deleted }: ShownFile): string[] {
  if (text === undefined) return [];
  const lines = maskLines(text.replace(/\n$/, "").split("\n"));
  const isAdded = new Set(added);
  const removed = deletionsByPlace(deleted, isAdded);
  const changes = [...added, ...removed.keys()];
  const isShown = lines.length <= WHOLE_FILE_LINES || changes.length === 0 ? undefined : surroundings(changes);

  const rows: string[] = [];
  for (let line = 1; line <= lines.length + 1; line++) {
    for (const gone of removed.get(line) ?? []) rows.push(...wrapped("      -", gone.text));
    if (line > lines.length) break;
    if (isShown?.has(line) !== false)
      rows.push(...wrapped(`${String(line).padStart(5)} ${isAdded.has(line) ? "+" : " "}`, lines[line - 1] ?? ""));
    else if (line === 1 || isShown.has(line - 1)) rows.push("      …| unchanged lines");
  }
  return rows;
}

/** Each deleted line, under the number of the head's line that it stood before. */
function deletionsByPlace(deleted: readonly Line[], isAdded: ReadonlySet<number>): Map<number, Line[]> {
  const masked = maskLines(deleted.map(({ text }) => text));
  let [base, head] = [1, 1];
  const placed = deleted.map(({ line }, index) => {
    for (; base < line; base++, head++) while (isAdded.has(head)) head++;
    base++;
    return { line: head, text: masked[index] ?? "" };
  });
  return groupBy(placed, ({ line }) => line);
}

function surroundings(changes: readonly number[]): Set<number> {
  const lines = new Set<number>();
  for (const line of changes) for (let near = -CONTEXT_LINES; near <= CONTEXT_LINES; near++) lines.add(line + near);
  return lines;
}

/** A very long line takes several rows, each with its number. */
function wrapped(margin: string, line: string): string[] {
  const pieces = line.replace(LINE_BREAKS, " ").match(new RegExp(`.{1,${ROW_LENGTH}}`, "gu")) ?? [""];
  return pieces.map((piece) => `${margin}| ${piece}`.trimEnd());
}
