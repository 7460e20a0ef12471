import { counted } from "@proofmark/core";
import { type AssertionDelta, compareAssertions } from "../assertions/losses";
import type { AssertionChange } from "../assertions/pairing";
import { at, called, code, contrast, exceptionHint, type Observation, type Signal } from "./signal";

export const CONFIRM_EXPECTATION =
  "confirm that the new value is what the code should give, and not only what it gives now";

type Of<What> = Extract<AssertionChange, { what: What }>;

/** `assertion-removed`, `assertion-weakened` and `expectation-changed`: at most one of each for a test. */
export const assertionSignals: Signal = async ({ tests, subjects }) => {
  const deltas = compareAssertions(tests);
  // A test that relied on a helper alone is disarmed by an edit to the helper, and that is where to point.
  const reliedOn = new Set(deltas.flatMap(({ disarmed, after }) => (disarmed ? tests.head.withHelpers(after) : [])));
  const observations: Observation[] = [];
  for (const delta of deltas) {
    const of = <What extends AssertionChange["what"]>(what: What): Of<What>[] =>
      delta.changes.filter((change): change is Of<What> => change.what === what);
    const followsCode = delta.disarmed && delta.reversed && (await subjects.anyChanged());
    const disarmed =
      (delta.disarmed && !followsCode) || (delta.after.unit.kind === "helper" && reliedOn.has(delta.after));
    observations.push(...removed(delta, of("removed"), disarmed), ...weakened(delta, of("weakened"), disarmed));
    if (of("changed").length > 0) observations.push(...changed(delta, of("changed"), await subjects.anyChanged()));
  }
  return observations;
};

function removed({ after }: AssertionDelta, changes: readonly Of<"removed">[], disarmed: boolean): Observation[] {
  const [first] = changes;
  if (!first) return [];
  // One written assertion can make several demands.
  const texts = [...new Set(changes.map(({ before }) => `${before.line} ${before.text}`))];
  const what =
    texts.length === 1 ? code(first.before) : `${counted(texts.length, "assertion")}, the first ${code(first.before)}`;
  return [
    {
      kind: "assertion-removed",
      severity: disarmed ? "blocking" : "important",
      ...at(after.version, after.unit.line),
      subject: after.title,
      value: changes.map(({ before }) => before.text.replace(/\s+/g, "")).join("\n"),
      message: `${called(after)} lost ${what}${consequence(disarmed)}`,
      help: `restore the check; if the test is right without it, ${exceptionHint("assertion-removed")}`,
    },
  ];
}

function weakened({ after }: AssertionDelta, changes: readonly Of<"weakened">[], disarmed: boolean): Observation[] {
  const [first] = changes;
  if (!first) return [];
  const what =
    first.before.text === first.after.text ? `${code(first.after)} is weaker` : contrast(first.before, first.after);
  return [
    {
      kind: "assertion-weakened",
      severity: disarmed ? "blocking" : "important",
      ...at(after.version, first.after.line),
      subject: after.title,
      value: changes.map((change) => `${change.why} ${change.after.text.replace(/\s+/g, "")}`).join("\n"),
      message: `in ${called(after)}, ${what}: ${first.why}${others(changes)}${consequence(disarmed)}`,
      help: `restore the stricter check; if this one is right, ${exceptionHint("assertion-weakened")}`,
    },
  ];
}

function changed(
  { before, after }: AssertionDelta,
  changes: readonly Of<"changed">[],
  codeChanged: boolean,
): Observation[] {
  const [first] = changes;
  if (!first) return [];
  // Other inputs rightly give other results.
  const isUnexplained = !codeChanged && before.unit.setupDigest === after.unit.setupDigest;
  const what = `${contrast(first.before, first.after)}${others(changes)}`;
  return [
    {
      kind: "expectation-changed",
      severity: isUnexplained ? "important" : "suggestion",
      ...at(after.version, first.after.line),
      subject: after.title,
      value: changes.map((change) => `${change.after.negated} ${change.after.expected}`).join("\n"),
      message: `in ${called(after)}, ${what}${isUnexplained ? ", though no source changed" : ""}`,
      help: CONFIRM_EXPECTATION,
    },
  ];
}

function others(changes: readonly { after: { line: number } }[]): string {
  const count = new Set(changes.map(({ after }) => after.line)).size - 1;
  return count > 0 ? ` (and ${count} more)` : "";
}

function consequence(disarmed: boolean): string {
  return disarmed ? "; the test can no longer fail" : "";
}
