import { groupBy } from "@proofmark/core";
import type { ConfigContext, ConfigReader, ConfigText, Weakening } from "../../reader";
import { quoteAll } from "../../settings/rules";
import { someExisting } from "../shared/evidence";
import { relativeTo } from "../shared/paths";
import type { BuildTool, Dial } from "./dial";
import { type Compared, compareFile } from "./inheritance";
import { describe, loosens, offsets, type Turn } from "./turns";

interface Loss extends Turn {
  blocks: boolean;
}

/** A reader for build files. A dial that moves to a changed file above or below its own is no loss. */
export function defineBuildTool(tool: BuildTool): ConfigReader {
  return {
    reads: tool.reads,
    async compare(files, context) {
      const all: Compared[] = [];
      for (const file of files) all.push(...[await compareFile(tool, file, context)].flatMap((each) => each ?? []));
      const weakenings: Weakening[] = [];
      for (const file of all) {
        if (!file.after || !(file.before || (await overridesSomething(tool, file, context)))) continue;
        const elsewhere = all.flatMap((other) =>
          other !== file && areNested(other.folder, file.folder) ? other.turns : [],
        );
        const turns = file.turns.filter(
          (turn) => !isOfOtherCheck(turn, file) && !elsewhere.some((other) => offsets(turn, other)),
        );
        weakenings.push(...report(tool, file.after, await lossesIn(tool, { ...file, turns }, file.after, context)));
      }
      return weakenings;
    },
  };
}

function areNested(a: string, b: string): boolean {
  return a === "" || b === "" || `${a}/`.startsWith(`${b}/`) || `${b}/`.startsWith(`${a}/`);
}

/** A new file loosens something only where it overrides an older one, for files that were there already. */
async function overridesSomething(
  tool: BuildTool,
  { parents, folder }: Compared,
  context: ConfigContext,
): Promise<boolean> {
  const older = await Promise.all(parents.map(({ path }) => context.read(path, "base")));
  if (!tool.appliesWhenNew && !older.some(Boolean)) return false;
  const isReplacement = context.change.files.some(
    ({ status, oldPath }) => status === "deleted" && tool.reads(oldPath ?? "") && oldPath?.startsWith(folder),
  );
  return !isReplacement && ((await context.existing(folder, (path) => !tool.reads(path)))?.length ?? 0) > 0;
}

/** The task, profile or plugin is new, or went away as a whole. */
function isOfOtherCheck({ old, now, dial }: Turn, { before, after }: Compared): boolean {
  if (dial.owner === undefined || (old && now)) return false;
  return now ? !before?.text.includes(dial.owner) : dial.scope !== undefined && !after?.text.includes(dial.owner);
}

async function lossesIn(tool: BuildTool, file: Compared, after: ConfigText, context: ConfigContext): Promise<Loss[]> {
  const losses: Loss[] = [];
  for (const turn of file.turns) {
    const { dial, now, from, to } = turn;
    if (now && file.before && Number.isNaN(to) && !(from < dial.unset)) {
      context.notMeasured(
        `${quoteAll([dial.setting])} in ${after.path}`,
        "its new value is computed, and configuration is never run",
      );
    }
    if (!loosens(turn)) continue;
    const certain = now
      ? await takesEffect(tool, now, file, context)
      : !(await tool.inheritsUnseen?.([after, ...file.parents], context)) || undefined;
    if (certain !== false)
      losses.push({ ...turn, blocks: dial.blocks === true && certain === true && dial.scope === undefined });
  }
  return losses;
}

/** Whether a dial that leaves files or tests out meets any that were there. Undefined when that cannot be told. */
async function takesEffect(
  { subject = () => true }: BuildTool,
  { admits, tag, scope, level }: Dial,
  { earlier, folder }: Compared,
  context: ConfigContext,
): Promise<boolean | undefined> {
  if (tag !== undefined) return someExisting(context, folder, subject, (text) => text.includes(tag));
  if (!admits) return true;
  const filters = earlier.filter((dial) => dial.level <= level && (dial.scope === undefined || dial.scope === scope));
  const lost = await context.existing(folder, (path) => {
    const relative = relativeTo(folder, path);
    return !admits(relative) && subject(path) && filters.every((filter) => filter.admits?.(relative) ?? true);
  });
  return lost && lost.length > 0;
}

/** The items that one list gained or lost make one finding. */
function report(tool: BuildTool, file: ConfigText, losses: Loss[]): Weakening[] {
  const lists = groupBy(losses, (loss) =>
    loss.dial.item === undefined || (loss.old && loss.now)
      ? loss
      : `${loss.dial.setting} ${loss.dial.scope} ${!loss.now}`,
  );
  return [...lists.values()].flatMap((group) =>
    group.slice(0, 1).map((first) => ({
      file,
      line: Math.min(first.dial.line, file.text.trimEnd().split("\n").length),
      setting: [tool.name, first.dial.setting, first.dial.scope ?? ""].join(" ").trim(),
      value: group.map(({ now, dial }) => now?.shown ?? `no ${dial.shown}`).join(),
      message: `${tool.name}: ${describe(
        first,
        group.map(({ dial }) => dial.shown),
      )}`,
      blocks: group.some(({ blocks }) => blocks),
    })),
  );
}
