import { Matching } from "../matching";
import type { Entry } from "../tests/entries";
import { at, called, type Observation, type Signal } from "./signal";

export const testFocused: Signal = ({ tests: { base, head, pairs } }) => {
  const isFocused = ({ unit }: Entry): boolean => unit.focus !== undefined;
  const predecessors = new Map(pairs.map(({ before, after }) => [after, before]));
  const matching = new Matching(base.all.filter(isFocused), head.all.filter(isFocused))
    .byKey(({ title }) => title)
    .byKey((entry) => (predecessors.get(entry) ?? entry).title)
    // A suite that was only renamed still has its first test.
    .byKey(({ children: [first] }) => first?.unit.digest);
  return [
    ...matching.after.map(observe),
    ...matching.pairs.map(([before, after]) => ({
      ...observe(after),
      standing: { path: before.version.path, line: before.unit.focus?.line ?? before.unit.line },
    })),
  ];
};

function observe(entry: Entry): Observation {
  return {
    kind: "test-focused",
    severity: "blocking",
    ...at(entry.version, entry.unit.focus?.line ?? entry.unit.line),
    subject: entry.title,
    message: `${called(entry)} is focused, so the tests beside it do not run`,
    help: "remove the focus, and pick tests on the runner's command line instead",
  };
}
