import { valueAt } from "../../formats/document";
import type { ConfigContext } from "../../reader";
import { quietly } from "../../settings/files";
import { numberOf } from "../../settings/rules";
import { modelOf } from "../../web/model";
import { METRICS } from "../../web/runners/coverage";
import type { Project } from "../../web/typescript/project";
import type { Check } from "../model";
import { configsOf, settingsOf } from "../programs/configs";
import { flagsOf, phrasesIn } from "../programs/flags";
import { valuesOf } from "../programs/options";
import { quoted } from "../sources/values";
import type { Slack } from "./leniency";

export const STRICT_OFF = /(?<= |^)--strict false(?= |$)/g;
const JEST_FLOORS = /^--coverage-?[tT]hreshold$/;
/** Where in a program's settings the floor stands that an option overrides. The first that is set holds. */
const FLOOR_SETTINGS: Readonly<Record<string, (option: string) => string[]>> = {
  vitest: (option) => [`test.${option}`],
  jest: (option) => [option],
  nyc: (option) => [option],
  pytest: () => ["addopts.--cov-fail-under", "report.fail_under"],
  coverage: () => ["report.fail_under"],
  pylint: () => ["fail-under"],
};
/** The flags and the settings with which a run of tests measures coverage. */
const MEASURES = /(?:^| )--(?:cov|coverage(?:\.enabled)?|collect-?[cC]overage)(?:[= ]|$)/;
const MEASURING_SETTINGS = ["test.coverage.enabled", "collectCoverage", "addopts.--cov", "check-coverage"];

/** New flags that ask for less than the settings file, which they overrule. */
export async function overriddenSettings(before: Check, after: Check, context: ConfigContext): Promise<Slack[]> {
  return [...(await strictOff(before, after, context)), ...(await lowerFloors(before, after, context))];
}

async function strictOff(before: Check, after: Check, context: ConfigContext): Promise<Slack[]> {
  const [words] = after.tool === "tsc" ? phrasesIn(after.args, STRICT_OFF) : [];
  if (!words || phrasesIn(before.args, STRICT_OFF).length > 0) return [];
  const project = modelOf<Project>((await settingsBefore(before, context))[0]);
  const strict = before.args.includes("--strict") || project?.options.strict;
  return strict === false ? [] : [{ words, change: `is now given ${quoted(words)}`, blocks: strict === true }];
}

async function lowerFloors(before: Check, after: Check, context: ConfigContext): Promise<Slack[]> {
  const old = floorsGiven(before);
  const fresh = [...floorsGiven(after)].filter(([name, { value }]) =>
    after.tool === "jest" ? old.get(name)?.value !== value : !old.has(name),
  );
  if (fresh.length === 0 || !Object.hasOwn(FLOOR_SETTINGS, after.tool)) return [];
  const settings = await settingsBefore(before, context);
  const setting = (paths: readonly string[]): unknown =>
    paths.flatMap((path) => settings.flatMap((root) => valueAt(root, path.split(".")) ?? []))[0];
  const wasEnforced =
    before.tool === "coverage" ||
    (before.tool === "nyc" ? /check-coverage/ : MEASURES).test(before.args.join(" ")) ||
    MEASURING_SETTINGS.some((path) => setting([path]) === true);
  const lowered = fresh.flatMap(([name, { option, value }]) => {
    const was = old.get(name)?.value ?? numberOf(setting(FLOOR_SETTINGS[after.tool]?.(name) ?? []));
    // A negative number is the most that may be left uncovered.
    return was !== undefined && value >= 0 && value < was ? [{ name, option, was, value }] : [];
  });
  return lowered.map(({ name, option, was, value }) => ({
    words: option,
    change: `lowers ${quoted(name)} to ${value}, from the ${was} that it had to meet`,
    blocks: wasEnforced,
    isMadeUpBy: (other) => judgesMergedCoverage(other, was),
  }));
}

/** A run of some of the tests cannot meet the floor, which is then enforced on the merged results. */
function judgesMergedCoverage(check: Check, floor: number): boolean {
  const merges = check.args.some((arg) => /^--merge-?[rR]eports/.test(arg));
  return (check.kind === "coverage" || merges) && [...floorsGiven(check).values()].every(({ value }) => value >= floor);
}

/** By the name of the setting that each one stands for. */
function floorsGiven(check: Check): Map<string, { option: string; value: number }> {
  const floors = new Map<string, { option: string; value: number }>();
  for (const { option, value: written } of valuesOf(check.args, flagsOf(check).floors)) {
    const value = numberOf(written);
    if (value !== undefined) floors.set(option.replace(/^--/, ""), { option, value });
  }
  // Jest takes all its floors as one JSON value, so a metric that is left out has none.
  for (const { option, value: json } of check.tool === "jest" ? valuesOf(check.args, JEST_FLOORS) : []) {
    for (const metric of json.startsWith("{") ? METRICS : []) {
      const value = Number(new RegExp(`${metric}\\W{1,4}?(-?\\d[\\d.]*)`).exec(json)?.[1] ?? 0);
      floors.set(`coverageThreshold.global.${metric}`, { option, value });
    }
  }
  return floors;
}

async function settingsBefore(check: Check, context: ConfigContext): Promise<unknown[]> {
  const files = await Promise.all(configsOf(check).map((used) => settingsOf(check, used, "base", quietly(context))));
  return files.map((file) => file?.value);
}
