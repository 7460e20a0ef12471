import type { Row } from "@proofmark/syntax";
import { likeness, Matching } from "../matching";
import type { Pair, TestDelta } from "./delta";
import { casesOf, lineage } from "./entries";
import { runs } from "./running";

export interface LostRows extends Pair {
  rows: Row[];
}

/** Rows that went, beyond those that an edited or a new row stands in for. */
export function droppedRows({ before, after }: Pair, { base, head }: TestDelta): LostRows[] {
  if (before.unit.kind !== "test") return [];
  const [was, is] = [casesOf(before), casesOf(after)];
  if (was.length <= is.length || !runs(before, base) || !runs(after, head)) return [];
  // With a whole table out of sight, it is now computed, kept elsewhere or written into the test.
  const tables = (pair: Pair["before"]): number => lineage(pair).filter(({ unit }) => unit.rows.length > 0).length;
  if (is.length === 0 || tables(after) < tables(before)) return [];
  const matching = new Matching(was, is)
    .byKey(({ key }) => key)
    .byScore(
      ({ values }) => values,
      (a, b) => likeness(a.values, b.values),
    );
  const kept = new Set(is.map(({ key }) => key));
  const rows = matching.before.filter(({ key }) => !kept.has(key)).slice(matching.after.length);
  return rows.length > 0 ? [{ before, after, rows }] : [];
}

/** Rows that keep their inputs and end in another value, which is where tables put what they expect. */
export function editedRows({ before, after }: Pair): [Row, Row][] {
  const unchanged = new Matching(casesOf(before), casesOf(after)).byKey(({ key }) => key);
  return new Matching(unchanged.before, unchanged.after).byKey(
    ({ values }) => (values.length > 1 ? values.slice(0, -1).join("\0") : undefined),
    (a, b) => a.values.at(-1) !== b.values.at(-1),
  ).pairs;
}
