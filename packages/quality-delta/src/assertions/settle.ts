import { groupBy } from "@proofmark/core";
import type { Assertion, Call } from "@proofmark/syntax";
import { indexByWords } from "../matching";
import { memoize } from "../memo";
import type { TestDelta } from "../tests/delta";
import { casesOf, descendants, type Entry } from "../tests/entries";
import { literalsIn } from "../words";
import { assertionsBehind, isCheckingCall, isLive, mayAssert, mayThrow, onlyLogs } from "./checks";
import type { Draft } from "./draft";
import { type AssertionChange, replacementBetween } from "./pairing";
import { isKept, isVague, strengthOf } from "./strength";

/** Past this many, new calls and table rows are looked up by their values, and not read one by one for each loss. */
const MAX_READ = 300;

/** Decides about the losses that no like assertion explains: gone into a helper, replaced, or removed. */
export function settle(
  { before, after, lost, spare, calls }: Draft,
  { base, head }: TestDelta,
  takeMoved: (lost: Assertion | Call, from: Entry) => boolean,
): AssertionChange[] {
  if (lost.length + calls.before.length === 0) return [];
  const [becameRow, callsFor] = [rowTest(before, after), likelyCalls(calls.after)];
  const replacements = spare.toSorted((a, b) => Number(isLive(b)) - Number(isLive(a)) || a.line - b.line);
  const setupChanged = before.unit.setupDigest !== after.unit.setupDigest;
  const isSwallowing = !mayThrow(after) && after.unit.calls.some(({ inert }) => inert === "swallowed");
  const changes = lost.flatMap((assertion): AssertionChange[] => {
    if (takeMoved(assertion, after)) return [];
    // Checking that a call did not fail goes away with the call.
    if (assertion.relation === "no-error" && !assertion.negated && setupChanged && !isSwallowing) return [];
    if (becameRow(assertion)) return [];
    const delegated = delegation(assertion, callsFor(assertion), after, head);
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

/** Tells whether the test gained a table that holds an assertion's values, and still checks in the same way. */
function rowTest(before: Entry, after: Entry): (lost: Assertion) => boolean {
  const rows = casesOf(after);
  if (rows.length <= casesOf(before).length) return () => false;
  const wayOf = ({ relation, negated }: Assertion): string => `${relation} ${negated}`;
  const heirs = groupBy(after.unit.assertions.filter(isLive), wayOf);
  const knownTo = memoize(
    (way: string) =>
      new Set([...after.unit.words, ...[...rows, ...(heirs.get(way) ?? [])].flatMap(({ values }) => values)]),
  );
  const written = rows.slice(0, MAX_READ).map(({ key }) => key);
  const inRows = new Set(rows.flatMap(({ key }) => literalsIn(key)));
  return (lost) =>
    heirs.has(wayOf(lost)) &&
    [...literalsIn(lost.subject), ...lost.values].every(
      (value) => knownTo(wayOf(lost)).has(value) || inRows.has(value) || written.some((key) => key.includes(value)),
    );
}

/** Among very many: one call of each function, and those that are given the assertion's values. */
function likelyCalls(calls: readonly Call[]): (lost: Assertion) => readonly Call[] {
  if (calls.length <= MAX_READ) return () => calls;
  const samples = [...new Map(calls.map((call) => [`${call.bare} ${call.name}`, call])).values()].slice(0, MAX_READ);
  const search = indexByWords(calls, ({ values }) => values);
  return ({ values }) => [...samples, ...search(values)];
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
