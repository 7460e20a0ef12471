import { isRecord, type Key, valueAt } from "../../formats/document";
import { eachSetting, type Loss, listOf, type PathPattern, quoteAll, type Rule } from "../../settings/rules";

export type Table = Record<string, unknown>;

export function tableAt(root: unknown, ...path: Key[]): Table {
  const value = valueAt(root, path);
  return isRecord(value) ? value : {};
}

export function arrayAt(root: unknown, ...path: Key[]): unknown[] {
  const value = valueAt(root, path);
  return Array.isArray(value) ? value : [];
}

export function listAt(root: unknown, ...path: Key[]): string[] {
  return listOf(valueAt(root, path));
}

/** A list whose items may also be parted by spaces. */
export function wordsOf(value: unknown): string[] {
  return listOf(value).flatMap((item) => item.split(/\s+/));
}

export function mapKeys(value: unknown, rename: (key: string) => string): Table {
  return Object.fromEntries(Object.entries(tableAt(value)).map(([key, item]) => [rename(key), item]));
}

export function dashed(value: unknown): Table {
  return mapKeys(value, (key) => key.replaceAll("_", "-"));
}

export function keysOf(...tables: unknown[]): string[] {
  return [...new Set(tables.flatMap((table) => Object.keys(tableAt(table))))];
}

/** Looks up a user's word without meeting `constructor` and its kin. */
export function lookUp<T>(table: Readonly<Record<string, T>>, key: unknown): T | undefined {
  return Object.hasOwn(table, String(key)) ? table[String(key)] : undefined;
}

/** One loss for a list of items, or none when the list is empty. */
export function lossOf(path: readonly Key[], items: string[], say: (quoted: string) => string, blocks = false): Loss[] {
  return items.length > 0 ? [{ path, value: items, message: say(quoteAll(items)), blocks }] : [];
}

/** Picks the rule for each key of a table, for tools whose many settings follow a pattern of naming. */
export function byKey(path: readonly Key[], ruleFor: (path: Key[], key: string) => Rule | undefined): Rule {
  return (settings) => {
    const keys = keysOf(valueAt(settings.before, path), valueAt(settings.after, path));
    return allOf(keys.flatMap((key) => ruleFor([...path, key], key) ?? []))(settings);
  };
}

export function allOf(rules: readonly Rule[]): Rule {
  return async (settings) => (await Promise.all(rules.map((rule) => rule(settings)))).flat();
}

interface Ranking {
  /** Stricter words have higher numbers. */
  ranks: Readonly<Record<string, number>>;
  /** The word that applies when none is written. Without one, only written words are compared. */
  unset?: string | ((root: unknown) => string | undefined);
  blocks?: (was: string, is: string) => boolean;
}

/** A setting whose values are words in an order of strictness. */
export function ranked(pattern: PathPattern, { ranks, unset, blocks }: Ranking): Rule {
  return eachSetting(pattern, ({ path, name, before, after }, settings) => {
    const word = (value: unknown, root: unknown): string =>
      String(value ?? (typeof unset === "function" ? unset(root) : unset)).toLowerCase();
    const [was, is] = [word(before, settings.before), word(after, settings.after)];
    const [from, to] = [lookUp(ranks, was), lookUp(ranks, is)];
    if (from === undefined || to === undefined || to >= from) return [];
    const message =
      before === undefined
        ? `${name} is now \`${is}\``
        : `${name} went from \`${was}\` to ${after === undefined ? "its default" : `\`${is}\``}`;
    return [{ path, value: is, message, blocks: blocks?.(was, is) ?? false }];
  });
}

/** Runs rules on the settings of each part of a project, laid over the general ones. A part's losses never block. */
export function inParts(key: string, rules: readonly Rule[]): Rule {
  return byKey([key], (path, part) => async (settings) => {
    const [was, is] = [tableAt(settings.before, ...path), tableAt(settings.after, ...path)];
    const before = { ...tableAt(settings.before), ...was };
    const after = { ...tableAt(settings.after), ...is };
    const losses = await allOf(rules)({ ...settings, before, after });
    return losses
      .filter(({ path: [name = ""] }) => JSON.stringify(was[name]) !== JSON.stringify(is[name]))
      .map((loss) => ({
        ...loss,
        path: [...path, ...loss.path],
        message: `${loss.message} for ${quoteAll([part])}`,
        blocks: false,
      }));
  });
}
