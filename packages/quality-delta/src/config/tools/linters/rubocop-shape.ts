import { posix } from "node:path";
import { yaml } from "../../formats/data";
import { isRecord, readDocument } from "../../formats/document";
import type { ConfigContext, ConfigText } from "../../reader";
import { directoryOf, overlay } from "../../settings/tool";
import { keysOf, listAt, lookUp, type Table, tableAt } from "../shared/values";

const MAX_FILES = 20;

/** Cops whose name changed by more than its department. */
const NEW_NAMES = {
  AlignArguments: "ArgumentAlignment",
  AlignArray: "ArrayAlignment",
  AlignHash: "HashAlignment",
  AlignParameters: "ParameterAlignment",
  FilePath: "SpecFilePathFormat",
  HandleExceptions: "SuppressedException",
  IndentHeredoc: "HeredocIndentation",
  MethodMissingSuper: "MissingSuper",
  PredicateName: "PredicatePrefix",
  Tab: "IndentationStyle",
  TrailingBlankLines: "TrailingEmptyLines",
  UncommunicativeBlockParamName: "BlockParameterName",
  UncommunicativeMethodParamName: "MethodParameterName",
};

/** What stays the same when a cop is renamed or moves to another department. */
export function identityOf(cop: string): string {
  const name = cop.slice(cop.lastIndexOf("/") + 1);
  return lookUp(NEW_NAMES, name) ?? name.replace(/^Unneeded/, "Redundant");
}

/** The settings in force: the file's own over those that it inherits. A to-do file is read through its `.rubocop.yml`. */
export async function normalizeRubocop(value: unknown, file: ConfigText, context: ConfigContext): Promise<Table> {
  const main = posix.join(directoryOf(file.path), ".rubocop.yml");
  const seen = new Set<string>();
  const whole = main === file.path ? {} : await load(main, file, context, seen);
  return seen.has(file.path) ? whole : inherit(value, file, context, new Set([file.path]));
}

async function load(path: string, { side }: ConfigText, context: ConfigContext, seen: Set<string>): Promise<Table> {
  if (seen.has(path) || seen.size >= MAX_FILES) return {};
  seen.add(path);
  const file = await context.read(path, side);
  const document = file && (await readDocument(file, yaml, context));
  return file && document ? inherit(document.value, file, context, seen) : {};
}

async function inherit(own: unknown, file: ConfigText, context: ConfigContext, seen: Set<string>): Promise<Table> {
  let settings: Table = {};
  for (const name of listAt(own, "inherit_from").filter((each) => !each.includes("://"))) {
    settings = merge(settings, await load(posix.join(directoryOf(file.path), name), file, context, seen));
  }
  return merge(settings, tableAt(own));
}

/** Exclusions are kept from both, so that one which moves between the files is the same one. */
function merge(base: Table, own: Table): Table {
  const cops = keysOf(base, own).map((cop) => {
    const merged = overlay(base[cop], own[cop]);
    const Exclude = [...listAt(base, cop, "Exclude"), ...listAt(own, cop, "Exclude")];
    return [cop, isRecord(merged) ? { ...merged, Exclude } : merged];
  });
  return Object.fromEntries(cops);
}
