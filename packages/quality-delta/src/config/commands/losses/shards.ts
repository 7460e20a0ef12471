import { type Check, isEnforced } from "../model";
import { oneOf, valuesOf } from "../programs/options";
import { quoted } from "../sources/values";
import type { Comparison } from "./comparison";
import { overlaps } from "./cover";
import type { Slack } from "./leniency";

const SHARD_OPTION = oneOf("--shard --test-shard --partition");

interface Shard {
  option: string;
  /** Undefined when it is computed, as in a CI matrix. */
  index: number | undefined;
  count: number | undefined;
}

export function shardOf({ kind, args }: Check): Shard | undefined {
  const given = kind === "test" ? valuesOf(args, SHARD_OPTION).at(-1) : undefined;
  const [, index, count] = /^(?:\w+:)?(\d+)\/(\d+)$/.exec(given?.value ?? "") ?? [];
  if (!given || count === "1") return undefined;
  return { option: given.option, index: index ? Number(index) : undefined, count: count ? Number(count) : undefined };
}

/** A run that now takes one fixed part of the tests, when nothing takes the others. */
export async function loneShard(before: Check, after: Check, comparison: Comparison): Promise<Slack[]> {
  const [old, shard] = [shardOf(before), shardOf(after)];
  if (!shard?.count || old?.count === shard.count) return [];
  const { checks, complete } = await comparison.gates();
  const peers = [...comparison.current, ...checks, ...(await comparison.checksIn(after.task.file.path))]
    .filter((other) => other.kind === "test" && isEnforced(other) && overlaps(other, after))
    .flatMap((other) => shardOf(other) ?? []);
  const taken = new Set(peers.flatMap(({ index, count }) => (count === shard.count ? [index] : [])));
  if (taken.size >= shard.count || peers.some(({ index }) => index === undefined)) return [];
  const part = quoted(`${shard.option}=${shard.index}/${shard.count}`);
  const change = `now runs only ${part}, and nothing runs ${taken.size > 1 ? "all " : ""}the other shards`;
  return [{ words: shard.option, change, blocks: complete && !old && taken.size <= 1 }];
}
