import type { Assertion, Call } from "@proofmark/syntax";
import type { TestDelta } from "../tests/delta";
import { casesOf, descendants, type Entry } from "../tests/entries";
import { literalsIn } from "../words";
import { assertionsBehind, isCheckingCall, isLive, mayAssert, mayThrow, onlyLogs } from "./checks";
import type { Draft } from "./draft";
import { type AssertionChange, replacementBetween } from "./pairing";
import { isKept, isVague, strengthOf } from "./strength";

/** Decides about the losses that no like assertion explains: gone into a helper, replaced, or removed. */
export function settle(
  { before, after, lost, spare, calls }: Draft,
  { base, head }: TestDelta,
  takeMoved: (lost: Assertion | Call, from: Entry) => boolean,
): AssertionChange[] {
  const replacements = spare.toSorted((a, b) => Number(isLive(b)) - Number(isLive(a)) || a.line - b.line);
  const setupChanged = before.unit.setupDigest !== after.unit.setupDigest;
  const isSwallowing = !mayThrow(after) && after.unit.calls.some(({ inert }) => inert === "swallowed");
  const changes = lost.flatMap((assertion): AssertionChange[] => {
    if (takeMoved(assertion, after)) return [];
    // Checking that a call did not fail goes away with the call.
    if (assertion.relation === "no-error" && !assertion.negated && setupChanged && !isSwallowing) return [];
    if (becameRow(assertion, before, after)) return [];
    const delegated = delegation(assertion, calls.after, after, head);
    const hasHeir = delegated?.length && replacements.some((other) => isLive(other) && !isVague(other));
    if (delegated && !hasHeir) return delegated;
    const replacement = replacements.shift();
    if (!replacement) return [{ what: "removed", before: assertion }];
    return [replacementBetween(assertion, replacement, !setupChanged) ?? []].flat();
  });
  const isMadeUpFor = replacements.some(isLive) || calls.after.some((call) => mayAssert(call, after, head));
  const inSubtests = new Set(
    descendants(after).flatMap(({ unit }) => unit.calls.filter(isLive).map(({ name }) => name)),
  );
  const lostCalls = isMadeUpFor
    ? []
    : calls.before.filter(
        (call) => isCheckingCall(call, before, base) && !inSubtests.has(call.name) && !takeMoved(call, after),
      );
  return [...changes, ...lostCalls.map((call) => ({ what: "removed", before: call }) as const)];
}

/** Whether the test gained a table that holds the assertion's values, and still checks in the same way. */
function becameRow(lost: Assertion, before: Entry, after: Entry): boolean {
  const rows = casesOf(after);
  const heirs = after.unit.assertions.filter(
    (other) => isLive(other) && other.relation === lost.relation && other.negated === lost.negated,
  );
  if (rows.length <= casesOf(before).length || heirs.length === 0) return false;
  const known = new Set([...after.unit.words, ...[...rows, ...heirs].flatMap(({ values }) => values)]);
  return [...literalsIn(lost.subject), ...lost.values].every(
    (value) => known.has(value) || rows.some(({ key }) => key.includes(value)),
  );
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
