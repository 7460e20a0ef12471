import { groupBy } from "@proofmark/core";
import type { Assertion, Call } from "@proofmark/syntax";
import { memoize } from "../memo";
import type { TestDelta } from "../tests/delta";
import { type Entry, lineage } from "../tests/entries";
import { runs } from "../tests/running";
import { demandOf, isLive } from "./checks";
import type { Draft } from "./draft";

type Check = Assertion | Call;

/** Gives a way to claim, once each, the assertions and calls that turned up in another test that runs. */
export function movedChecks(
  drafts: readonly Draft[],
  { added, head }: TestDelta,
): (lost: Check, from: Entry) => boolean {
  const counts = (entry: Entry): boolean => runs(entry, head) && (entry.unit.kind !== "helper" || head.isUsed(entry));
  const arriving = (entry: Entry, checks: readonly Check[]) => checks.filter(isLive).map((check) => ({ check, entry }));
  const arrivals = [
    ...drafts.flatMap(({ after, spare, calls }) => arriving(after, [...spare, ...calls.after])),
    ...added.filter(counts).flatMap((entry) => arriving(entry, [...entry.unit.assertions, ...entry.unit.calls])),
  ];
  const waiting = groupBy(arrivals, ({ check }) => keyOf(check));
  const inHooks = groupBy(
    arrivals.filter(({ entry }) => entry.unit.kind === "hook"),
    ({ entry }) => entry.parent,
  );
  const sharedIn = memoize((scope: Entry) => new Set(inHooks.get(scope)?.map(({ check }) => keyOf(check))));
  return (lost, from) => {
    const key = keyOf(lost);
    // A hook runs for every test beside it.
    return lineage(from).some((scope) => sharedIn(scope).has(key)) || waiting.get(key)?.pop() !== undefined;
  };
}

function keyOf(check: Check): string {
  return "relation" in check ? demandOf(check) : `${check.name}(${check.arguments})`;
}
