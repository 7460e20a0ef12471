import { groupBy, shorten } from "@proofmark/core";
import { perObject } from "../../../memo";
import type { Key } from "../../formats/document";
import { addsRules, familyOf, isErrorIn, rankOf } from "./known-rules";
import { type Block, ERROR, LEVELS, OFF, type Preset, type RuleSetting, WHOLE_LINTER } from "./linter";
import { loosening } from "./rule-options";

/** What holds for one file. */
export interface InForce {
  rules: Map<string, RuleSetting & { block: Block }>;
  presets: (Preset & { block: Block })[];
}

export interface Slack {
  /** A rule or a preset. */
  name: string;
  /** Completes a sentence about it. */
  change: string;
  /** The setting that says so, or the one that is gone. */
  block: Block;
  at: readonly Key[];
  isGone: boolean;
}

export function inForce(blocks: readonly Block[]): InForce {
  const rules: InForce["rules"] = new Map();
  for (const block of blocks) {
    for (const rule of block.rules) {
      rules.set(rule.name, { ...rule, options: rule.options ?? rules.get(rule.name)?.options, block });
    }
  }
  const presets = blocks.flatMap((block) => block.presets.map((preset) => ({ ...preset, block })));
  return { rules, presets: presets.filter(({ name }) => addsRules(name)) };
}

/** With `explicitOnly`, as between dialects, only a rule that is written on both sides is compared. */
export function slackBetween(before: InForce, after: InForce, explicitOnly: boolean): Slack[] {
  const names = new Set([...before.rules.keys(), ...after.rules.keys()]);
  const rules = [...names]
    .filter((name) => !explicitOnly || (before.rules.has(name) && after.rules.has(name)))
    .flatMap((name) => slackIn(name, before, after) ?? []);
  return explicitOnly ? rules : [...rules, ...droppedPresets(before, after)];
}

function slackIn(name: string, before: InForce, after: InForce): Slack | undefined {
  const [was, is] = [before.rules.get(name), after.rules.get(name)];
  const setting = is ?? was;
  if (!setting || (was && was.level === undefined) || (is && is.level === undefined)) return undefined;
  const change = is ? changeOf(is, was, before, after) : removalOf(setting, before, after);
  if (!change || hasSuccessor(setting, was?.level, before, after)) return undefined;
  return { name, change, block: setting.block, at: setting.at, isGone: !is };
}

function changeOf(is: RuleSetting, was: RuleSetting | undefined, before: InForce, after: InForce): string | undefined {
  const level = is.level ?? OFF;
  const old = was?.level ?? (isErrorIn(namesOf(before), is.name) ? ERROR : undefined);
  if (old === undefined) {
    // Only a preset can have switched it on, and a preset that is new is a new check.
    const isFromNewPreset = gainedPresets(before, after).some((preset) => mayHold(preset, is.name));
    return level === OFF && before.presets.length > 0 && !isFromNewPreset ? "is now off" : undefined;
  }
  if (level < old) return level === OFF ? "is now off" : `was ${LEVELS[old]} and is now ${LEVELS[level]}`;
  return old > OFF ? loosening(is.name, was?.options ?? [], is.options ?? []) : undefined;
}

function removalOf(was: RuleSetting, before: InForce, after: InForce): string | undefined {
  const isKept = isErrorIn(namesOf(after), was.name) || gainedPresets(before, after).length > 0;
  return was.level === OFF || isKept ? undefined : "is no longer switched on";
}

/** Whether the same rule under another name does its work, or was the one that used to be off. */
function hasSuccessor({ name }: RuleSetting, level: number | undefined, before: InForce, after: InForce): boolean {
  const kinIn = (side: InForce): RuleSetting[] =>
    (families(side).get(familyOf(name)) ?? []).filter((other) => other.name !== name);
  const isCore = !name.includes("/");
  const takesOver = kinIn(after).some(
    (other) => (other.level ?? ERROR) >= (level ?? 1) && (isCore || !before.rules.get(other.name)?.level),
  );
  const wasOff = kinIn(before).some((other) => other.level === OFF && (isCore || other.name.includes("/")));
  const isExtended =
    isCore && !after.rules.has(`@typescript-eslint/${name}`) && isErrorIn(namesOf(after), `@typescript-eslint/${name}`);
  return takesOver || isExtended || (level === undefined && wasOff);
}

const families = perObject(({ rules }: InForce) => groupBy(rules.values(), ({ name }) => familyOf(name)));

function droppedPresets(before: InForce, after: InForce): Slack[] {
  const gained = gainedPresets(before, after);
  const gainedRules = [...after.rules.values()].filter(({ name, level }) => level !== OFF && !before.rules.has(name));
  return before.presets
    .filter(({ name }) => !namesOf(after).includes(name))
    .flatMap(({ name, block, at }) => {
      const heirs = [
        ...gained,
        ...namesOf(after).filter((other) => pluginOf(other) === pluginOf(name) && rankOf(other) > rankOf(name)),
      ];
      const [lesser] = heirs.filter((other) => pluginOf(other) === pluginOf(name));
      const isLowered = lesser !== undefined && heirs.every((other) => rankOf(other) < rankOf(name));
      if (heirs.length > 0 ? !isLowered : gainedRules.some((rule) => mayHold(name, rule.name))) return [];
      const change = lesser ? `gave way to \`${shorten(lesser, 80)}\`` : "is no longer extended";
      return [{ name, change, block, at, isGone: true }];
    });
}

function gainedPresets(before: InForce, after: InForce): string[] {
  return namesOf(after).filter((name) => !namesOf(before).includes(name));
}

function namesOf({ presets }: InForce): string[] {
  return presets.map(({ name }) => name);
}

function pluginOf(preset: string): string {
  return preset.replace(/^plugin:/, "").split(/\.configs\.|\/(?=[^/]*$)/)[0] ?? "";
}

/** A plugin's preset holds that plugin's rules; any other may hold all. */
function mayHold(preset: string, rule: string): boolean {
  if (rule === WHOLE_LINTER) return false;
  const plugin = rule.includes("/") ? rule.slice(0, rule.lastIndexOf("/")).replace(/^@/, "") : undefined;
  return !/plugin|typescript-eslint/.test(preset) || plugin === undefined || preset.includes(plugin);
}
