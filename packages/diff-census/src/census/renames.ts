import { decodeText, groupBy } from "@proofmark/core";
import { nameOf } from "../classify/words";
import { mapInBatches } from "./batches";
import type { Delta, Version } from "./delta";
import { splitLines } from "./line-diff";

/** Git's default. */
const MIN_SIMILARITY = 0.5;
/** Past this many pairs, only files with the same content are matched. */
const MAX_PAIRS = 250_000;

interface Fingerprint {
  version: Version;
  /** How many characters each distinct line accounts for. */
  weights: Map<string, number>;
  size: number;
}

/** Pairs added files with the deleted ones that they came from, where git is not there to do it. */
export async function detectRenames(deltas: readonly Delta[]): Promise<Delta[]> {
  const gone = new Set(deltas.flatMap(({ status, base }) => (status === "deleted" && base ? [base] : [])));
  const fresh = new Set(deltas.flatMap(({ status, head }) => (status === "added" && head ? [head] : [])));
  const renames: Delta[] = [];
  const pair = (base: Version | undefined, head: Version): void => {
    if (!base || base.kind !== head.kind || !gone.has(base) || !fresh.has(head)) return;
    gone.delete(base);
    fresh.delete(head);
    renames.push({ status: "renamed", base, head });
  };

  for (const keyOf of [({ id, path }: Version) => `${id}/${nameOf(path)}`, ({ id }: Version) => id]) {
    const twins = groupBy(gone, keyOf);
    for (const head of fresh) pair(twins.get(keyOf(head))?.shift(), head);
  }
  for (const { base, head } of await similarPairs([...gone], [...fresh])) pair(base, head);

  const unpaired = ({ base, head }: Delta): boolean =>
    base ? head !== undefined || gone.has(base) : !head || fresh.has(head);
  return [...deltas.filter(unpaired), ...renames];
}

/** Best first. */
async function similarPairs(gone: Version[], fresh: Version[]): Promise<{ base: Version; head: Version }[]> {
  const pairs = gone.length * fresh.length;
  if (pairs === 0 || pairs > MAX_PAIRS) return [];
  const [before, after] = await Promise.all([mapInBatches(gone, fingerprint), mapInBatches(fresh, fingerprint)]);
  const sameName = ({ base, head }: { base: Version; head: Version }): number =>
    Number(nameOf(base.path) === nameOf(head.path));
  return before
    .flatMap((a) => after.map((b) => ({ base: a.version, head: b.version, score: similarity(a, b) })))
    .filter(({ score }) => score >= MIN_SIMILARITY)
    .sort((a, b) => b.score - a.score || sameName(b) - sameName(a));
}

async function fingerprint(version: Version): Promise<Fingerprint> {
  const content = version.kind === "file" ? await version.load() : undefined;
  const text = (content?.status === "whole" && decodeText(content.bytes)) || "";
  const weights = new Map<string, number>();
  for (const line of splitLines(text)) weights.set(line, (weights.get(line) ?? 0) + line.length);
  return { version, weights, size: text.length };
}

function similarity(a: Fingerprint, b: Fingerprint): number {
  const larger = Math.max(a.size, b.size, 1);
  if (Math.min(a.size, b.size) / larger < MIN_SIMILARITY) return 0;
  let shared = 0;
  for (const [line, weight] of a.weights) shared += Math.min(weight, b.weights.get(line) ?? 0);
  return shared / larger;
}
