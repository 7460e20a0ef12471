import { decodeText, groupBy } from "@proofmark/core";
import { nameOf } from "../classify/words";
import { mapInBatches } from "./batches";
import type { Delta, Version } from "./delta";
import { splitLines } from "./line-diff";

/** Git's default. */
const MIN_SIMILARITY = 0.5;
/** Past this many pairs, a file is compared only with the few that share its rarest lines, or the end of its path. */
const MAX_PAIRS = 10_000;
/** A line that this many files hold tells none of them apart. */
const MAX_HOLDERS = 32;
const CANDIDATES_KEPT = 8;

interface Fingerprint {
  version: Version;
  /** How many characters each distinct line accounts for. */
  weights: Map<string, number>;
  size: number;
}

/** Pairs added files with the deleted ones that they came from, where git is not there to do it or gave up. */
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
    const twins = groupBy([...gone].reverse(), keyOf);
    for (const head of fresh) pair(twins.get(keyOf(head))?.pop(), head);
  }
  for (const { base, head } of await similarPairs([...gone], [...fresh])) pair(base, head);

  const unpaired = ({ base, head }: Delta): boolean =>
    base ? head !== undefined || gone.has(base) : !head || fresh.has(head);
  return [...deltas.filter(unpaired), ...renames];
}

/** Best first. */
async function similarPairs(gone: Version[], fresh: Version[]): Promise<{ base: Version; head: Version }[]> {
  const pairs = gone.length * fresh.length;
  if (pairs === 0) return [];
  const before = await mapInBatches(gone, fingerprint);
  const candidatesFor = pairs > MAX_PAIRS ? likeliestOf(before) : () => before;
  const scored = await mapInBatches(fresh, async (head) => {
    const after = await fingerprint(head);
    return candidatesFor(after)
      .map((candidate) => ({ base: candidate.version, head, score: similarity(candidate, after) }))
      .filter(({ score }) => score >= MIN_SIMILARITY);
  });
  const sameName = ({ base, head }: { base: Version; head: Version }): number =>
    Number(nameOf(base.path) === nameOf(head.path));
  return scored.flat().sort((a, b) => b.score - a.score || sameName(b) - sameName(a));
}

function likeliestOf(files: readonly Fingerprint[]): (file: Fingerprint) => Fingerprint[] {
  const holders = new Map<string, Fingerprint[]>();
  for (const file of files) {
    for (const trait of traitsOf(file)) {
      const known = holders.get(trait);
      if (!known) holders.set(trait, [file]);
      else if (known.length <= MAX_HOLDERS) known.push(file);
    }
  }
  return (file) => {
    const votes = new Map<Fingerprint, number>();
    for (const trait of traitsOf(file)) {
      const others = holders.get(trait) ?? [];
      if (others.length > MAX_HOLDERS) continue;
      for (const other of others) votes.set(other, (votes.get(other) ?? 0) + 1 / others.length);
    }
    return [...votes]
      .sort((a, b) => b[1] - a[1])
      .slice(0, CANDIDATES_KEPT)
      .map(([other]) => other);
  };
}

/** Its lines, and the parts of its path that a move may have kept: each run of names that ends it, and its folder. */
function traitsOf({ version, weights }: Fingerprint): string[] {
  const names = version.path.split("/");
  const endings = names.map((_, at) => `\0${names.slice(at).join("/")}`);
  return [...weights.keys(), ...endings, `\0${names.slice(0, -1).join("/")}/`];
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
