import { scanRules } from "@proofmark/conformance";
import { type Finding, groupBy } from "@proofmark/core";
import type { Change, ChangedFile, ChangedLine } from "@proofmark/diff-census";
import type { Rule, SelectedRule } from "@proofmark/registry-discovery";
import { type ChangedText, changedText } from "./changed-text";
import { baseLines, lostCover, type MarkersByPath } from "./lost-cover";
import { commentsIn } from "./markers";

/** Editing one of these can bring lines out of a comment without touching them. */
const BLOCK_COMMENT_EDGE = /\/\*|\*\/|<!--|-->|^=(begin|end)|--\[=*\[|<#|#>/;

export function isScanned({ enforcement, pattern }: Rule): boolean {
  return enforcement === "scan" && pattern !== undefined;
}

/**
 * The rules' hits that the change brings: on code that it adds or takes out of a comment, and on old lines whose
 * marker it took away. A line that only moved in its file, or was indented, is old.
 */
export async function scanFile(
  change: Change,
  file: ChangedFile,
  { head, rules, markers }: { head: ChangedText; rules: readonly SelectedRule[]; markers: MarkersByPath },
): Promise<Finding[]> {
  // Both sides are scanned under one path, so that the same code gets the same id.
  const here = rules.map((rule) => ({ ...rule, paths: [head.path] }));
  const scan = async (text: ChangedText, lines: readonly ChangedLine[]): Promise<Finding[]> =>
    lines.length === 0 ? [] : scanRules(here, [{ path: head.path, lines, comments: await commentsIn(text) }]);

  const changes = await change.lines(file);
  const oldPath = file.oldPath ?? "";
  const isWhole =
    markers.base.has(oldPath) ||
    [...changes.added, ...changes.deleted].some(({ text }) => BLOCK_COMMENT_EDGE.test(text));
  const hits = await scan(head, isWhole ? linesOf(head) : changes.added);
  const base = hits.length > 0 ? await changedText(change, file, "base") : undefined;
  if (!base) return hits;

  const old = await scan(base, isWhole ? linesOf(base) : changes.deleted);
  const origins = originsOf(hits, old, baseLines(linesOf(head).length, changes));
  return hits.filter((hit) => {
    const line = origins.get(hit);
    return line === undefined || lostCover(hit.ruleId ?? "", { path: oldPath, line }, hit, markers);
  });
}

/** For each hit that the base had too, its line there. An old hit answers for one new hit, its own line first. */
function originsOf(
  hits: readonly Finding[],
  old: readonly Finding[],
  inBase: ReadonlyMap<number, number>,
): Map<Finding, number> {
  const origins = new Map<Finding, number>();
  const unclaimed = new Map(old.map((hit) => [`${hit.ruleId} ${hit.line}`, hit]));
  for (const hit of hits) {
    const line = inBase.get(hit.line);
    if (line !== undefined && unclaimed.delete(`${hit.ruleId} ${line}`)) origins.set(hit, line);
  }
  const alike = groupBy([...unclaimed.values()].reverse(), ({ id }) => id);
  for (const hit of hits.filter((one) => !origins.has(one))) {
    const moved = alike.get(hit.id)?.pop();
    if (moved) origins.set(hit, moved.line);
  }
  return origins;
}

function linesOf({ text }: ChangedText): ChangedLine[] {
  return text.split("\n").map((line, index) => ({ line: index + 1, text: line }));
}
