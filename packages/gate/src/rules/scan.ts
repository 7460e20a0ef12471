import { scanRules } from "@proofmark/conformance";
import type { Finding } from "@proofmark/core";
import type { Change, ChangedFile } from "@proofmark/diff-census";
import type { Rule, SelectedRule } from "@proofmark/registry-discovery";
import type { ChangedText } from "./changed-text";
import { baseLines, lostCover, type MarkersByPath } from "./lost-cover";
import { commentsIn } from "./markers";

export function isScanned({ enforcement, pattern }: Rule): boolean {
  return enforcement === "scan" && pattern !== undefined;
}

/** The rules' hits on the lines that the change adds, and on old lines whose marker it took away. */
export async function scanFile(
  change: Change,
  file: ChangedFile,
  { head, rules, markers }: { head: ChangedText; rules: readonly SelectedRule[]; markers: MarkersByPath },
): Promise<Finding[]> {
  const { path } = head;
  const changes = await change.lines(file);
  const hadMarkers = file.oldPath !== null && markers.base.has(file.oldPath);
  const lines = hadMarkers ? head.text.split("\n").map((text, index) => ({ line: index + 1, text })) : changes.added;
  if (lines.length === 0) return [];

  const here = rules.map((rule) => ({ ...rule, paths: [path] }));
  const hits = await scanRules(here, [{ path, lines, comments: await commentsIn(head) }]);
  if (!hadMarkers) return hits;
  const inBase = baseLines(lines.length, changes);
  return hits.filter((hit) => {
    const line = inBase.get(hit.line);
    return line === undefined || lostCover(hit.ruleId ?? "", { path: file.oldPath ?? "", line }, hit, markers);
  });
}
