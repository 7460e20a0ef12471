import { posix } from "node:path";
import { json } from "../../formats/data";
import { isRecord, valueAt } from "../../formats/document";
import type { ConfigContext, ConfigText } from "../../reader";
import { listOf } from "../../settings/rules";
import { directoryOf, type Source } from "../../settings/tool";
import { settingsIn, withModel } from "../model";
import { patternsOf } from "../patterns";
import type { Scope } from "../scope";

const MAX_BASES = 12;
const ANY_JSON: readonly Source[] = [{ name: /./, format: json }];
/** Published bases that are known to set `strict`. */
const STRICT_BASE =
  /^@tsconfig\/|^astro\/tsconfigs\/strict|^@vue\/tsconfig|^@sindresorhus\/tsconfig|^gts\/|^@total-typescript\//;

/** A tsconfig with what it extends. */
export interface Project {
  path: string;
  /** As this file alone writes them. */
  own: Record<string, unknown>;
  options: Record<string, unknown>;
  bases: string[];
  /** Those that are outside the repository, and may set anything. */
  unknownBases: string[];
  scope: Scope;
}

interface Layer {
  path: string;
  value: unknown;
}

export const TSCONFIG_SOURCES: readonly Source[] = [
  { name: /^[jt]sconfig(?:[.-][\w.-]{1,60})?\.json$|^[\w-]{1,40}\.tsconfig\.json$/, format: json, normalize },
];

async function normalize(written: unknown, file: ConfigText, context: ConfigContext): Promise<unknown> {
  const unknownBases: string[] = [];
  const layers = await layersOf({ path: file.path, value: written }, file.side, context, unknownBases, new Set());
  return withModel<Project>(
    {},
    {
      path: file.path,
      own: optionsIn(written),
      options: Object.assign({}, ...layers.map(({ value }) => optionsIn(value))),
      bases: layers.slice(0, -1).map(({ path }) => path),
      unknownBases,
      scope: await scopeOf(layers, directoryOf(file.path)),
    },
  );
}

function optionsIn(settings: unknown): Record<string, unknown> {
  const options = valueAt(settings, ["compilerOptions"]);
  return isRecord(options) ? options : {};
}

/** From the furthest base to the file itself. */
async function layersOf(
  layer: Layer,
  side: ConfigText["side"],
  context: ConfigContext,
  unknown: string[],
  seen: Set<string>,
): Promise<Layer[]> {
  const layers: Layer[] = [];
  for (const name of listOf(valueAt(layer.value, ["extends"]))) {
    const path = posix.join(directoryOf(layer.path), name);
    const isLocal = name.startsWith(".") && seen.size < MAX_BASES && !seen.has(path);
    const file = isLocal ? ((await context.read(path, side)) ?? (await context.read(`${path}.json`, side))) : undefined;
    const value = await settingsIn(file, ANY_JSON, context);
    seen.add(path);
    if (file && value) layers.push(...(await layersOf({ path: file.path, value }, side, context, unknown, seen)));
    else unknown.push(name);
    if (STRICT_BASE.test(name)) layers.push({ path: name, value: { compilerOptions: { strict: true } } });
  }
  return [...layers, layer];
}

async function scopeOf(layers: readonly Layer[], directory: string): Promise<Scope> {
  const layerWith = (key: string): Layer | undefined => layers.findLast(({ value }) => valueAt(value, [key]));
  const list = (key: string): ReturnType<typeof patternsOf> => {
    const layer = layerWith(key);
    const value = valueAt(layer?.value, [key]);
    const root = JSON.stringify(value)?.includes("configDir") ? directory : directoryOf(layer?.path ?? "");
    return patternsOf(value, [key], { root, syntax: "tree" });
  };
  const listed = [...(await list("include")), ...(await list("files"))];
  const fallback = layerWith("include") || layerWith("files") ? "(nothing)" : "**";
  const include = listed.length > 0 ? listed : await patternsOf(fallback, [], { root: directory, syntax: "tree" });
  return {
    root: "",
    at: [layerWith("include") ? "include" : "files"],
    include: [include],
    exclude: await list("exclude"),
  };
}
