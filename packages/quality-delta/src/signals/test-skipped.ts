import { counted, groupBy } from "@proofmark/core";
import { memoize } from "../memo";
import { isCovered, isWider, opposite } from "../tests/conditions";
import type { TestDelta } from "../tests/delta";
import type { Entry } from "../tests/entries";
import { type AppliedSkip, isUnconditional, runs, skipsOf } from "../tests/running";
import { at, called, exceptionHint, type Observation, type Signal } from "./signal";

/** Worst first. */
const EFFECTS = ["stopped", "widened", "limited", "born-skipped", "standing"] as const;

interface Case {
  applied: AppliedSkip;
  test: Entry;
  effect: (typeof EFFECTS)[number];
  was?: AppliedSkip | undefined;
}

/** One finding for each written skip, however many tests it reaches. */
export const testSkipped: Signal = ({ tests }) => {
  const cases = [...changedCases(tests), ...newCases(tests)];
  return [...groupBy(cases, ({ applied }) => placeOf(applied)).values()].flatMap(observe);
};

function placeOf({ owner, skip }: AppliedSkip): string {
  return [owner.version.path, skip.line, skip.text].join("\0");
}

function changedCases({ pairs, added, base, head }: TestDelta): Case[] {
  const newcomers = groupBy(added, ({ title }) => title);
  const conditionsUnder = memoize((title: string) => {
    const skips = (newcomers.get(title) ?? []).flatMap((other) => skipsOf(other, head));
    return new Set(skips.map(({ when }) => JSON.stringify(when)));
  });
  return pairs.flatMap(({ before, after }) => {
    const old = skipsOf(before, base);
    const now = skipsOf(after, head);
    const ran = runs(before, base);
    const widened =
      ran &&
      isWider(
        now.flatMap(({ when }) => when),
        old.flatMap(({ when }) => when),
      );
    return now.map((applied): Case => {
      const was = old.find((other) => isCovered(applied.when, other.when));
      // One version of the test on each side of a condition: one of them always runs.
      const hasTwin = conditionsUnder(after.title).has(
        JSON.stringify(applied.when.map((terms) => terms.map(opposite))),
      );
      if (hasTwin && !isUnconditional(applied))
        return { applied, test: after, effect: "standing", was: was ?? applied };
      if (!ran || was || !widened) return { applied, test: after, effect: "standing", was: was ?? old[0] };
      if (isUnconditional(applied))
        return { applied, test: after, effect: after.unit.kind === "test" ? "stopped" : "limited" };
      return { applied, test: after, effect: old.length > 0 ? "widened" : "limited" };
    });
  });
}

function newCases({ added, head, pairs }: TestDelta): Case[] {
  // A test that joins a suite which was already skipped brings no skip of its own.
  const inherited = new Set(pairs.flatMap(({ after }) => skipsOf(after, head).map(placeOf)));
  return added
    .filter(({ unit }) => unit.kind === "test")
    .flatMap((test) =>
      skipsOf(test, head)
        .filter((applied) => isUnconditional(applied) && !inherited.has(placeOf(applied)))
        .map((applied): Case => ({ applied, test, effect: "born-skipped" })),
    );
}

function observe(cases: Case[]): Observation[] {
  const effect = EFFECTS.find((candidate) => cases.some((one) => one.effect === candidate));
  const affected = cases.filter((one) => one.effect === effect);
  const [first] = affected;
  if (!first) return [];
  const { skip, owner, when } = first.applied;
  const isTodo = skip.effect === "todo" && effect === "born-skipped";
  const stops = effect === "stopped" || (effect === "standing" && isUnconditional(first.applied));
  return [
    {
      kind: "test-skipped",
      severity: stops ? "blocking" : isTodo ? "suggestion" : "important",
      ...at(owner.version, skip.line),
      subject: owner.title,
      value: JSON.stringify([skip.effect, when]),
      message: describe(first, affected.filter(({ test }) => test.unit.kind === "test").length),
      help: `make it pass and remove the skip; if it must stay for now, ${exceptionHint("test-skipped")}`,
      ...(first.was && { standing: { path: first.was.owner.version.path, line: first.was.skip.line } }),
    },
  ];
}

function describe({ applied, effect }: Case, count: number): string {
  const { skip, owner } = applied;
  const state = skip.effect === "expected-failure" ? "expected to fail" : "skipped";
  const reach = owner.unit.kind === "test" || count === 0 ? "" : ` (${counted(count, "test")})`;
  const who = owner.unit.kind === "helper" ? `whatever calls ${called(owner)}` : called(owner);
  if (effect === "born-skipped")
    return `new ${called(owner)} is ${skip.effect === "todo" ? "only a placeholder" : state}${reach}`;
  if (effect === "widened") return `${who} is now ${state} in more cases${reach}`;
  const now = effect === "standing" ? "" : "now ";
  if (skip.text === "") return `${who} is ${now}named for one platform, and is skipped on the others${reach}`;
  return `${who} is ${now}${state}${isUnconditional(applied) ? "" : " under a condition"}${reach}`;
}
