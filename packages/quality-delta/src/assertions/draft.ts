import type { Assertion, Call } from "@proofmark/syntax";
import { Matching } from "../matching";
import { memoize } from "../memo";
import type { Pair } from "../tests/delta";
import type { Entry } from "../tests/entries";
import { assertsByName, demandOf, isLive } from "./checks";
import { type AssertionChange, explainLosses, pairUnchanged } from "./pairing";
import { widensPattern } from "./strength";

/** What one test's two versions show by themselves, before the rest of the change is considered. */
export interface Draft extends Pair {
  changes: AssertionChange[];
  lost: Assertion[];
  spare: Assertion[];
  calls: Matching<Call>;
}

export function draft({ before, after }: Pair): Draft {
  const same = pairUnchanged(before.unit.assertions, after.unit.assertions);
  // What a row checks goes with the row, which is reported as a lost test.
  const kept = new Set(after.unit.rows.map(({ key }) => key));
  const lostRows =
    before.unit.rows.length > after.unit.rows.length ? before.unit.rows.filter(({ key }) => !kept.has(key)) : [];
  const lostLines = new Set(
    lostRows.flatMap(({ line, endLine }) => Array.from({ length: endLine - line + 1 }, (_, at) => line + at)),
  );
  const outsideRows = ({ line }: Assertion | Call): boolean => !lostLines.has(line);
  // What could not fail before is no news now.
  const stale = before.unit.assertions.filter((one) => !isLive(one));
  const gained = new Matching(stale, same.after).byKey((one) => (isLive(one) ? undefined : demandOf(one))).after;
  const { changes, unexplained, spare } = explainLosses(
    same.before.filter(outsideRows),
    gained,
    same.pairs.map(([, kept]) => kept),
  );
  const calls = new Matching(before.unit.calls.filter(isLive), after.unit.calls.filter(isLive))
    .byKey((call) => `${call.name}\0${call.arguments}`)
    .byKey((call) => call.name);
  calls.before = calls.before.filter(outsideRows);
  const widened = calls.pairs
    .filter(([was, is]) => assertsByName(was) && widensPattern(was, is))
    .map(
      ([was, is]): AssertionChange => ({ what: "weakened", before: was, after: is, why: "its pattern matches more" }),
    );
  const all = [...newlyGuarded(same.pairs, after), ...changes, ...widened];
  return { before, after, changes: all, lost: unexplained, spare, calls };
}

/** Assertions that always ran and now run only under a condition, with nothing checked when it does not hold. */
function newlyGuarded(pairs: readonly [Assertion, Assertion][], { unit }: Entry): AssertionChange[] {
  const checked = new Set([...unit.assertions, ...unit.calls].filter(isLive).flatMap(({ guards }) => guards));
  const asserted = unit.assertions.filter(({ guards }) => guards.length === 0).map(({ subject }) => subject);
  const onlyNarrows = memoize((guard: string) => asserted.some((subject) => subject !== "" && guard.includes(subject)));
  return pairs.flatMap(([before, after]) => {
    const guard = before.guards.length === 0 && before.relation !== "unreached" ? after.guards[0] : undefined;
    if (guard === undefined || checked.has(guard.startsWith("!") ? guard.slice(1) : `!${guard}`)) return [];
    // `expect(result.ok).toBe(true); if (result.ok) ...` only narrows a type.
    if (onlyNarrows(guard)) return [];
    return [{ what: "weakened", before, after, why: "it now runs only under a condition" }];
  });
}
