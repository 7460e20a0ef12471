import { shorten } from "@proofmark/core";
import type { Change, ChangedFile, Side } from "@proofmark/diff-census";
import type { Diagnostic } from "./adapter";
import { type Bench, surveyBase } from "./base";
import type { ToolchainResult } from "./contract";
import { type Sighting, subtract } from "./identity";
import type { Survey, Tool } from "./survey";

export interface Delegation {
  id: string;
  wanted: string[];
  paths: string[];
}

type Hit = ToolchainResult["hits"][number];

/** The head's hits, less those that the base had. The base is linted only when it could excuse one. */
export async function introducedHits(tool: Tool, rules: Delegation[], head: Survey, bench: Bench): Promise<Hit[]> {
  const { change } = bench.comparison;
  const inScope = rules.map(({ paths }) => new Set(paths));
  const flagged = change.files.filter(({ newPath }) =>
    rules.some(({ wanted }, index) => newPath && inScope[index]?.has(newPath) && head.diagnostics(newPath, wanted)[0]),
  );
  const sources = sourcesOfDebt(change, flagged, tool);
  const oldPaths = [...sources].flatMap(({ oldPath }) => oldPath ?? []);
  const base = oldPaths.length > 0 ? await surveyBase(tool, oldPaths, bench) : undefined;

  const hits: Hit[][] = [];
  for (const [index, { id, wanted }] of rules.entries()) {
    const now: Sighting[][] = [];
    const then: Sighting[][] = [];
    for (const file of sources) {
      then.push(await sight(change, file, "base", base?.diagnostics(file.oldPath ?? "", wanted) ?? []));
    }
    for (const file of flagged.filter(({ newPath }) => inScope[index]?.has(newPath ?? ""))) {
      const seen = await sight(change, file, "head", head.diagnostics(file.newPath ?? "", wanted));
      const isComparable = (rule: string) =>
        base && sources.has(file) && (head.gap(file.newPath ?? "", rule) || !base.gap(file.oldPath ?? "", rule));
      const onlyAdded = existed(file) && !wanted.every(isComparable);
      now.push(onlyAdded ? seen.filter(({ line, rank }) => (line > 0 ? rank === undefined : file.added > 0)) : seen);
    }
    hits.push(subtract(now.flat(), then.flat()).map((sighting) => hitOf(id, sighting)));
  }
  return hits.flat();
}

function existed({ status, oldPath }: ChangedFile): boolean {
  return oldPath !== null && status !== "copied";
}

/** The flagged files' own past, and the files that code may have moved out of. A config's past is not in the copy. */
function sourcesOfDebt(change: Change, flagged: ChangedFile[], { adapter }: Tool): Set<ChangedFile> {
  const languages = new Set(flagged.map(({ language }) => language));
  const shrunk = change.files.filter(({ deleted, language }) => deleted > 0 && languages.has(language));
  return new Set([...flagged, ...shrunk].filter((file) => existed(file) && !adapter.configs?.test(file.oldPath ?? "")));
}

async function sight(change: Change, file: ChangedFile, side: Side, found: Diagnostic[]): Promise<Sighting[]> {
  if (found.length === 0) return [];
  const [content, { added, deleted }] = await Promise.all([change.read(file, side), change.lines(file)]);
  const lines = content.status === "text" ? content.text.split("\n") : [];
  const touched = (side === "head" ? added : deleted).map(({ line }) => line);
  const rankOf = (line: number) =>
    touched.includes(line) ? undefined : line - touched.filter((other) => other < line).length;
  const name = file.newPath ?? file.oldPath ?? "";
  return found.map((diagnostic) => ({ ...diagnostic, file: name, rank: rankOf(diagnostic.line), lines }));
}

function hitOf(ruleId: string, { path, line, message, lines }: Sighting): Hit {
  const excerpt = shorten(lines[line - 1]?.trim() ?? "", 200);
  return { ruleId, path, line: Math.max(1, line), message: shorten(message, 300), excerpt };
}
