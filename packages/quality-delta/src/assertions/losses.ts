import { groupBy } from "@proofmark/core";
import type { Assertion, Call } from "@proofmark/syntax";
import { Matching } from "../matching";
import type { Pair, TestDelta } from "../tests/delta";
import { type Entry, lineage } from "../tests/entries";
import { runs } from "../tests/running";
import { assertionsBehind, canFail, demandOf, isCheckingCall, isLive, mayAssert, onlyLogs } from "./checks";
import { type AssertionChange, explainLosses, pairUnchanged, replacementBetween } from "./pairing";
import { isKept, isVague, strengthOf } from "./strength";

/** What happened to the assertions of one test, hook or helper. */
export interface AssertionDelta extends Pair {
  changes: AssertionChange[];
  /** It could fail before, and now cannot. */
  disarmed: boolean;
}

interface Draft extends Pair {
  changes: AssertionChange[];
  lost: Assertion[];
  spare: Assertion[];
  calls: Matching<Call>;
}

export function compareAssertions(delta: TestDelta): AssertionDelta[] {
  const { base, head } = delta;
  const drafts = delta.pairs.filter(({ before, after }) => runs(before, base) && runs(after, head)).map(draft);
  const takeMoved = movedAssertions(drafts, delta);
  return drafts.flatMap((one) => {
    const { before, after } = one;
    const lost = one.lost.filter((assertion) => !takeMoved(assertion, after));
    const changes = [...one.changes, ...settle({ ...one, lost }, delta)];
    const disarmed = isDisarmed(one, delta);
    const lostCheck = before.unit.calls.find((call) => mayAssert(call, before, base));
    const wentWithHelper =
      lostCheck && one.calls.before.includes(lostCheck) && assertionsBehind(lostCheck, before, base);
    if (disarmed && changes.length === 0 && wentWithHelper) changes.push({ what: "removed", before: lostCheck });
    return changes.length > 0 || disarmed ? [{ before, after, changes, disarmed }] : [];
  });
}

function draft({ before, after }: Pair): Draft {
  const same = pairUnchanged(before.unit.assertions, after.unit.assertions);
  // What could not fail before is no news now.
  const stale = before.unit.assertions.filter((one) => !isLive(one));
  const gained = new Matching(stale, same.after).byKey((one) => (isLive(one) ? undefined : demandOf(one))).after;
  const { changes, unexplained, spare } = explainLosses(
    same.before,
    gained,
    same.pairs.map(([, kept]) => kept),
  );
  const calls = new Matching(before.unit.calls.filter(isLive), after.unit.calls.filter(isLive))
    .byKey((call) => `${call.name}\0${call.arguments}`)
    .byKey((call) => call.name);
  return { before, after, changes: [...newlyGuarded(same.pairs, after), ...changes], lost: unexplained, spare, calls };
}

/** Assertions that always ran and now run only under a condition, with nothing checked when it does not hold. */
function newlyGuarded(pairs: readonly [Assertion, Assertion][], { unit }: Entry): AssertionChange[] {
  const checked = new Set([...unit.assertions, ...unit.calls].filter(isLive).flatMap(({ guards }) => guards));
  const asserted = unit.assertions.filter(({ guards }) => guards.length === 0).map(({ subject }) => subject);
  return pairs.flatMap(([before, after]) => {
    const guard = before.guards.length === 0 ? after.guards[0] : undefined;
    if (guard === undefined || checked.has(guard.startsWith("!") ? guard.slice(1) : `!${guard}`)) return [];
    // `expect(result.ok).toBe(true); if (result.ok) ...` only narrows a type.
    if (asserted.some((subject) => subject !== "" && guard.includes(subject))) return [];
    return [{ what: "weakened", before, after, why: "it now runs only under a condition" }];
  });
}

/** Gives a way to claim, once each, the assertions that turned up in another test that runs. */
function movedAssertions(
  drafts: readonly Draft[],
  { added, head }: TestDelta,
): (lost: Assertion, from: Entry) => boolean {
  const counts = (entry: Entry): boolean => runs(entry, head) && (entry.unit.kind !== "helper" || head.isUsed(entry));
  const arrivals = [
    ...drafts.flatMap(({ after, spare }) => spare.map((assertion) => ({ assertion, entry: after }))),
    ...added.filter(counts).flatMap((entry) => entry.unit.assertions.map((assertion) => ({ assertion, entry }))),
  ];
  const byDemand = groupBy(
    arrivals.filter(({ assertion }) => isLive(assertion)),
    ({ assertion }) => demandOf(assertion),
  );
  return (lost, from) => {
    const candidates = byDemand.get(demandOf(lost)) ?? [];
    // A hook runs for every test beside it.
    const isShared = candidates.some(
      ({ entry }) => entry.unit.kind === "hook" && entry.parent && lineage(from).includes(entry.parent),
    );
    return isShared || candidates.pop() !== undefined;
  };
}

/** Decides about the losses that no like assertion explains: gone into a helper, replaced, or removed. */
function settle({ before, after, lost, spare, calls }: Draft, { base, head }: TestDelta): AssertionChange[] {
  const replacements = spare.toSorted((a, b) => Number(isLive(b)) - Number(isLive(a)) || a.line - b.line);
  const setupChanged = before.unit.setupDigest !== after.unit.setupDigest;
  const changes = lost.flatMap((assertion): AssertionChange[] => {
    // Checking that a call did not fail goes away with the call.
    if (assertion.relation === "no-error" && !assertion.negated && setupChanged) return [];
    const delegated = delegation(assertion, calls.after, after, head);
    if (delegated) return delegated;
    const replacement = replacements.shift();
    if (!replacement) return [{ what: "removed", before: assertion }];
    return [replacementBetween(assertion, replacement, !setupChanged) ?? []].flat();
  });
  const isMadeUpFor = replacements.some(isLive) || calls.after.some((call) => mayAssert(call, after, head));
  const lostCalls = isMadeUpFor ? [] : calls.before.filter((call) => isCheckingCall(call, before, base));
  return [...changes, ...lostCalls.map((call) => ({ what: "removed", before: call }) as const)];
}

/** Undefined unless a new call took the assertion over. */
function delegation(
  lost: Assertion,
  calls: readonly Call[],
  caller: Entry,
  side: TestDelta["head"],
): AssertionChange[] | undefined {
  let vague: Call | undefined;
  for (const call of calls) {
    const behind = assertionsBehind(call, caller, side);
    const passesValues = lost.values.length > 0 && lost.values.every((value) => isKept(value, call.values));
    if (!behind && !onlyLogs(call) && (mayAssert(call, caller, side) || passesValues)) return [];
    if (!behind?.some(({ relation }) => relation !== "no-error" || lost.relation === "no-error")) continue;
    if ((strengthOf(lost) ?? 0) <= 2 || !behind.every(isVague)) return [];
    vague = call;
  }
  return (
    vague && [{ what: "weakened", before: lost, after: vague, why: "the helper that replaces it accepts more values" }]
  );
}

function isDisarmed({ before, after, calls }: Draft, { base, head }: TestDelta): boolean {
  if (after.unit.kind !== "test" || !canFail(before, base) || canFail(after, head)) return false;
  // Where only "does not throw" was asserted, the bare call still checks that.
  const checked = before.unit.assertions.filter(isLive);
  if (checked.length > 0 && checked.every(({ relation }) => relation === "no-error") && after.unit.calls.some(isLive))
    return false;
  if (after.unit.assertions.length > 0) return true;
  // With no assertion left at all, a call that is new here may be what checks now.
  const known = new Set(before.unit.words);
  return !calls.after.some((call) => !known.has(call.name) && !onlyLogs(call) && !head.helperFor(call, after));
}
