import { counted, groupBy, printable } from "@proofmark/core";
import type { Difference } from "@proofmark/verification";
import type { Delta } from "../verification/delta";
import { outputs } from "./checks";
import { type Colors, colorsFor, type TextOptions } from "./findings";
import { formatNotMeasured, page, someOf } from "./not-measured";

const OUTCOMES_SHOWN = 20;
const TESTS_SHOWN = 10;

/** What was compared, each test that differs, then the count that agree and what was not checked. */
export function formatDelta(delta: Delta, options: TextOptions = {}): string {
  const colors = colorsFor(options);
  const { check, output, notMeasured } = delta;
  const printed = { id: `${check.id} on B`, output };
  return page([
    subject(delta),
    ...rows(delta.differences, colors),
    ...outputs([{ ...printed, command: check.command, required: true, status: "failed" }], colors),
    [summary(delta, colors), ...formatNotMeasured(notMeasured)].join("\n"),
  ]);
}

function subject({ a, b, check, testsFrom, testFiles }: Delta): string {
  const named = ({ name, source, commit = "" }: Delta["a"]): string =>
    printable(`${name} (${source === "commit" ? `commit ${commit.slice(0, 10)}` : source})`);
  const [giver, other] = testsFrom === "a" ? "AB" : "BA";
  const swapped = testFiles.length > 0 ? `, in place of ${other}'s where they differ (${someOf(testFiles)})` : "";
  const declared = check.source === "given" ? "" : ` (the ${check.source}'s check "${check.id}")`;
  return [
    `A: ${named(a)}`,
    `B: ${named(b)}`,
    `Tests: ${giver}'s${swapped}`,
    printable(`Command: ${check.command}${declared}`),
  ].join("\n");
}

/** Tests that differ in the same way share their two lines. */
function rows(differences: readonly Difference[], colors: Colors): string[] {
  const steadyFirst = differences.toSorted((one, other) => Number(one.flaky ?? 0) - Number(other.flaky ?? 0));
  const groups = [...groupBy(steadyFirst, ({ a, b, flaky }) => JSON.stringify([a, b, flaky])).values()];
  const shown = groups.slice(0, OUTCOMES_SHOWN).map((group) => {
    const { a = "", b = "", flaky } = group[0] ?? {};
    const label = flaky ? colors.yellow("differs, flaky:") : colors.red("differs:");
    return [
      ...group.slice(0, TESTS_SHOWN).map(({ test }) => `${label} ${printable(test)}`),
      ...(group.length > TESTS_SHOWN ? [`… and ${group.length - TESTS_SHOWN} more in the same way`] : []),
      `  A: ${printable(a)}`,
      `  B: ${printable(b)}`,
    ].join("\n");
  });
  const hidden = groups.slice(OUTCOMES_SHOWN).flat().length;
  return hidden > 0 ? [...shown, `… and ${hidden} more; --json has all.`] : shown;
}

function summary({ differences, agreeing, failingOnBoth, skippedOnBoth }: Delta, colors: Colors): string {
  const alike = [
    failingOnBoth > 0 && `${counted(failingOnBoth, "fails", "fail")} on both`,
    skippedOnBoth > 0 && `${counted(skippedOnBoth, "is", "are")} skipped on both`,
  ].filter(Boolean);
  const ofThose = alike.length > 0 ? `, of which ${alike.join(" and ")}` : "";
  const agree = `${counted(agreeing, "test agrees", "tests agree")}${ofThose}.`;
  if (differences.length === 0) return `${colors.green("B agrees on all observable behaviour.")} ${agree}`;
  const flaky = differences.filter((one) => one.flaky).length;
  const differ = `${counted(differences.length, "difference")}${flaky > 0 ? ` (${flaky} flaky)` : ""}`;
  return `${colors.red("B differs from A:")} ${differ}. ${agree}`;
}
