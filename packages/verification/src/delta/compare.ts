import type { SideName, SideRun } from "@proofmark/checks";
import { describe, type Mask, outcomeOf } from "./describe";
import { aspectOf, type Behaviour, type Pair, pairUp } from "./pair";
import type { Difference } from "./result";

export interface Run {
  outcome: SideRun["outcome"];
  tests: Behaviour[];
}

export type Runs = Record<SideName, Run>;

export interface Compared {
  differences: Difference[];
  /** Tests that did the same on both sides. */
  same: Pair[];
  /** Files that loaded on neither. */
  unloaded: Pair[];
}

const COMMAND = "(the command)";

/** `again` holds the second run of each side, where there was one. */
export function compareRuns(runs: Runs, again: Partial<Runs>, mask: Mask): Compared {
  const repeats = { a: repeatsOf(runs.a, again.a), b: repeatsOf(runs.b, again.b) };
  const stopped = ranTests(runs.b) ? undefined : `did not run: ${whyNoTests(runs.b, mask)}`;
  const compared: Compared = { differences: [], same: [], unloaded: [] };
  for (const pair of pairUp(runs.a.tests, runs.b.tests)) {
    const aspect = aspectOf(pair.a, pair.b);
    if (pair.a?.unloaded && pair.b?.unloaded) compared.unloaded.push(pair);
    else if (aspect) {
      const flaky = (["a", "b"] as const).some((side) => wavers(pair, side, aspect, repeats[side]));
      const row = { ...describe(pair, aspect, mask), ...(stopped && !pair.b && { b: stopped }) };
      compared.differences.push({ ...row, ...(flaky && { flaky }) });
    } else if (pair.a?.status !== "printed") compared.same.push(pair);
  }
  if (compared.differences.length === 0 && failsBeyondReport(runs.a) !== failsBeyondReport(runs.b)) {
    const flaky = (["a", "b"] as const).some(
      (side) => failsBeyondReport(again[side] ?? runs[side]) !== failsBeyondReport(runs[side]),
    );
    const [a, b] = [`exited with ${runs.a.outcome.exitCode}`, `exited with ${runs.b.outcome.exitCode}`];
    compared.differences.push({ test: COMMAND, a, b, aspect: "command", ...(flaky && { flaky }) });
  }
  return compared;
}

export function ranTests({ tests }: Run): boolean {
  return tests.some(({ status, unloaded }) => !unloaded && (status === "passed" || status === "failed"));
}

export function whyNoTests({ tests, outcome }: Run, mask: Mask): string {
  const file = tests.find(({ unloaded }) => unloaded);
  return file ? `${mask([file.name])} ${outcomeOf(file, mask)}` : (outcome.detail ?? "it ran no test");
}

/** As after an unhandled rejection, or a file that Jest could not load. */
export function failsBeyondReport({ outcome, tests }: Run): boolean {
  return outcome.exitCode !== 0 && !tests.some(({ status }) => status === "failed");
}

interface Repeats {
  of: Map<Behaviour | undefined, Behaviour | undefined>;
  /** Names that only the second run has. */
  added: Set<string | undefined>;
}

function repeatsOf(first: Run, second: Run | undefined): Repeats | undefined {
  if (!second) return undefined;
  const pairs = pairUp(first.tests, second.tests);
  return {
    of: new Map(pairs.map(({ a, b }) => [a, b])),
    added: new Set(pairs.flatMap(({ a, b }) => (a ? [] : b?.name))),
  };
}

/** A test that fails twice in other words still fails, so only a change as large as the difference counts. */
function wavers(pair: Pair, side: SideName, aspect: Difference["aspect"], repeats: Repeats | undefined): boolean {
  const first = pair[side];
  if (!repeats) return false;
  if (!first) return repeats.added.has((pair.a ?? pair.b)?.name);
  const change = aspectOf(first, repeats.of.get(first));
  const order = ["presence", "status", "failure", "output"];
  return change !== undefined && order.indexOf(change) <= order.indexOf(aspect);
}
