import { perObject } from "../../../memo";
import type { Weakening } from "../../reader";
import { hopWith } from "../checks";
import { type Check, isEnforced } from "../model";
import { isGateName } from "../programs/checkers";
import { quoted } from "../sources/values";
import { type Comparison, signatureOf } from "./comparison";
import { isGate, isReliedOn, overlaps, repeats, stillEnforced } from "./cover";
import { newFilters } from "./filters";
import { loosenedFlags, type Slack } from "./leniency";
import { namedSettings, weakerSettings } from "./redirection";
import { exclusionsOf, isSubject, pathsOf, projectsOf, readLike, selector } from "./selection";
import { settingsText } from "./settings";
import { loneShard, shardOf } from "./shards";
import { nameOf, weakening } from "./wording";

/** Checks that still count, and that are run on less or ask for less. */
export async function narrowedChecks(comparison: Comparison): Promise<Weakening[]> {
  const found: Weakening[] = [];
  for (const [before, after] of comparison.checks) {
    if (!isEnforced(before) || !isEnforced(after) || signatureOf(before) === signatureOf(after)) continue;
    if (after.kind === "unknown") continue;
    const splits = splitsOf(after, comparison);
    const loosened = [
      ...(await loosenedFlags(before, after, comparison.context)),
      ...(splits.length > 0 ? [] : await newFilters(before, after, comparison.context)),
      ...(splits.length > 0 ? [] : await weakerSettings(before, after, comparison.context)),
      ...(await loneShard(before, after, comparison)),
      ...(await droppedFiles(readLike(before, after), readLike(after, before), splits, comparison)),
    ];
    if (loosened.length === 0 || !(await isReliedOn(after.task, comparison))) continue;
    const enforced = await stillEnforced(after.task, comparison);
    const slack = loosened.filter(({ isMadeUpBy }) => !isMadeUpBy || !enforced.some(isMadeUpBy));

    const successors = comparison.gained.filter(({ task }) => task.venue === "ci" || task === after.task);
    if (await isKeptBy(successors, before, comparison)) continue;
    const isKept = await isKeptBy(enforced, before, comparison);
    // A floor that stood in the settings shows only in the flag that now overrules it.
    const isFloor = after.kind === "coverage" && (await isGate(after, comparison));
    const mayBlock = !isKept && (isFloor || (await isGate(before, comparison)));
    for (const { words, change, blocks } of slack) {
      const { task, command } = hopWith(after.trail, words) ?? after.origin;
      const isChanged = comparison.current.some((check) => check.task === task);
      const [place, line] = isChanged ? [task, command.line] : [after.task, after.task.line];
      found.push(weakening(place, line, change, `${nameOf(after)} in ${place.label} ${change}`, blocks && mayBlock));
    }
  }
  return found;
}

/** Whether one of the others asks all that the check did. */
async function isKeptBy(others: readonly Check[], check: Check, { context }: Comparison): Promise<boolean> {
  for (const other of others) {
    if (!repeats(other, check) || !runsAlike(other, check)) continue;
    if ((await loosenedFlags(check, other, context)).length === 0) return true;
  }
  return false;
}

/** Whether `other` takes no shard and no settings file of its own. */
function runsAlike(other: Check, check: Check): boolean {
  const shard = shardOf(other);
  const isWhole = shard?.index === undefined || shard.count === shardOf(check)?.count;
  return isWhole && namedSettings(other).every((path) => namedSettings(check).includes(path));
}

/** New runs of the same kind, among which the old one may have been split. */
function splitsOf(after: Check, { gained }: Comparison): Check[] {
  return gained.filter(
    (other) => other.kind === after.kind && overlaps(other, after) && signatureOf(other) !== signatureOf(after),
  );
}

async function droppedFiles(before: Check, after: Check, splits: Check[], comparison: Comparison): Promise<Slack[]> {
  const [was, is] = [pathsOf(before), pathsOf(after)];
  if (!was || !is || before.directory !== after.directory || `${projectsOf(before)}` !== `${projectsOf(after)}`)
    return [];
  const excluded = exclusionsOf(after).filter((pattern) => !exclusionsOf(before).includes(pattern));
  // Without operands, the tool's settings choose the files.
  if (excluded.length === 0 && (is.length === 0 || `${was}` === `${is}`)) return [];

  const { context } = comparison;
  const settings = await settingsText(after.directory, "base", context);
  if (excluded.length > 0 && `${was}` === `${is}` && excluded.every((pattern) => settings.includes(pattern))) return [];
  const [selected, ...kept] = [before, after, ...splits].map(selector);
  const isDropped = (path: string): boolean =>
    Boolean(selected?.(path)) && !kept.some((keeps) => keeps(path)) && isSubject(path, after);
  const dropped = await context.existing(after.directory, isDropped);
  if (dropped?.length === 0) return [];

  const words = excluded[0] ?? is[0] ?? "";
  const cause = excluded.length > 0 ? `excludes ${quoted(words)}` : `runs only on ${quoted(is.join(" "))}`;
  const change = dropped?.[0] ? `now ${cause}, which leaves out ${quoted(dropped[0])}` : `now ${cause}`;
  const blocks = after.kind === "test" && dropped !== undefined && !(await runElsewhere(dropped, after, comparison));
  return [{ words, change, blocks }];
}

/** Another run of tests, in CI or in a script beside this one, names these files. */
async function runElsewhere(paths: readonly string[], after: Check, comparison: Comparison): Promise<boolean> {
  const siblings = (await comparison.checksIn(after.task.file.path)).filter(({ task }) => isGateName(task.name));
  const others = [...(await stillEnforced(after.task, comparison)), ...siblings];
  const aimed = others.flatMap((other) => {
    const { selects, isAimed } = aimOf(other);
    return other.kind === "test" && isEnforced(other) && (other.tool !== after.tool || isAimed) ? [selects] : [];
  });
  return paths.every((path) => aimed.some((selects) => selects(path)));
}

const aimOf = perObject((check: Check) => ({
  selects: selector(check),
  isAimed: Boolean(pathsOf(check)?.length || projectsOf(check).length),
}));
