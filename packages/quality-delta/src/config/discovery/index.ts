import type { TestDelta } from "../../tests/delta";
import { lineage } from "../../tests/entries";
import { runs } from "../../tests/running";
import type { ConfigContext, Weakening } from "../reader";
import { markedOut } from "./marks";
import { movedOut } from "./moves";

/**
 * Tests that leave what the project's settings select, by an edit to the tests alone. None of this blocks, since a
 * command that is not read may still run them.
 */
export async function undiscoveredTests({ pairs, base }: TestDelta, context: ConfigContext): Promise<Weakening[]> {
  // Tests inside a function run wherever it is called from.
  const ran = pairs.filter(
    ({ before, after }) =>
      after.unit.kind === "test" && !lineage(after).some(({ unit }) => unit.kind === "helper") && runs(before, base),
  );
  return [...(await movedOut(ran, context)), ...(await markedOut(ran, context))];
}
