import { posix } from "node:path";
import { json } from "../../formats/data";
import { Computed, isRecord, type Key, valueAt } from "../../formats/document";
import type { ConfigContext, ConfigText } from "../../reader";
import { directoryOf, type Source } from "../../settings/tool";
import { modelOf, settingsIn, withModel } from "../model";
import { joined, type Pattern, patternsOf } from "../patterns";
import type { Scope } from "../scope";
import { byExtension, Reference, script } from "../script";
import { type Block, everything, type Linter, type Preset, ruleSetting } from "./linter";

const MAX_EXTENDS_DEPTH = 4;
const RAW: readonly Source[] = [{ name: /./, format: byExtension }];

export const ESLINT_SOURCES: readonly Source[] = [
  { name: /^eslint\.config\.[cm]?[jt]s$/, format: script, normalize: flat },
  { name: /^\.eslintrc(?:[.-][\w.-]{1,40})?$/, format: byExtension, normalize: cascading },
  { name: /^package\.json$/, format: json, at: ["eslintConfig"], normalize: cascading },
];

/** oxlint's settings are ESLint's older ones, with categories of rules. */
export const OXLINT_SOURCES: readonly Source[] = [
  { name: /^\.?oxlintrc\.jsonc?$|^oxlint\.config\.[cm]?[jt]s$/, format: byExtension, normalize: standalone },
];

export const TSLINT_SOURCES: readonly Source[] = [
  { name: /^tslint\.(?:json|ya?ml)$/, format: byExtension, normalize: standalone },
];

async function flat(written: unknown, { path }: ConfigText): Promise<unknown> {
  const root = directoryOf(path);
  const linter: Linter = { path, dialect: "flat", blocks: [], scope: everything(root) };
  const ignore = async (value: unknown, at: Key[]): Promise<unknown> =>
    linter.scope.exclude.push(...(await patternsOf(value, at, { root, syntax: "tree" })));

  const visit = async (item: unknown, at: Key[], outer: Scope): Promise<void> => {
    if (Array.isArray(item)) {
      for (const [index, inner] of item.entries()) await visit(inner, [...at, index], outer);
    } else if (item instanceof Reference && item.names.at(-1) === "globalIgnores") {
      await ignore(item.args[0], [...at, "args", 0]);
    } else if (item instanceof Computed) {
      linter.blocks.push({ path, scope: outer, presets: presetsIn(item, at), rules: [] });
      // Shared configurations that are functions, such as `neostandard({ ignores })`, take ordinary blocks.
      for (const [index, arg] of item instanceof Reference ? item.args.entries() : []) {
        if (!isRecord(arg)) continue;
        const { ignores, ...rest } = arg;
        await ignore(arg.files ? undefined : ignores, [...at, "args", index, "ignores"]);
        await visit(arg.files ? arg : rest, [...at, "args", index], outer);
      }
    } else if (isRecord(item) && Object.keys(item).every((key) => key === "ignores" || key === "name")) {
      await ignore(item.ignores, [...at, "ignores"]);
    } else if (isRecord(item)) {
      const list = (key: string): Promise<Pattern[]> => patternsOf(item[key], [...at, key], { root, syntax: "glob" });
      const include = [...outer.include, await list("files")];
      const scope = { root, at, include, exclude: [...outer.exclude, ...(await list("ignores"))] };
      await visit(item.extends, [...at, "extends"], scope);
      linter.blocks.push(blockOf(item, at, path, scope));
    } else if (typeof item === "string") {
      linter.blocks.push({ path, scope: outer, presets: presetsIn(item, at), rules: [] });
    }
  };
  await visit(written, [], everything(root));
  return withModel({}, linter);
}

/** Older settings add to those in the folders above, up to one that says `root`. */
async function cascading(written: unknown, file: ConfigText, context: ConfigContext): Promise<unknown> {
  const own = await legacy(written, file, context);
  const parent = valueAt(written, ["root"]) === true ? undefined : await above(directoryOf(file.path), file, context);
  return withModel({}, { ...own, blocks: [...(parent?.blocks ?? []), ...own.blocks] });
}

async function standalone(written: unknown, file: ConfigText, context: ConfigContext): Promise<unknown> {
  return withModel({}, await legacy(written, file, context));
}

async function above(directory: string, file: ConfigText, context: ConfigContext): Promise<Linter | undefined> {
  if (directory === "") return undefined;
  const parent = directoryOf(directory);
  for (const { name } of (await context.change.trees?.[file.side].list(parent)) ?? []) {
    if (!/^\.eslintrc(?:\.\w+)?$|^package\.json$/.test(name)) continue;
    const found = await settingsIn(await context.read(posix.join(parent, name), file.side), ESLINT_SOURCES, context);
    if (found) return modelOf<Linter>(found);
  }
  return above(parent, file, context);
}

async function legacy(written: unknown, file: ConfigText, context: ConfigContext): Promise<Linter> {
  const root = directoryOf(file.path);
  const blocksIn = async (item: unknown, at: Key[], from: string, scope: Scope, depth: number): Promise<Block[]> => {
    if (!isRecord(item))
      return item instanceof Computed ? [{ path: from, scope, presets: presetsIn(item, at), rules: [] }] : [];
    const blocks: Block[] = [];
    for (const [index, name] of [item.extends ?? []].flat().entries()) {
      const isLocal = typeof name === "string" && name.startsWith(".") && depth < MAX_EXTENDS_DEPTH;
      const base = isLocal ? await context.read(joined(directoryOf(from), name), file.side) : undefined;
      const place = [...at, "extends", index];
      if (base)
        blocks.push(...(await blocksIn(await settingsIn(base, RAW, context), place, base.path, scope, depth + 1)));
      else blocks.push({ path: from, scope, presets: presetsIn(name, place), rules: [] });
    }
    blocks.push(blockOf(item, at, from, scope));
    for (const [index, override] of [item.overrides ?? []].flat().entries()) {
      const place = [...at, "overrides", index];
      const list = (key: string): Promise<Pattern[]> =>
        patternsOf(valueAt(override, [key]), [...place, key], { root, syntax: "name" });
      const exclude = [...scope.exclude, ...(await list("excludedFiles"))];
      const inner = { root, at: place, include: [...scope.include, await list("files")], exclude };
      blocks.push(...(await blocksIn(override, place, from, inner, depth)));
    }
    return blocks;
  };
  const at = valueAt(written, ["linterOptions", "exclude"]) ? ["linterOptions", "exclude"] : ["ignorePatterns"];
  const exclude = await patternsOf(valueAt(written, at), at, { root, syntax: "gitignore" });
  const blocks = await blocksIn(written, [], file.path, everything(root), 0);
  return { path: file.path, dialect: "legacy", blocks, scope: { ...everything(root), exclude } };
}

function blockOf(item: Record<string, unknown>, at: Key[], path: string, scope: Scope): Block {
  const block: Block = { path, scope, presets: [], rules: [] };
  for (const [key, value] of Object.entries(item)) {
    if (key.startsWith("...") || (key === "rules" && value instanceof Computed)) {
      block.presets.push(...presetsIn(value, [...at, key]));
    } else if ((key === "rules" || key === "categories") && isRecord(value)) {
      for (const [name, setting] of Object.entries(value)) {
        if (name.startsWith("...")) block.presets.push(...presetsIn(setting, [...at, key, name]));
        else block.rules.push(ruleSetting(name, setting, [...at, key, name]));
      }
    }
  }
  return block;
}

function presetsIn(value: unknown, at: Key[]): Preset[] {
  if (typeof value === "string") return [{ name: value, at }];
  if (!(value instanceof Computed)) return [];
  if (!(value instanceof Reference) || value.names.length === 0) return [{ name: value.code, at }];
  if (value.names.at(-1) === "extends") return value.args.flatMap((name) => presetsIn(name, at));
  return [{ name: value.names.join(".").replace(/\.rules$/, ""), at }];
}
