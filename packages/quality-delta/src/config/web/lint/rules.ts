import { groupBy, shorten } from "@proofmark/core";
import { pathOf } from "@proofmark/diff-census";
import type { ConfigContext } from "../../reader";
import type { Loss, Rule, Settings } from "../../settings/rules";
import { directoryOf } from "../../settings/tool";
import { addedFiles, filesUnder, isOwnCode, isScript, samplesFor } from "../files";
import { modelOf } from "../model";
import { linesElsewhere } from "../moves";
import { covers } from "../scope";
import { inForce, type Slack, slackBetween } from "./compare";
import { isErrorIn } from "./known-rules";
import { type Block, type Linter, type RuleSetting, WHOLE_LINTER } from "./linter";

const LINTER_FILES = /eslint|biome|oxlint|tslint|^package\.json$/;

interface Found extends Slack {
  /** A file for which it holds. */
  example: string;
}

/** Rules and presets that now ask less of some file. */
export const loosenedRules: Rule = async (settings) => {
  const [was, is] = [modelOf<Linter>(settings.before), modelOf<Linter>(settings.after)];
  if (!was || !is || JSON.stringify(was.blocks) === JSON.stringify(is.blocks)) return [];
  noteComputed(was, is, settings);
  const isNested = directoryOf(was.path) !== settings.directory;
  // A nested file that stands alone starts afresh; only what it spells out can be compared.
  const explicitOnly = was.dialect !== is.dialect || (isNested && is.blocks.every(({ path }) => path === is.path));
  const applying = ({ blocks }: Linter, path: string): Block[] => blocks.filter(({ scope }) => covers(scope, path));
  const signature = (path: string): string =>
    [...was.blocks, ...is.blocks].map(({ scope }) => Number(covers(scope, path))).join("");
  const examples = [...groupBy(await lintedFiles(was, is, settings), signature).values()].flatMap(
    ([path]) => path ?? [],
  );
  const found = examples.flatMap((example) =>
    slackBetween(inForce(applying(was, example)), inForce(applying(is, example)), explicitOnly).map((slack) => ({
      ...slack,
      example,
    })),
  );
  const own = await withoutOthers(
    found.filter((slack) => !isNewRule(slack, was, is)),
    was,
    is,
    settings,
  );
  return [...groupBy(own, ({ name, change }) => `${name} ${change}`).values()].flatMap(([first, ...rest]) =>
    first ? [lossOf(first, rest.length + 1 === examples.length)] : [],
  );
};

/** New files count too: a rule that is off for them would have held. Samples stand in where there is no code. */
async function lintedFiles(was: Linter, is: Linter, { directory, context }: Settings): Promise<string[]> {
  const isLinted = (path: string): boolean => covers(was.scope, path) && covers(is.scope, path);
  const existing = [...(await filesUnder(directory, context)), ...addedFiles(context)].filter(
    (path) => isScript(path) && isLinted(path),
  );
  const patterns = [...was.blocks, ...is.blocks].flatMap(({ scope }) => scope.include.flat());
  const files = existing.some(isOwnCode)
    ? existing
    : [...existing, ...samplesFor(directory, patterns).filter(isLinted)];
  return [
    ...files.filter(isOwnCode),
    ...files.filter((path) => !isOwnCode(path) && !/fixture|vendor|generated/i.test(path)),
  ];
}

/** A rule that is switched on for the first time may come with exceptions. */
function isNewRule({ name }: Slack, was: Linter, is: Linter): boolean {
  const settingsIn = ({ blocks }: Linter): RuleSetting[] =>
    blocks.flatMap(({ rules }) => rules.filter((rule) => rule.name === name));
  const presets = was.blocks.flatMap((block) => block.presets.map((preset) => preset.name));
  return settingsIn(was).length === 0 && settingsIn(is).some(({ level }) => level) && !isErrorIn(presets, name);
}

/** Whether another linter arrives with this change, and may have taken the rules over. */
function hasNewPeer({ path }: Linter, { change }: ConfigContext): boolean {
  const linterOf = (file: string | null): string | undefined =>
    /(biome|oxlint|eslint)(?:rc|\.config|\.json)[^/]*$/.exec(file ?? "")?.[1];
  const linters = change.files.flatMap(({ status, newPath }) => (status === "added" && linterOf(newPath)) || []);
  return linters.some((linter) => linter !== linterOf(path));
}

/** Leaves out what another changed file answers for, and what moved to or from one. */
async function withoutOthers(found: Found[], was: Linter, is: Linter, { context }: Settings): Promise<Found[]> {
  if (found.length === 0 || hasNewPeer(is, context)) return [];
  const changed = context.change.files.map(pathOf);
  const { added, deleted } = await linesElsewhere(is.path, context, LINTER_FILES);
  const isDisabling = (line: string): boolean => /\b(?:off|0|false)\b/.test(line);
  const names = (lines: string[], name: string): string[] => lines.filter((line) => line.includes(name));
  return found.filter(({ name, block, isGone }) => {
    const isInherited = block.path !== is.path && block.path !== was.path;
    const isShared =
      isInherited &&
      was.blocks.some(({ path }) => path === block.path) &&
      is.blocks.some(({ path }) => path === block.path);
    if (isShared && changed.includes(block.path) && /lintrc|biome/.test(block.path)) return false;
    if (isGone) return !names(added, name).some((line) => !isDisabling(line));
    return names(deleted, name).filter(isDisabling).length <= names(added, name).filter(isDisabling).length;
  });
}

function noteComputed(was: Linter, is: Linter, { context }: Settings): void {
  const computedIn = ({ blocks }: Linter): string[] =>
    blocks.flatMap(({ rules }) => rules.flatMap(({ name, level }) => (level === undefined ? [name] : [])));
  const known = was.blocks.flatMap(({ rules }) => rules.flatMap(({ name, level }) => (level ? [name] : [])));
  for (const name of computedIn(is).filter((rule) => known.includes(rule) && !computedIn(was).includes(rule))) {
    context.notMeasured(is.path, `the level of \`${shorten(name, 80)}\` is now computed, and that is never run`);
  }
}

function lossOf({ name, change, at, example, block, isGone }: Found, isEverywhere: boolean): Loss {
  const patterns = block.scope.include.flat().map(({ text }) => text);
  const isScoped = patterns.length > 0 || (!isEverywhere && isGone);
  const where = isScoped && !isEverywhere ? ` for files such as \`${shorten(example, 80)}\`` : "";
  const subject = name === WHOLE_LINTER ? "the linter" : `\`${shorten(name, 80)}\``;
  return {
    path: at,
    value: [name, change, patterns],
    message: `${subject} ${change}${where}`,
    blocks: name === WHOLE_LINTER && isEverywhere && patterns.length === 0,
  };
}
