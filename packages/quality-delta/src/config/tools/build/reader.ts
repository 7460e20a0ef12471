import { posix } from "node:path";
import { shorten } from "@proofmark/core";
import { readDocument } from "../../formats/document";
import type { ConfigContext, ConfigFile, ConfigReader, ConfigText, Weakening } from "../../reader";
import { quoteAll } from "../../settings/rules";
import { directoryOf } from "../../settings/tool";
import { someExisting } from "../shared/evidence";
import { relativeTo } from "../shared/paths";
import type { BuildTool, Dial } from "./dial";
import { loosens, nameOf, offsets, type Side, type Turn, turnsBetween } from "./turns";

interface Compared extends ConfigFile {
  old: Side;
  turns: Turn[];
  /** The file as it is now, and those from which it inherits. */
  chain: ConfigText[];
}

const NOTHING: Side = { own: [], inherited: [] };

/** A reader for build files. A dial that moves from one changed file to another is no loss. */
export function defineBuildTool(tool: BuildTool): ConfigReader {
  return {
    reads: tool.reads,
    async compare(files, context) {
      const all: Compared[] = [];
      for (const file of files) all.push(...(await compareFile(tool, file, context)));
      const weakenings: Weakening[] = [];
      for (const file of all) {
        const elsewhere = all.flatMap((other) => (other === file ? [] : other.turns));
        const turns = file.turns.filter((turn) => !elsewhere.some((other) => offsets(turn, other)));
        weakenings.push(...(await judge(tool, { ...file, turns }, context)));
      }
      return weakenings;
    },
  };
}

async function compareFile(tool: BuildTool, file: ConfigFile, context: ConfigContext): Promise<Compared[]> {
  const [was, is] = [await dialsOf(tool, file.before, context), await dialsOf(tool, file.after, context)];
  if (!was || !is) return [];
  if (turnsBetween({ own: was, inherited: [] }, { own: is, inherited: [] }).length === 0) return [];
  const parents = (file.after && (await tool.parents?.(file.after, context))) ?? [];
  const inherit = async (side: "base" | "head"): Promise<Dial[]> => {
    const texts = await Promise.all(parents.map(({ path }) => context.read(path, side)));
    return (await Promise.all(texts.map((text) => dialsOf(tool, text, context)))).flatMap((dials) => dials ?? []);
  };
  const old = { own: was, inherited: await inherit("base") };
  const turns = turnsBetween(old, file.after ? { own: is, inherited: await inherit("head") } : NOTHING);
  return [{ ...file, old, turns, chain: file.after ? [file.after, ...parents] : [] }];
}

async function dialsOf(
  tool: BuildTool,
  file: ConfigText | undefined,
  context: ConfigContext,
): Promise<Dial[] | undefined> {
  if (!file) return [];
  const document = await readDocument(file, async () => ({ value: await tool.dials(file), lineOf: () => 1 }), context);
  return document?.value as Dial[] | undefined;
}

async function judge(tool: BuildTool, file: Compared, context: ConfigContext): Promise<Weakening[]> {
  const { before, after, chain } = file;
  if (!after || file.turns.length === 0) return [];
  const folder = (tool.folderOf ?? directoryOf)(after.path);
  // A new file loosens something only where it overrides another, for files that were there already.
  if (
    !before &&
    ((chain.length === 1 && !tool.appliesWhenNew) ||
      !(await context.existing(folder, (path) => !tool.reads(path)))?.length)
  )
    return [];

  const weakenings: Weakening[] = [];
  for (const turn of file.turns) {
    const { dial, old, now } = turn;
    if (now && Number.isNaN(turn.to) && old && turn.from > old.unset) {
      context.notMeasured(
        `${quoteAll([dial.setting])} in ${after.path}`,
        "its new value is computed, and configuration is never run",
      );
    }
    if (!loosens(turn) || isOfNewOrGoneCheck(turn, before, after)) continue;
    const certain = now
      ? await takesEffect(tool, now, file.old.own, folder, context)
      : !(await tool.inheritsUnseen?.(chain, context)) || undefined;
    if (certain === false) continue;
    weakenings.push({
      file: after,
      line: now?.line ?? Math.min(dial.line, after.text.trimEnd().split("\n").length),
      setting: `${tool.name} ${nameOf(dial)}${dial.scope ? ` ${dial.scope}` : ""}`,
      value: now?.shown ?? "",
      message: `${tool.name}: ${describe(turn)}`,
      blocks: dial.blocks === true && certain === true && dial.scope === undefined,
    });
  }
  return weakenings;
}

function isOfNewOrGoneCheck({ old, now, dial }: Turn, before: ConfigText | undefined, after: ConfigText): boolean {
  if (dial.owner === undefined || (old && now)) return false;
  return now ? !before?.text.includes(dial.owner) : dial.scope !== undefined && !after.text.includes(dial.owner);
}

/** Whether a dial that leaves files or tests out meets any that were there. Undefined when that cannot be told. */
async function takesEffect(
  { subject = () => true }: BuildTool,
  { admits, tag, scope }: Dial,
  earlier: readonly Dial[],
  folder: string,
  context: ConfigContext,
): Promise<boolean | undefined> {
  if (tag !== undefined) return someExisting(context, folder, subject, (text) => text.includes(tag));
  if (!admits) return true;
  const filters = earlier.flatMap((dial) =>
    dial.scope === undefined || dial.scope === scope ? (dial.admits ?? []) : [],
  );
  const lost = await context.existing(folder, (path) => {
    const relative = relativeTo(folder, path);
    return !admits(relative) && subject(path) && filters.every((filter) => filter(relative));
  });
  return lost && lost.length > 0;
}

function describe({ old, now, dial }: Turn): string {
  const [name, value] = [quoteAll([dial.setting]), quoteAll([dial.shown])];
  const where = dial.scope ? ` (for \`${shorten(dial.scope, 60)}\`)` : "";
  if (old && now && old.shown === now.shown) return `${name} of ${value} no longer has a condition`;
  if (dial.item !== undefined) return `${name} ${now ? "gained" : "lost"} ${value}${where}`;
  if (!now) return `${name} of ${value} is gone${where}`;
  return old ? `${name} went from ${quoteAll([old.shown])} to ${value}${where}` : `${name} is now ${value}${where}`;
}

/** The files with these names in a file's folder and those above it, nearest first. */
export async function filesAbove(
  file: ConfigText,
  names: readonly string[],
  context: ConfigContext,
): Promise<ConfigText[]> {
  const parts = file.path.split("/").slice(0, -1);
  const folders = [...parts.keys(), parts.length].map((depth) => parts.slice(0, depth).join("/")).reverse();
  const paths = folders
    .flatMap((folder) => names.map((name) => posix.join(folder, name)))
    .filter((path) => path !== file.path);
  return (await Promise.all(paths.map((path) => context.read(path, file.side)))).flatMap((found) => found ?? []);
}
