import { groupBy } from "@proofmark/core";
import { named, type TestCase } from "../junit";
import type { BaseTests } from "../result";

export interface Runs {
  /** The head's tests on the head's code. */
  head: readonly TestCase[];
  /** The base's tests on the head's code. */
  old: readonly TestCase[];
  /** The same again, where a failure called for it. */
  again?: readonly TestCase[] | undefined;
  /** The base's tests on the base's code, where that was needed and could be had. */
  base?: readonly TestCase[] | undefined;
  /** The head's code gained a way to end the run. */
  addsExit: boolean;
}

/** What a runner adds to a function's name for one case of a table: `test_adds[1-2]`, `adds(int)[1]`, `Adds(a: 1)`. */
const CASE = /(?<=^[\w.]+)(?:\[|\((?!\)$)).*/s;

/**
 * For each test of one run, the same test in another: by its full name; or else, as after a move, by its title; or else,
 * when it was turned into a table, one of its cases.
 */
export function counterparts(tests: readonly TestCase[], others: readonly TestCase[]): Map<TestCase, TestCase> {
  const found = new Map<TestCase, TestCase>();
  const keys = [
    (one: TestCase) => `${one.name}\0${one.status}`,
    (one: TestCase) => one.name,
    (one: TestCase) => one.title,
  ];
  for (const keyOf of keys) {
    const taken = new Set(found.values());
    const waiting = groupBy(others.filter((other) => !taken.has(other)).reverse(), keyOf);
    for (const test of tests) {
      const other = found.has(test) ? undefined : waiting.get(keyOf(test))?.pop();
      if (other) found.set(test, other);
    }
  }
  const taken = new Set(found.values());
  const cases = others.filter((other) => !taken.has(other) && CASE.test(other.title));
  const tables = groupBy(cases, ({ title }) => title.replace(CASE, ""));
  for (const test of tests.filter((one) => !found.has(one))) {
    const stem = test.title.replace(/\(\)$/, "");
    const rows = tables.get(stem) ?? [];
    const telling = rows.find(({ status }) => status === "failed") ?? rows.find(ran) ?? rows[0];
    if (telling) found.set(test, telling);
    tables.delete(stem);
  }
  return found;
}

export function ran({ status }: TestCase): boolean {
  return status !== "skipped";
}

export function compareRuns({ head, old, again = [], base, addsExit }: Runs): BaseTests {
  const [onBase, onRetry] = [counterparts(old, base ?? []), counterparts(old, again)];
  const flaky = new Set(old.filter((test) => test.status === "failed" && onRetry.get(test)?.status === "passed"));
  const failing = new Set(old.filter((test) => test.status === "failed" && !flaky.has(test)));
  const seenWithNewCode = new Set([...onBase].filter(([test]) => ran(test)).map(([, same]) => same));
  // The new code may keep a test from being registered at all.
  const onlyOnBase = new Set(base?.filter((test) => ran(test) && !seenWithNewCode.has(test)));
  // A runner lists a file that it could not load as a test, which never ran on the base.
  const ranBefore = [...old.filter((test) => ran(test) && (!base || onBase.has(test))), ...onlyOnBase];
  const now = counterparts([...new Set([...ranBefore, ...failing])], head);
  const statusIn = (same: TestCase | undefined) => (same?.status === "skipped" ? undefined : same?.status);

  return {
    status: "measured",
    ran: old.filter(ran).length,
    noLongerRun: ranBefore
      .filter((test) => statusIn(now.get(test)) === undefined)
      .map((test) => ({
        ...named(test),
        skipped: now.has(test),
        fails: failing.has(test) || (addsExit && onlyOnBase.has(test)),
      })),
    failing: [...failing].map((test) => ({
      ...named(test),
      onBase: statusIn(onBase.get(test)) ?? (base ? "passed" : "unknown"),
      now: statusIn(now.get(test)) ?? "absent",
    })),
    flaky: [...flaky].map(named),
  };
}
