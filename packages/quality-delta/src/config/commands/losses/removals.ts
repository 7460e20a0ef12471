import { posix } from "node:path";
import type { Weakening } from "../../reader";
import { type Check, isEnforced, type Task } from "../model";
import { isWithin } from "../paths";
import { kindByName } from "../programs/checkers";
import { OTHER_CI } from "../project";
import type { Comparison } from "./comparison";
import { isGate, isReliedOn, isSameTask, mayReplace, overlaps, standsInFor, stillEnforced } from "./cover";
import { isSubject } from "./selection";
import { nameOf, weakening } from "./wording";

type Verdict = "quiet" | "important" | "blocking";

/** Checks that are no longer written down, and that nothing took over. */
export async function removedChecks(comparison: Comparison): Promise<Weakening[]> {
  const found: Weakening[] = [];
  for (const check of comparison.gone) {
    if (check.kind === "unknown" || isByproduct(check) || isReplaced(check, comparison)) continue;
    if (!(await isReliedOn(check.task, comparison)) || (await lostItsSubject(check, comparison))) continue;
    const now = comparison.tasks.find(([before]) => before === check.task)?.[1];
    if (now && isLostFurtherDown(check, comparison)) continue;
    const verdict = await (check.task.venue === "script"
      ? fromScript(check, now, comparison)
      : fromGate(check, comparison));
    if (verdict === "quiet") continue;
    const task = now ?? check.task;
    const sentence = now
      ? `${task.label} no longer runs ${nameOf(check)}`
      : `${task.label}, which ran ${nameOf(check)}, is gone`;
    const blocks = verdict === "blocking" && (await isGate(check, comparison));
    found.push(weakening(task, task.line, `without ${check.kind}`, sentence, blocks));
  }
  return found;
}

/** A compiler that is there to build checks types on the way, and a coverage report without a floor checks nothing. */
function isByproduct({ kind, args, trail }: Check): boolean {
  if (kind === "coverage") return !args.some((arg) => /fail-under|check-coverage|--100|--lines/.test(arg));
  const isBuild = trail.some(({ task }) => task.venue === "script" && /build|compile|prepare|prepack/.test(task.name));
  return kind === "type" && isBuild && !args.includes("--noEmit");
}

function isReplaced(check: Check, { gained }: Comparison): boolean {
  return gained.some((other) => {
    if (check.task.venue === "script" && other.kind === "unknown" && !isSameTask(other.task, check.task)) return false;
    return mayReplace(other, check) && (check.task.venue === "script" || standsInFor(other.task, check.task));
  });
}

/** The script that it calls changed too, and is judged by itself. */
function isLostFurtherDown({ trail, task, tool }: Check, { tasks, gone }: Comparison): boolean {
  const [call, callee] = trail;
  const stillCalls = tasks.some(
    ([before, after]) =>
      before === task && after.commands.some(({ words }) => words.join(" ") === call?.command.words.join(" ")),
  );
  return stillCalls && gone.some((other) => other.tool === tool && other.task === callee?.task);
}

/** The change deletes the last of the files that it checked. */
async function lostItsSubject(check: Check, { context }: Comparison): Promise<boolean> {
  const isOwn = (path: string): boolean => isWithin(check.directory, path) && isSubject(path, check);
  if (!context.change.files.some(({ status, oldPath }) => status !== "modified" && oldPath && isOwn(oldPath)))
    return false;
  return (await context.existing(check.directory, isOwn))?.length === 0;
}

async function fromGate(check: Check, comparison: Comparison): Promise<Verdict> {
  const peers = (await stillEnforced(check.task, comparison)).filter((other) => overlaps(other, check));
  if (peers.some(({ tool, task }) => tool === check.tool && task.venue === check.task.venue)) return "quiet";
  if (check.task.offPath || (check.kind === "other" && check.opaque)) return "quiet";
  const movedAway = comparison.context.change.files.some(({ newPath }) => newPath && OTHER_CI.test(newPath));
  if (movedAway && check.task.venue === "ci") return "quiet";
  const { checks, complete } = await comparison.gates();
  const remaining = checks.filter((other) => isEnforced(other) && mayReplace(other, check));
  if (remaining.some((other) => other.kind === check.kind && (other.opaque || check.opaque))) return "quiet";
  return remaining.length === 0 && complete && check.task.venue === "ci" ? "blocking" : "important";
}

async function fromScript(check: Check, now: Task | undefined, comparison: Comparison): Promise<Verdict> {
  const siblings = await comparison.head.tasksAt(check.task.file.path);
  // A file that is gone makes its callers fail, and they are judged by what they run instead.
  if (!siblings) return "quiet";
  const enforced = (await stillEnforced(check.task, comparison)).filter((other) => overlaps(other, check));
  if (enforced.some((other) => other.tool === check.tool)) return "quiet";
  const isCovered = enforced.some((other) => mayReplace(other, check));
  const promise = kindByName(posix.basename(check.task.name));
  if (now && (promise === check.kind || promise === "unknown")) return isCovered ? "important" : "blocking";

  const nearby = (await comparison.checksIn(check.task.file.path)).filter(isEnforced);
  if (nearby.some(({ kind }) => kind === check.kind)) return now ? "important" : "quiet";
  if (isCovered || nearby.some((other) => mayReplace(other, check))) return "important";
  return now || (check.kind === "test" && check.directory === "") ? "blocking" : "important";
}
