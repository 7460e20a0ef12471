import type { Spot } from "@proofmark/syntax";
import { Matching } from "../matching";
import type { TestDelta } from "./delta";
import { casesOf, type Entry } from "./entries";

/** A test of the base in a changed file, and what the change made of it. */
export interface TestFate {
  /** Its name and its file in the base. */
  name: string;
  oldPath: string;
  /** In the head; in the base for a test that is gone. */
  path: string;
  line: number;
  outcome: "kept" | "renamed" | "gone";
  /** The assertions and table rows that only the base has, and those that only the head has, as written. */
  before: string[];
  after: string[];
}

export function fatesOf({ pairs, hidden, gone }: TestDelta): TestFate[] {
  const place = ({ version, unit }: Entry) => ({ path: version.path, line: unit.line });
  const kept = [...pairs, ...hidden].filter(({ before }) => before.unit.kind === "test");
  return [
    ...kept.map(({ before, after }): TestFate => {
      const differing = new Matching(checksOf(before), checksOf(after)).byKey(({ text }) => text.replace(/\s+/g, ""));
      return {
        name: before.unit.name,
        oldPath: before.version.path,
        ...place(after),
        outcome: before.unit.name === after.unit.name ? "kept" : "renamed",
        before: textsOf(differing.before),
        after: textsOf(differing.after),
      };
    }),
    ...gone.map(
      (test): TestFate => ({
        name: test.unit.name,
        oldPath: test.version.path,
        ...place(test),
        outcome: "gone",
        before: [],
        after: [],
      }),
    ),
  ];
}

function checksOf(test: Entry): Spot[] {
  return [...test.unit.assertions, ...casesOf(test)];
}

function textsOf(spots: readonly Spot[]): string[] {
  return [...new Set(spots.map(({ text }) => text.replace(/\s+/g, " ")))];
}
