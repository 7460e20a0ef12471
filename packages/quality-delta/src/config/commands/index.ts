import { groupBy } from "@proofmark/core";
import type { ConfigReader, Weakening } from "../reader";
import { compareTasks } from "./losses/comparison";
import { lapsedChecks, toleratedSteps } from "./losses/lapses";
import { narrowedChecks } from "./losses/narrowing";
import { removedChecks } from "./losses/removals";
import { sourceOf } from "./sources";

/** One reader for scripts, recipes, hooks and CI, because a check moves freely among them. */
const commands: ConfigReader = {
  reads: (path) => sourceOf(path) !== undefined,
  async compare(files, context) {
    const comparison = await compareTasks(files, context);
    return onePerCause([
      ...(await lapsedChecks(comparison)),
      ...toleratedSteps(comparison),
      ...(await removedChecks(comparison)),
      ...(await narrowedChecks(comparison)),
    ]);
  },
};

export const COMMAND_READERS: readonly ConfigReader[] = [commands];

/** One line can weaken several checks, and be reached from several tasks. */
function onePerCause(found: readonly Weakening[]): Weakening[] {
  const causes = groupBy(found, ({ file, line, value }) => `${file.path}\n${line}\n${value}`);
  return [...causes.values()].flatMap((same) => same.find(({ blocks }) => blocks) ?? same[0] ?? []);
}
