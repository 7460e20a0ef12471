import { isRecord, type Key, valueAt } from "../../formats/document";
import type { Scope } from "../scope";

/** A linter's settings, whichever linter it is. */
export interface Linter {
  path: string;
  /** Settings in different dialects name their presets and files differently. */
  dialect: string;
  /** Later ones win. */
  blocks: Block[];
  /** The files that are linted at all. */
  scope: Scope;
}

export interface Block {
  /** The file that it is written in. */
  path: string;
  scope: Scope;
  presets: Preset[];
  rules: RuleSetting[];
}

export interface Preset {
  name: string;
  at: readonly Key[];
}

export const LEVELS = ["off", "a note", "a warning", "an error"] as const;
export const [OFF, ERROR] = [0, 3];
const [NOTE, WARNING] = [1, 2];

export interface RuleSetting {
  name: string;
  at: readonly Key[];
  /** An index into `LEVELS`; undefined when it is computed. */
  level: number | undefined;
  /** Undefined leaves them as an earlier block set them. */
  options: unknown[] | undefined;
}

/** Stands for the linter itself among its rules. */
export const WHOLE_LINTER = "(linter)";

const SPELLINGS: Readonly<Record<string, number>> = {
  ...{ 0: OFF, off: OFF, allow: OFF, false: OFF, none: OFF, null: OFF, info: NOTE },
  ...{ 1: WARNING, warn: WARNING, warning: WARNING },
  ...{ 2: ERROR, error: ERROR, deny: ERROR, true: ERROR, on: ERROR },
};

/** `"warn"`, `[2, { max: 3 }]` or `{ level: "off", options: {} }`. */
export function ruleSetting(name: string, value: unknown, at: readonly Key[]): RuleSetting {
  const [level, ...options]: unknown[] = isRecord(value)
    ? [value.level ?? value.severity ?? "error", ...[value.options ?? []].flat()]
    : [value].flat();
  const known =
    typeof level === "object" && level !== null ? undefined : valueAt(SPELLINGS, [String(level).toLowerCase()]);
  return { name, at, level: known as number | undefined, options: options.length > 0 ? options : undefined };
}

export function everything(root: string): Scope {
  return { root, at: [], include: [], exclude: [] };
}
