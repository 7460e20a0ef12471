import { shorten } from "@proofmark/core";
import { Computed, isRecord, type Key, valueAt } from "../formats/document";
import type { ConfigContext } from "../reader";

/** One tool's settings for one folder, on both sides of the change. */
export interface Settings {
  before: unknown;
  after: unknown;
  /** The folder that they govern; "" for the root. */
  directory: string;
  context: ConfigContext;
}

export interface Loss {
  path: readonly Key[];
  value: unknown;
  /** Follows the tool's name: "`strict` is off". */
  message: string;
  blocks: boolean;
}

/** Says how the settings got weaker. Tightening gives nothing. */
export type Rule = (settings: Settings) => Loss[] | Promise<Loss[]>;

/** Keys joined by dots, or a list when a key holds one. `*` stands for every key on either side. */
export type PathPattern = string | readonly Key[];

export interface Options {
  blocks?: boolean;
}

interface Setting {
  path: Key[];
  /** For a message. */
  name: string;
  before: unknown;
  after: unknown;
}

/** Builds a rule from a judgement on one setting whose value differs, and is written out on both sides. */
export function eachSetting(
  pattern: PathPattern,
  judge: (setting: Setting, settings: Settings) => Loss[] | Promise<Loss[]>,
): Rule {
  return async (settings) => {
    const losses: Loss[] = [];
    for (const path of expand(typeof pattern === "string" ? pattern.split(".") : pattern, [], settings)) {
      const [before, after] = [valueAt(settings.before, path), valueAt(settings.after, path)];
      if (JSON.stringify(before) === JSON.stringify(after)) continue;
      const name = `\`${shorten(path.join("."), 80)}\``;
      if (after instanceof Computed && before !== undefined && !(before instanceof Computed)) {
        settings.context.notMeasured(
          `${name} in ${settings.directory || "the root"}`,
          "its new value is computed, and configuration is never run",
        );
      }
      if (before instanceof Computed || after instanceof Computed) continue;
      losses.push(...(await judge({ path, name, before, after }, settings)));
    }
    return losses;
  };
}

/** A number that must not fall, such as a coverage floor. Without it, `unset` applies. */
export function floor(pattern: PathPattern, { blocks = false, unset = 0 }: Options & { unset?: number } = {}): Rule {
  return eachSetting(pattern, ({ path, name, before, after }) => {
    const [was, is] = [before, after].map((value) => (value === undefined ? unset : numberOf(value)));
    if (was === undefined || is === undefined || is >= was) return [];
    const message = after === undefined ? `${name} of ${was} is gone` : `${name} fell from ${was} to ${is}`;
    return [{ path, value: is, message, blocks }];
  });
}

/** A number that must not rise, such as a limit on complexity. Without `unset`, only two written values are compared. */
export function ceiling(pattern: PathPattern, { blocks = false, unset }: Options & { unset?: number } = {}): Rule {
  return eachSetting(pattern, ({ path, name, before, after }) => {
    const [was, is] = [before, after].map((value) => (value === undefined ? unset : numberOf(value)));
    if (was === undefined || is === undefined || is <= was) return [];
    const message = after === undefined ? `${name} of ${was} is gone` : `${name} rose from ${was} to ${is}`;
    return [{ path, value: is, message, blocks }];
  });
}

/** A switch that is stricter when it is `strict`. `unset` may depend on other settings, as under a preset. */
export function flag(
  pattern: PathPattern,
  {
    strict,
    unset,
    blocks = false,
  }: Options & { strict: boolean; unset: boolean | ((root: unknown) => boolean | undefined) },
): Rule {
  return eachSetting(pattern, ({ path, name, before, after }, settings) => {
    const state = (value: unknown, root: unknown): boolean | undefined =>
      value === undefined ? (typeof unset === "function" ? unset(root) : unset) : booleanOf(value);
    const loosened = state(before, settings.before) === strict && state(after, settings.after) === !strict;
    return loosened ? [{ path, value: !strict, message: `${name} is now ${strict ? "off" : "on"}`, blocks }] : [];
  });
}

/** A list that lets more through as it grows. `blocks` is asked about the new items; undefined means that they excuse nothing. */
export function exemptions(
  pattern: PathPattern,
  blocks: (items: string[], settings: Settings) => Promise<boolean | undefined> | boolean | undefined = () => false,
): Rule {
  return eachSetting(pattern, async ({ path, name, before, after }, settings) => {
    const [was, is] = [listOf(before), listOf(after)];
    const items = is.filter((item) => !was.includes(item));
    const verdict = items.length > 0 ? await blocks(items, settings) : undefined;
    if (verdict === undefined) return [];
    const first = Array.isArray(after) ? [after.indexOf(items[0])] : [];
    return [{ path: [...path, ...first], value: items, message: `${name} gained ${quoteAll(items)}`, blocks: verdict }];
  });
}

/** A list that lets more through as it shrinks. */
export function demands(pattern: PathPattern, { blocks = false }: Options = {}): Rule {
  return eachSetting(pattern, ({ path, name, before, after }) => {
    const is = listOf(after);
    const items = listOf(before).filter((item) => !is.includes(item));
    return items.length > 0 ? [{ path, value: items, message: `${name} lost ${quoteAll(items)}`, blocks }] : [];
  });
}

/** Also from a string, such as "90" or "90%". */
export function numberOf(value: unknown): number | undefined {
  const number = typeof value === "string" && /^-?[\d.]+\s*%?$/.test(value.trim()) ? Number.parseFloat(value) : value;
  return typeof number === "number" && !Number.isNaN(number) ? number : undefined;
}

export function booleanOf(value: unknown): boolean | undefined {
  if (/^(true|yes|on|1)$/i.test(String(value))) return true;
  return /^(false|no|off|0)$/i.test(String(value)) ? false : undefined;
}

/** The strings of a list, or of one string with commas or line breaks between them. Computed items are left out. */
export function listOf(value: unknown): string[] {
  const items: unknown[] = typeof value === "string" ? value.split(/\n|,(?![^{(]{0,200}[})])/) : [value].flat();
  return items.flatMap((item) =>
    typeof item === "string" || typeof item === "number" ? String(item).trim() || [] : [],
  );
}

const ITEMS_SHOWN = 4;

export function quoteAll(items: readonly string[]): string {
  const shown = items
    .slice(0, ITEMS_SHOWN)
    .map((item) => `\`${shorten(item, 60)}\``)
    .join(", ");
  return items.length > ITEMS_SHOWN ? `${shown} and ${items.length - ITEMS_SHOWN} more` : shown;
}

function expand([key, ...rest]: readonly Key[], path: Key[], settings: Settings): Key[][] {
  if (key === undefined) return [path];
  const containers = [settings.before, settings.after].map((root) => valueAt(root, path));
  const keys =
    key === "*" ? new Set(containers.flatMap((value) => (isRecord(value) ? Object.keys(value) : []))) : [key];
  return [...keys].flatMap((next) => expand(rest, [...path, next], settings));
}
