import { ProofmarkError } from "@proofmark/core";

export interface Shard {
  /** From 1 to `of`. */
  index: number;
  of: number;
}

const MAX_SHARDS = 1024;

export function isValidShard({ index, of }: Shard): boolean {
  return Number.isInteger(index) && Number.isInteger(of) && index >= 1 && index <= of && of <= MAX_SHARDS;
}

export function requireValidShard(shard: Shard): void {
  if (isValidShard(shard)) return;
  throw new ProofmarkError("USAGE", `There is no shard ${shard.index}/${shard.of}.`, {
    help: `Shards count from 1/N to N/N, and N is at most ${MAX_SHARDS}.`,
  });
}

/** Dealt out like cards, since large commits come in runs and a contiguous part could get them all. */
export function partOf<Item>(range: readonly Item[], { index, of }: Shard): Item[] {
  return range.filter((_, at) => at % of === index - 1);
}

export function sizeOfPart(range: number, { index, of }: Shard): number {
  return Math.floor((range + of - index) / of);
}

/** The inverse of `partOf`, given every part in order. */
export function joinParts<Item>(parts: readonly (readonly Item[])[]): Item[] {
  return (parts[0] ?? []).flatMap((_, round) => parts.flatMap((part) => part.slice(round, round + 1)));
}
