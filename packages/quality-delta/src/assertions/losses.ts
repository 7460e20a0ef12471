import type { Assertion } from "@proofmark/syntax";
import { looseScopes, type Pair, type TestDelta } from "../tests/delta";
import { type Entry, lineage } from "../tests/entries";
import { runs } from "../tests/running";
import { namesIn } from "../words";
import { assertionsBehind, canFail, isLive, mayAssert, mayThrow, onlyLogs } from "./checks";
import { type Draft, draft } from "./draft";
import { movedChecks } from "./moves";
import type { AssertionChange } from "./pairing";
import { settle } from "./settle";

/** What happened to the assertions of one test, hook or helper. */
export interface AssertionDelta extends Pair {
  changes: AssertionChange[];
  /** It could fail before, and now cannot. */
  disarmed: boolean;
  /** It expected a call to throw, and now makes that call bare, so that a throw fails it. */
  reversed: boolean;
}

export function compareAssertions(delta: TestDelta): AssertionDelta[] {
  const { base, head } = delta;
  const drafts = [...delta.pairs, ...looseScopes(delta)]
    .filter(({ before, after }) => runs(before, base) && runs(after, head))
    .map(draft);
  const takeMoved = movedChecks(drafts, delta);
  return drafts.flatMap((one) => {
    const { before, after } = one;
    const changes = [...one.changes, ...settle(one, delta, takeMoved)];
    const disarmed = isDisarmed(one, delta) && !isCheckedByHook(one);
    const lostCheck = before.unit.calls.find((call) => mayAssert(call, before, base));
    const wentWithHelper =
      lostCheck && one.calls.before.includes(lostCheck) && assertionsBehind(lostCheck, before, base);
    if (disarmed && changes.length === 0 && wentWithHelper) changes.push({ what: "removed", before: lostCheck });
    return changes.length > 0 || disarmed ? [{ before, after, changes, disarmed, reversed: isReversed(one) }] : [];
  });
}

function isDisarmed({ before, after, calls }: Draft, { base, head }: TestDelta): boolean {
  if (after.unit.kind !== "test" || !canFail(before, base) || canFail(after, head)) return false;
  // Where only "does not throw" was asserted, the bare call still checks that.
  const checked = before.unit.assertions.filter(isLive);
  if (checked.length > 0 && checked.every(({ relation }) => relation === "no-error") && mayThrow(after)) return false;
  if (after.unit.assertions.length > 0) return true;
  // With no assertion left at all, a call that is new here may be what checks now.
  const known = new Set(before.unit.words);
  return !calls.after.some((call) => !known.has(call.name) && !onlyLogs(call) && !head.helperFor(call, after));
}

function isReversed({ before, after }: Pair): boolean {
  const checked = before.unit.assertions.filter(isLive);
  const bare = new Set(after.unit.calls.filter(isLive).map(({ name }) => name));
  const isStillCalled = ({ subject, text }: Assertion): boolean =>
    namesIn(`${subject} ${text}`).some((name) => bare.has(name));
  const expectedErrors = checked.filter(({ relation }) => relation === "throws");
  return after.unit.assertions.length === 0 && expectedErrors.length > 0 && expectedErrors.every(isStillCalled);
}

/** Whether the hooks around the test assert more than they did. */
function isCheckedByHook({ before, after }: Pair): boolean {
  const count = (test: Entry): number =>
    lineage(test)
      .flatMap(({ hooks }) => hooks)
      .flatMap(({ unit }) => unit.assertions.filter(isLive)).length;
  return count(after) > count(before);
}
