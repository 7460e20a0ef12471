import type { SideRun } from "@proofmark/checks";
import { compareText, groupBy } from "@proofmark/core";
import { failureLines, type Paths, steadyLines, withoutPaths } from "./normalise";
import type { Difference } from "./result";

/** What one test did, with nothing in it that changes from run to run. Its texts are not masked. */
export interface Behaviour {
  name: string;
  file: string;
  /** `printed` is a suite's own output, which is no test. */
  status: "passed" | "failed" | "skipped" | "printed";
  unloaded: boolean;
  failure: string[];
  output: string[];
}

export interface Pair {
  label: string;
  a: Behaviour | undefined;
  b: Behaviour | undefined;
}

export function behavioursIn({ tests, suites }: SideRun, paths: Paths): Behaviour[] {
  const ofTests = tests.map((test) => ({
    name: withoutPaths(test.name, paths),
    file: test.file ?? "",
    status: test.status,
    unloaded: test.unloaded,
    failure: test.status === "failed" ? failureLines(test, paths) : [],
    output: steadyLines(test.output, paths),
  }));
  const ofSuites = suites.map(({ name, output }) => ({
    name: `${name} (the suite's output)`.trim(),
    file: "",
    status: "printed" as const,
    unloaded: false,
    failure: [],
    output: steadyLines(output, paths),
  }));
  return [...ofTests, ...ofSuites.filter(({ output }) => output.length > 0)];
}

/** The first way in which two behaviours differ; undefined when they do not. */
export function aspectOf(a: Behaviour | undefined, b: Behaviour | undefined): Difference["aspect"] | undefined {
  if (!a || !b) return a === b ? undefined : "presence";
  if (a.status !== b.status || a.unloaded !== b.unloaded) return "status";
  if (a.failure.join("\n") !== b.failure.join("\n")) return "failure";
  return a.output.join("\n") === b.output.join("\n") ? undefined : "output";
}

/** Every test of either run, once, with its counterpart. Sorted by name; tests of one name are told apart by a number. */
export function pairUp(a: readonly Behaviour[], b: readonly Behaviour[]): Pair[] {
  const sided = [...a.map((test) => ({ test, isA: true })), ...b.map((test) => ({ test, isA: false }))];
  const byName = [...groupBy(sided, ({ test }) => test.name)].sort(([one], [other]) => compareText(one, other));
  return byName.flatMap(([name, named]) => {
    const byFile = groupBy(named, ({ test }) => test.file);
    return [...byFile].flatMap(([file, group]) => {
      const those = (wanted: boolean) => group.flatMap(({ test, isA }) => (isA === wanted ? test : []));
      const label = byFile.size > 1 && file ? `${file} > ${name}` : name;
      return align(those(true), those(false)).map((pair, at, { length }) => ({
        label: length > 1 ? `${label} (${at + 1} of ${length})` : label,
        ...pair,
      }));
    });
  });
}

/** Namesakes go by their order. When one side has fewer, order says nothing, and those that did the same go together. */
function align(a: readonly Behaviour[], b: readonly Behaviour[]): Omit<Pair, "label">[] {
  if (a.length === b.length) return a.map((test, at) => ({ a: test, b: b[at] }));
  const keyOf = ({ status, failure, output }: Behaviour) => JSON.stringify([status, failure, output]);
  const waiting = groupBy(b.toReversed(), keyOf);
  const twins = a.map((test) => waiting.get(keyOf(test))?.pop());
  const rest = [...waiting.values()].flat();
  const pairs = a.map((test, at) => ({ a: test, b: twins[at] ?? rest.pop() }));
  return [...pairs, ...rest.map((test) => ({ a: undefined, b: test }))];
}
