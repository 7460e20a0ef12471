import { roleOf } from "@proofmark/diff-census";
import type { ConfigContext } from "../../reader";
import { numberOf, quoteAll } from "../../settings/rules";
import type { Check } from "../model";
import { flagsOf, phrasesIn } from "../programs/flags";
import { valuesOf } from "../programs/options";
import { quoted } from "../sources/values";
import { overriddenSettings, STRICT_OFF } from "./overrides";
import { settingsText } from "./settings";

/** One way in which a check's arguments let more through. */
export interface Slack {
  /** The words to look for, to find the line. */
  words: string;
  /** Follows the check's name: "is now given `-u`". */
  change: string;
  blocks: boolean;
  /** Whether another check does what this one no longer does. */
  isMadeUpBy?: (other: Check) => boolean;
}

/** Flags that loosen a check's verdict, as opposed to what it is run on. */
export async function loosenedFlags(before: Check, after: Check, context: ConfigContext): Promise<Slack[]> {
  const found = await Promise.all(
    [newFlags, silencedRules, droppedStrictness, fallenFloors, overriddenSettings].map((rule) =>
      rule(before, after, context),
    ),
  );
  return [...found.flat(), ...risenCeilings(before, after)];
}

async function newFlags(before: Check, after: Check, context: ConfigContext): Promise<Slack[]> {
  const { lenient, updates } = flagsOf(after);
  const given = (words: string, blocks: boolean): Slack => ({ words, change: `is now given ${quoted(words)}`, blocks });
  const old = phrasesIn(before.args, lenient);
  const found = phrasesIn(after.args, lenient).flatMap((flag) => (old.includes(flag) ? [] : [given(flag, false)]));
  const [update] = phrasesIn(after.args, updates);
  if (!update || phrasesIn(before.args, updates).length > 0) return found;
  const snapshots = await context.existing(after.directory, (path) => roleOf(path) === "snapshot");
  return [...found, given(update, Boolean(snapshots?.length))];
}

async function silencedRules(before: Check, after: Check, context: ConfigContext): Promise<Slack[]> {
  const rulesOf = ({ args }: Check): string[] =>
    valuesOf(args, flagsOf(after).silences).flatMap(({ value }) => value.split(","));
  const added = rulesOf(after).filter((rule) => !rulesOf(before).includes(rule));
  const settings = added.length > 0 ? await settingsText(after.directory, "base", context) : "";
  const rules = added.filter((rule) => !settings.includes(rule));
  return rules[0] ? [{ words: rules[0], change: `now ignores ${quoteAll(rules)}`, blocks: false }] : [];
}

async function droppedStrictness(before: Check, after: Check, context: ConfigContext): Promise<Slack[]> {
  const [flag, setting] = flagsOf(after).strict ?? [];
  const [words] = phrasesIn(before.args, flag);
  if (!words || phrasesIn(after.args, flag).length > 0) return [];
  // Switching it off outright is reported as an override.
  if (phrasesIn(after.args, STRICT_OFF).length > 0) return [];
  if (setting?.test(await settingsText(after.directory, "head", context))) return [];
  return [{ words, change: `lost ${quoted(words)}`, blocks: true }];
}

async function fallenFloors(before: Check, after: Check, context: ConfigContext): Promise<Slack[]> {
  const found: Slack[] = [];
  for (const { option, was, is } of numbersOf(before, after, flagsOf(after).floors)) {
    if (is !== undefined && is >= was) continue;
    if (is === undefined && (await floorInSettings(option, after, context)) >= was) continue;
    const change =
      is === undefined ? `lost its ${quoted(option)} of ${was}` : `has ${quoted(option)} lowered from ${was} to ${is}`;
    found.push({ words: option, change, blocks: after.kind === "test" || after.kind === "coverage" });
  }
  return found;
}

async function floorInSettings(option: string, { directory }: Check, context: ConfigContext): Promise<number> {
  const word = /(?<![a-z])[a-z]*$/i.exec(option)?.[0];
  const text = await settingsText(directory, "head", context);
  return Math.max(
    0,
    ...[...text.matchAll(new RegExp(`${word}\\W{1,6}(\\d[\\d.]*)`, "gi"))].map(([, value]) => Number(value)),
  );
}

function risenCeilings(before: Check, after: Check): Slack[] {
  return numbersOf(before, after, flagsOf(after).ceilings).flatMap(({ option, was, is }) => {
    // Other limits have a default, or live on in a settings file.
    const isLifted = option === "--max-warnings" && was >= 0 && (is === undefined || is < 0);
    if (isLifted) return [{ words: option, change: `lost its ${quoted(option)} of ${was}`, blocks: false }];
    const rose = is !== undefined && was >= 0 && is > was;
    return rose ? [{ words: option, change: `has ${quoted(option)} raised from ${was} to ${is}`, blocks: false }] : [];
  });
}

/** Options that had a number, and that have one now or are gone. */
function numbersOf(
  before: Check,
  after: Check,
  options: RegExp | undefined,
): { option: string; was: number; is: number | undefined }[] {
  const now = valuesOf(after.args, options);
  return valuesOf(before.args, options).flatMap(({ option, value }) => {
    const written = now.findLast((other) => other.option === option)?.value;
    const [was, is] = [numberOf(value), numberOf(written)];
    return was === undefined || (written !== undefined && is === undefined) ? [] : [{ option, was, is }];
  });
}
