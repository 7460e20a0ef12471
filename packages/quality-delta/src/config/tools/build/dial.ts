import type { ConfigContext, ConfigText } from "../../reader";
import { booleanOf, numberOf } from "../../settings/rules";
import type { PathTest } from "../shared/paths";

/**
 * One place where a build file sets how strict a check is. Build files are programs more than tables, so they are read
 * as a flat list of these.
 */
export interface Dial {
  setting: string;
  /** For a setting that is a list: each item is a dial. */
  item?: string;
  /** The rule that it is about, when several settings can turn that off. */
  rule?: string;
  /** As written. */
  shown: string;
  /** Higher is stricter. NaN when the value is computed. */
  level: number;
  /** The level when nothing is written. */
  unset: number;
  line: number;
  /** The condition, profile or part under which it holds. Such a dial never blocks. */
  scope?: string | undefined;
  /** The task, profile or plugin that it belongs to. When that is new, so is the check. */
  owner?: string | undefined;
  blocks?: boolean;
  /** For a dial that keeps tests or files from a check: whether this one still gets there. */
  admits?: PathTest;
  /** For a dial that leaves out tests by a tag: a text that such tests hold. */
  tag?: string;
}

export type Reading = Omit<Dial, "line" | "scope" | "owner">;

export interface BuildTool {
  name: string;
  reads(path: string): boolean;
  dials(file: ConfigText): Dial[] | Promise<Dial[]>;
  /** The files whose settings apply unless this one has its own, nearest first. */
  parents?(file: ConfigText, context: ConfigContext): Promise<ConfigText[]>;
  /** Whether settings may also come from somewhere that is not read, so that a deleted one may still hold. */
  inheritsUnseen?(files: readonly ConfigText[], context: ConfigContext): boolean | Promise<boolean>;
  /** The files that `admits` and `tag` are about. */
  subject?: PathTest;
  /** The tool runs without such a file, so a new one is compared with no settings at all. */
  appliesWhenNew?: boolean;
  /** The folder that a file governs, when that is not its own. */
  folderOf?(path: string): string;
}

/** A switch that is stricter when it is `strict`, and is `unset` by default. */
export function toggle(setting: string, shown: string, strict: boolean, unset: boolean): Reading {
  const value = booleanOf(shown);
  return {
    setting,
    shown,
    level: value === undefined ? Number.NaN : Number(value === strict),
    unset: Number(unset === strict),
  };
}

export function minimum(setting: string, shown: string, unset = 0): Reading {
  return { setting, shown, level: numberOf(shown) ?? Number.NaN, unset };
}

export function maximum(setting: string, shown: string, unset = Number.POSITIVE_INFINITY): Reading {
  return { setting, shown, level: -(numberOf(shown) ?? Number.NaN), unset: -unset };
}

/** An item of a list of what is let through. */
export function excuse(setting: string, item: string): Reading {
  return { setting, item, shown: item, level: -1, unset: 0 };
}

/** An item of a list of what is checked. */
export function demand(setting: string, item: string): Reading {
  return { setting, item, shown: item, level: 1, unset: 0 };
}

export function blocking(reading: Reading): Reading {
  return { ...reading, blocks: true };
}
