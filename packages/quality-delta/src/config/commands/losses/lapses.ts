import type { Weakening } from "../../reader";
import { type Check, isEnforced, type Lapse, type Task } from "../model";
import { isHousekeeping } from "../programs/checkers";
import { disarmedBy } from "../programs/flags";
import { quoted } from "../sources/values";
import type { Comparison } from "./comparison";
import { isGate, isReliedOn, isSameTask, repeats, standsInFor, stillEnforced } from "./cover";
import { nameOf, weakening } from "./wording";

/** Checks that are still written down, and whose failure no longer counts. */
export async function lapsedChecks(comparison: Comparison): Promise<Weakening[]> {
  const found: Weakening[] = [];
  for (const [before, after] of comparison.checks) {
    const { lapse } = after;
    if (!lapse || !worsens(before.lapse, lapse) || !(await isReliedOn(after.task, comparison))) continue;
    if (lapse.effect === "skipped" && (after.kind === "unknown" || before.task.offPath)) continue;
    const successors = comparison.gained.filter((other) => takesOver(other, before, after));
    const isFlag = disarmedBy(after) !== undefined;
    if (successors.length > 0 && (lapse.effect === "skipped" || isFlag)) continue;

    const others = await stillEnforced(after.task, comparison);
    const covered = successors.length > 0 || others.some((other) => repeats(other, before));
    if (covered && isFlag && after.task.venue === "ci") continue;
    const blocks = !lapse.partial && !covered && (await isGate(before, comparison));
    found.push(report(lapse.task, lapse, `${nameOf(after)} in ${lapse.task.label}`, blocks));
  }
  return found;
}

/** Steps and jobs in CI that may now fail, whatever they run. */
export function toleratedSteps({ tasks }: Comparison): Weakening[] {
  return tasks.flatMap(([before, after]) => {
    // Jobs share their opening steps, so one that turns up in another job is seldom the same step.
    if (before.group !== after.group) return [];
    // A workflow that is started by hand is still run, and its failures are still seen.
    if (after.venue !== "ci" || !(isEnforced(before) || (before.offPath && before.lapse?.effect === "skipped")))
      return [];
    if (
      after.lapse?.effect === "tolerated" &&
      (before.lapse?.effect === "skipped" || worsens(before.lapse, after.lapse))
    ) {
      return [report(after, after.lapse, after.label, false)];
    }
    const counted = before.commands.filter(isEnforced).map(({ words }) => words.join(" "));
    const tolerated = before.commands.filter((command) => !isEnforced(command)).map(({ words }) => words.join(" "));
    return after.commands.flatMap(({ words, lapse }) => {
      const text = words.join(" ");
      const isNew = lapse?.effect === "tolerated" && counted.includes(text) && !tolerated.includes(text);
      return isNew && !isHousekeeping(words[0] ?? "")
        ? [report(after, lapse, `${quoted(text)} in ${after.label}`, false)]
        : [];
    });
  });
}

function worsens(before: Lapse | undefined, after: Lapse): boolean {
  return before === undefined || (before.partial === true && !after.partial);
}

/** A new run of the same kind, and not just the lapsed one seen from the script that holds it. */
function takesOver(other: Check, before: Check, after: Check): boolean {
  const isNear =
    other.task.venue === "script" ? isSameTask(other.task, after.task) : standsInFor(other.task, after.task);
  return isNear && other.kind === before.kind && (other.kind !== "unknown" || other.tool === before.tool);
}

function report(task: Task, { cause, effect, line, partial }: Lapse, subject: string, blocks: boolean): Weakening {
  const outcome = effect === "skipped" ? `no longer runs${partial ? " before a merge" : ""}` : "may now fail unnoticed";
  return weakening(task, line, cause, `${subject} ${outcome}: ${cause}`, blocks);
}
