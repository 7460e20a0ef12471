import { posix } from "node:path";
import { groupBy } from "@proofmark/core";
import { type Format, isRecord, type Key, valueAt } from "../formats/document";
import type { ConfigContext, ConfigFile, ConfigReader, ConfigText, Weakening } from "../reader";
import { type Loaded, load, sourceOf } from "./files";
import type { Loss, Rule, Settings } from "./rules";
import { type Shadowing, shadowingIn } from "./shadowing";

/** A file in which a tool's settings may stand. */
export interface Source {
  /** Matched against the file's name. */
  name: RegExp;
  format: Format;
  /** Where in the file they are, as with `["tool", "ruff"]`. */
  at?: readonly Key[];
  /** Brings them into the tool's one shape: other spellings of keys, presets, what they extend. */
  normalize?: (value: unknown, file: ConfigText, context: ConfigContext) => unknown;
}

export interface Tool {
  name: string;
  sources: readonly Source[];
  rules: readonly Rule[];
  /** The names that it looks for by itself, in order. It reads only the first that holds its settings. */
  precedence?: readonly string[];
  /**
   * What a new file is compared with. `parent`: the nearest one in a folder above, which it refines or overrides.
   * `defaults`: no settings at all, for a tool that runs without any. Otherwise a new file is a new check, and quiet.
   */
  newFile?: "parent" | "defaults" | "parent-or-defaults";
  /** Whether the tool goes on running, with its defaults, once this file of settings is gone. */
  outlives?: (file: ConfigText, context: ConfigContext) => Promise<boolean>;
}

export interface ToolReader extends ConfigReader {
  tool: Tool;
}

/** A reader for a tool whose settings are data. Settings that move between its files in one folder are compared as one. */
export function defineTool(tool: Tool): ToolReader {
  return {
    tool,
    reads: (path) => sourceOf(tool, path) !== undefined,
    async compare(files, context) {
      const weakenings: Weakening[] = [];
      for (const [directory, group] of groupBy(files, ({ before, after }) =>
        directoryOf((after ?? before)?.path ?? ""),
      )) {
        const shadowing = await shadowingIn(tool, directory, group, context);
        const settled = [shadowing?.hidden.file.path, shadowing?.by.file.path];
        const others = group.filter(({ after }) => !after || !settled.includes(after.path));
        if (shadowing) weakenings.push(...(await judgeShadowing(tool, shadowing, directory, context)));
        for (const [before, after] of await pairUp(tool, others, context)) {
          weakenings.push(...(await judge(tool, before, after, directory, context)));
        }
      }
      return weakenings;
    },
  };
}

export function directoryOf(path: string): string {
  return posix.dirname(path).replace(/^\.$/, "");
}

/** Settings that are only gone belong to a tool that was dropped or replaced, which the commands that run it show. */
async function pairUp(
  tool: Tool,
  files: readonly ConfigFile[],
  context: ConfigContext,
): Promise<[Loaded | undefined, Loaded][]> {
  const pairs: [Loaded | undefined, Loaded][] = [];
  const gone: Loaded[] = [];
  const fresh: Loaded[] = [];
  const emptied = new Map<Loaded, Loaded>();
  for (const file of files) {
    const [before, after] = [await load(tool, file.before, context), await load(tool, file.after, context)];
    if ((file.before && !before) || (file.after && !after)) continue;
    if (before?.value !== undefined && after?.value !== undefined) pairs.push([before, after]);
    else if (after?.value !== undefined) fresh.push(after);
    else if (before?.value !== undefined) gone.push(before);
    // A tool's own file that lost its last setting still governs; a shared one that lost its section does not.
    if (before && after && after.value === undefined && !after.source.at) emptied.set(before, { ...after, value: {} });
  }
  for (const after of fresh) pairs.push([gone.shift(), after]);
  for (const before of gone) {
    const after = emptied.get(before) ?? ((await tool.outlives?.(before.file, context)) && { ...before, value: {} });
    if (after) pairs.push([before, after]);
  }
  return pairs;
}

async function judge(
  tool: Tool,
  old: Loaded | undefined,
  after: Loaded,
  directory: string,
  context: ConfigContext,
): Promise<Weakening[]> {
  const inherits = !old && tool.newFile?.startsWith("parent");
  const parent = inherits ? await nearestAbove(tool, directory, context) : undefined;
  if (!old && !parent && !tool.newFile?.endsWith("defaults")) return [];
  // A folder that is new has no checks to lose.
  if (!old && (await context.existing(directory, (path) => path !== after.file.path))?.length === 0) return [];

  const before = old?.value ?? parent?.value ?? {};
  const settings = { before, after: parent ? overlay(before, after.value) : after.value, directory, context };
  return (await lossesBetween(tool, settings)).map(({ path, value, message, blocks }) => ({
    file: after.file,
    line: after.document.lineOf([...(after.source.at ?? []), ...path]),
    setting: `${tool.name} ${path.filter((key) => typeof key === "string").join(".")}`,
    value: JSON.stringify(value) ?? "",
    message: `${tool.name}: ${message}`,
    blocks,
  }));
}

async function judgeShadowing(
  tool: Tool,
  { hidden, by, certain }: Shadowing,
  directory: string,
  context: ConfigContext,
): Promise<Weakening[]> {
  const cause = `this file is read in place of \`${posix.basename(hidden.file.path)}\``;
  return (await judge(tool, hidden, by, directory, context)).map((weakening) => ({
    ...weakening,
    message: `${weakening.message}, since ${cause}`,
    blocks: weakening.blocks && certain,
  }));
}

export async function lossesBetween({ rules }: Tool, settings: Settings): Promise<Loss[]> {
  const losses: Loss[] = [];
  for (const rule of rules) losses.push(...(await rule(settings)));
  return losses;
}

async function nearestAbove(tool: Tool, directory: string, context: ConfigContext): Promise<Loaded | undefined> {
  if (directory === "") return undefined;
  const above = directoryOf(directory);
  for (const { name } of (await context.change.trees?.head.list(above)) ?? []) {
    const file = sourceOf(tool, name) && (await context.read(posix.join(above, name), "head"));
    const loaded = await load(tool, file, context);
    // A parent that is new too has nothing to lose.
    const before = loaded && (await load(tool, await context.read(loaded.file.path, "base"), context));
    if (loaded?.value !== undefined && before?.value !== undefined) return loaded;
  }
  return nearestAbove(tool, above, context);
}

/** `own` laid over `inherited`, key by key. */
export function overlay(inherited: unknown, own: unknown): unknown {
  if (!isRecord(inherited) || !isRecord(own)) return own ?? inherited;
  const keys = new Set([...Object.keys(inherited), ...Object.keys(own)]);
  return Object.fromEntries([...keys].map((key) => [key, overlay(valueAt(inherited, [key]), valueAt(own, [key]))]));
}
