import { posix } from "node:path";
import { type Check, isEnforced, type Task } from "../model";
import { isWithin } from "../paths";
import { isGateName } from "../programs/checkers";
import { flagsOf } from "../programs/flags";
import type { Comparison } from "./comparison";
import { scopeOf } from "./selection";

/** Whether its loss can block at all: a test, type or lint check, or a coverage floor, that changes wait for. */
export async function isGate(check: Check, comparison: Comparison): Promise<boolean> {
  const hasFloor =
    check.kind === "coverage" && check.args.some((arg) => flagsOf(check).floors?.test(arg.split("=")[0] ?? ""));
  if (!hasFloor && !/^(?:test|type|lint)$/.test(check.kind)) return false;
  return !check.task.offPath && check.lapse?.effect !== "tolerated" && (await isReliedOn(check.task, comparison));
}

/** CI and hooks are. A script is when its name says so, or when they call it. */
export async function isReliedOn(task: Task, comparison: Comparison): Promise<boolean> {
  if (task.venue !== "script" || isGateName(posix.basename(task.name))) return true;
  const file = await comparison.head.tasksAt(task.file.path);
  const names = (file ?? [])
    .filter(({ name }) => isGateName(name))
    .flatMap(({ commands }) => commands.flatMap(({ words }) => words));
  const { checks } = await comparison.gates();
  return names.includes(task.name) || checks.some(({ trail }) => trail.some((hop) => isSameTask(hop.task, task)));
}

export function isSameTask(a: Task, b: Task): boolean {
  return a.file.path === b.file.path && a.group === b.group && a.name === b.name;
}

/** What CI, or the task itself, still enforces. A hook stands in only for another hook: it is too easily passed by. */
export async function stillEnforced(task: Task, comparison: Comparison): Promise<Check[]> {
  const { checks } = await comparison.gates();
  const own = comparison.current.filter((check) => isSameTask(check.task, task));
  return [...own, ...checks.filter((check) => standsInFor(check.task, task) && !check.task.offPath)].filter(isEnforced);
}

export function standsInFor(other: Task, task: Task): boolean {
  return other.venue === "ci" || other.venue === task.venue;
}

export function overlaps(a: Check, b: Check): boolean {
  return isWithin(a.directory, b.directory) || isWithin(b.directory, a.directory);
}

/** Whether `other` runs the same tool over at least as much. */
export function repeats(other: Check, check: Check): boolean {
  if (other.kind !== check.kind || !isWithin(other.directory, check.directory)) return false;
  if (other.tool !== check.tool) return other.opaque && !check.opaque && other.directory !== check.directory;
  const [own, wanted] = [scopeOf(other), scopeOf(check)];
  return own.every((limit) => wanted.includes(limit));
}

/** Whether `other` does, or might do, the same kind of work. */
export function mayReplace(other: Check, check: Check): boolean {
  if (other.kind === "unknown" || other.kind === check.kind) return true;
  if (check.kind === "coverage") return other.args.some((arg) => /cov/.test(arg));
  if (check.kind === "other") return other.kind === "lint";
  // Builds of this kind run every check that the project has, and a `lint` script often checks types too.
  return /^(?:gradle|maven)$/.test(other.tool) || (other.opaque && other.kind === "lint" && check.kind === "type");
}
