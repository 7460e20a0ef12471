import type { Assertion, Call } from "@proofmark/syntax";
import { descendants, type Entries, type Entry } from "../tests/entries";

const ASSERTS_BY_NAME = /^(assert|expect|verify|Assert|Expect|Verify)([A-Z_]|$)/;
const MAY_ASSERT =
  /assert|expect|verif|check|ensure|should|must|validat|compare|match|test|snapshot|wait_?for|^(get|find)(All)?By/i;
const ONLY_LOGS = /^(log|logf|warn|info|debug|error|print|printf|println|puts|void|noop)$/i;

/** Everything that an assertion demands, and nothing about how it is spelt. */
export function demandOf(assertion: Assertion): string {
  const { subject, facet, relation, negated, expected, tolerance, exactness, anchored } = assertion;
  return [subject, facet, relation, negated, expected, tolerance, exactness, anchored].join("\0");
}

export function isLive({ inert }: Assertion | Call): boolean {
  return inert === undefined;
}

/** The assertions that can fail when a call is made; undefined when the helper is not in a changed file. */
export function assertionsBehind(call: Call, caller: Entry, side: Entries): Assertion[] | undefined {
  const helper = side.helperFor(call, caller);
  if (!helper) return undefined;
  const reached = side.withHelpers(helper);
  const own = reached.flatMap(({ unit }) => unit.assertions.filter(isLive));
  const delegates = reached.some((entry) => entry.unit.calls.some((next) => isOpaqueCheck(next, entry, side)));
  return own.length === 0 && delegates ? undefined : own;
}

export function assertsByName({ name }: Call): boolean {
  return ASSERTS_BY_NAME.test(name) && !/not|refute/i.test(name);
}

/** A call whose name promises an assertion, and whose code does not say otherwise. */
export function isCheckingCall(call: Call, caller: Entry, side: Entries): boolean {
  return ASSERTS_BY_NAME.test(call.name) && assertionsBehind(call, caller, side)?.length !== 0;
}

/** A call that might assert, for all that can be seen of it. */
export function mayAssert(call: Call, caller: Entry, side: Entries): boolean {
  if (!isLive(call)) return false;
  const behind = assertionsBehind(call, caller, side);
  return behind ? behind.length > 0 : MAY_ASSERT.test(call.name) || side.helperFor(call, caller) !== undefined;
}

export function onlyLogs({ name }: Call): boolean {
  return ONLY_LOGS.test(name);
}

/** Whether the test still calls something that would fail it by throwing. */
export function mayThrow({ unit }: Entry): boolean {
  return unit.calls.some((call) => isLive(call) && !onlyLogs(call));
}

/** Whether anything in the test, its subtests or its helpers checks a result. */
export function canFail(entry: Entry, side: Entries): boolean {
  return [entry, ...descendants(entry)].some(
    (part) => part.unit.assertions.some(isLive) || part.unit.calls.some((call) => mayAssert(call, part, side)),
  );
}

function isOpaqueCheck(call: Call, caller: Entry, side: Entries): boolean {
  return isLive(call) && MAY_ASSERT.test(call.name) && !side.helperFor(call, caller);
}
