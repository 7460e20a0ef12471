import { json } from "../../formats/data";
import { isRecord, type Key, valueAt } from "../../formats/document";
import type { ConfigContext, ConfigText } from "../../reader";
import { listOf } from "../../settings/rules";
import { directoryOf, type Source } from "../../settings/tool";
import { settingsIn, withModel } from "../model";
import { joined, type Pattern, patternsOf } from "../patterns";
import type { Scope } from "../scope";
import { type Block, everything, type Linter, type Preset, ruleSetting, WHOLE_LINTER } from "./linter";

const RAW: readonly Source[] = [{ name: /./, format: json }];

export const BIOME_SOURCES: readonly Source[] = [{ name: /^\.?biome\.jsonc?$/, format: json, normalize }];

async function normalize(written: unknown, { path, side }: ConfigText, context: ConfigContext): Promise<unknown> {
  const root = directoryOf(path);
  const defaults = [WHOLE_LINTER, "recommended"].map((name) => ruleSetting(name, true, []));
  const presets: Preset[] = [{ name: "biome", at: [] }];
  const blocks: Block[] = [{ path, scope: everything(root), presets, rules: defaults }];
  for (const [index, name] of listOf(valueAt(written, ["extends"])).entries()) {
    const file = await context.read(name === "//" ? "biome.json" : joined(root, name), side);
    if (file) blocks.push(...(await blocksIn(await settingsIn(file, RAW, context), file.path, root)));
    else presets.push({ name, at: ["extends", index] });
  }
  blocks.push(...(await blocksIn(written, path, root)));
  const [files, linted] = [await scopeAt(written, ["files"], root), await scopeAt(written, ["linter"], root)];
  const scope = {
    ...files,
    include: [...files.include, ...linted.include],
    exclude: [...files.exclude, ...linted.exclude],
  };
  return withModel<Linter>({}, { path, dialect: "biome", blocks, scope });
}

async function blocksIn(settings: unknown, path: string, root: string): Promise<Block[]> {
  const blocks = [blockAt(settings, [], path, everything(root))];
  for (const index of [valueAt(settings, ["overrides"]) ?? []].flat().keys()) {
    blocks.push(blockAt(settings, ["overrides", index], path, await scopeAt(settings, ["overrides", index], root)));
  }
  return blocks;
}

/** Rules move between groups as they mature, so they go by their own name. */
function blockAt(settings: unknown, at: Key[], path: string, scope: Scope): Block {
  const rules: Block["rules"] = [];
  const add = (name: string, place: Key[]): void => {
    const value = valueAt(settings, place);
    if (value !== undefined) rules.push(ruleSetting(name, value, place));
  };
  add(WHOLE_LINTER, [...at, "linter", "enabled"]);
  const place = [...at, "linter", "rules"];
  const groups = valueAt(settings, place);
  for (const [group, members] of Object.entries(isRecord(groups) ? groups : {})) {
    if (!isRecord(members)) add(group, [...place, group]);
    for (const name of Object.keys(isRecord(members) ? members : {})) {
      add(name === "recommended" || name === "all" ? `${group}.${name}` : name, [...place, group, name]);
    }
  }
  return { path, scope, presets: [], rules };
}

/** Version 2 has one list with negations; version 1 has `include` and `ignore`, which match at any depth. */
async function scopeAt(settings: unknown, at: Key[], root: string): Promise<Scope> {
  const list = (key: string, syntax: "tree" | "gitignore"): Promise<Pattern[]> =>
    patternsOf(valueAt(settings, [...at, key]), [...at, key], { root, syntax });
  const includes = await list("includes", "tree");
  const firstNegation = includes.findIndex(({ negated }) => negated);
  const exceptions = firstNegation < 0 ? [] : includes.slice(firstNegation);
  return {
    root,
    at: [...at, "includes"],
    include: [includes.filter(({ negated }) => !negated), await list("include", "gitignore")],
    exclude: [
      ...exceptions.map((pattern) => ({ ...pattern, negated: !pattern.negated })),
      ...(await list("ignore", "gitignore")),
    ],
  };
}
