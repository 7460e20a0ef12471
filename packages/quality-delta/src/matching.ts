import { groupBy } from "@proofmark/core";

/** A word that this many candidates share tells none of them apart, and following it would cost their product. */
const MAX_POSTINGS = 60;
/** Where every word is that common, the rarest are followed all the same, as far as this many candidates in all. */
const MAX_FOLLOWED = 500;
const CANDIDATES_KEPT = 8;

/** Pairs items of two lists, each at most once, in passes from the surest to the loosest. */
export class Matching<T> {
  readonly pairs: [before: T, after: T][] = [];
  before: T[];
  after: T[];

  constructor(before: readonly T[], after: readonly T[]) {
    this.before = [...before];
    this.after = [...after];
  }

  /** Pairs items with equal keys, in order. An item whose key is undefined sits the pass out. */
  byKey(keyOf: (item: T) => string | undefined, accept: (before: T, after: T) => boolean = () => true): this {
    if (this.before.length === 0 || this.after.length === 0) return this;
    const waiting = groupBy(this.after.toReversed(), keyOf);
    waiting.delete(undefined);
    return this.take(
      this.before.flatMap((before): [T, T][] => {
        const queue = waiting.get(keyOf(before)) ?? [];
        const floor = queue.length - MAX_POSTINGS;
        const at = queue.findLastIndex((after, index) => index < floor || accept(before, after));
        return at === -1 || at < floor ? [] : queue.splice(at, 1).map((after) => [before, after]);
      }),
    );
  }

  /** Pairs the best-scoring items first, among those that share a telling word. A score of 0 is no match. */
  byScore(wordsOf: (item: T) => Iterable<string>, score: (before: T, after: T) => number): this {
    if (this.before.length === 0 || this.after.length === 0) return this;
    const candidatesFor = indexByWords(this.after, wordsOf);
    const scored = this.before.flatMap((before) =>
      candidatesFor(wordsOf(before)).map((after) => ({ before, after, score: score(before, after) })),
    );
    const taken = new Set<T>();
    const pairs: [T, T][] = [];
    for (const { before, after } of scored.filter((pair) => pair.score > 0).sort((a, b) => b.score - a.score)) {
      if (taken.has(before) || taken.has(after)) continue;
      taken.add(before).add(after);
      pairs.push([before, after]);
    }
    return this.take(pairs);
  }

  private take(pairs: readonly [T, T][]): this {
    const taken = new Set(pairs.flat());
    for (const pair of pairs) this.pairs.push(pair);
    this.before = this.before.filter((item) => !taken.has(item));
    this.after = this.after.filter((item) => !taken.has(item));
    return this;
  }
}

/** Gives a search for the few items that share the most, and the rarest, words with a query. */
export function indexByWords<T>(
  items: readonly T[],
  wordsOf: (item: T) => Iterable<string>,
): (words: Iterable<string>) => T[] {
  const entries = items.flatMap((item) => [...new Set(wordsOf(item))].map((word) => ({ word, item })));
  const postings = groupBy(entries, ({ word }) => word);
  return (words) => {
    const votes = new Map<T, number>();
    const lists = [...new Set(words)].map((word) => postings.get(word) ?? []).filter(({ length }) => length > 0);
    const telling = lists.filter(({ length }) => length <= MAX_POSTINGS);
    for (const holders of telling.length > 0 ? telling : rarestOf(lists)) {
      for (const { item } of holders) votes.set(item, (votes.get(item) ?? 0) + 1 / holders.length);
    }
    return [...votes]
      .sort((a, b) => b[1] - a[1])
      .slice(0, CANDIDATES_KEPT)
      .map(([item]) => item);
  };
}

function rarestOf<T>(lists: readonly T[][]): T[][] {
  let followed = 0;
  return lists
    .toSorted((a, b) => a.length - b.length)
    .filter(({ length }) => {
      followed += length;
      return followed <= MAX_FOLLOWED;
    });
}

/** From 0 for nothing in common to 1 for the same words. */
export function likeness(a: Iterable<string>, b: Iterable<string>): number {
  const [left, right] = [setOf(a), setOf(b)];
  let shared = 0;
  for (const word of left) if (right.has(word)) shared++;
  return shared === 0 ? 0 : (2 * shared) / (left.size + right.size);
}

function setOf(words: Iterable<string>): ReadonlySet<string> {
  return words instanceof Set ? words : new Set(words);
}

/** The share of `part` that is in `whole`; 1 when `part` is empty. */
export function coverage(part: readonly string[], whole: Pick<ReadonlySet<string>, "has">): number {
  return part.length === 0 ? 1 : part.filter((word) => whole.has(word)).length / part.length;
}
