import { shorten } from "@proofmark/core";
import { languageOf, roleOf } from "@proofmark/diff-census";
import { mayHold, readFacts } from "@proofmark/syntax";
import { Computed, valueAt } from "../../formats/document";
import type { ConfigContext } from "../../reader";
import type { Loss, Rule } from "../../settings/rules";
import { directoryOf, type Source } from "../../settings/tool";
import { filesUnder, isScript } from "../files";
import { modelOf, type Neighbour, neighboursOf } from "../model";
import { COMMAND_FILES, linesElsewhere, namesPath } from "../moves";
import { isUnder, regexTest } from "../patterns";
import { covers, leftOut, lossOf } from "../scope";
import type { NameFilter, Runner } from "./runner";

const MAX_FILES_READ = 200;
const RUNNER_IMPORT = /(?:from|require\()\s?["'](?:@(playwright)\/test|(vitest)|(node|bun):test|@(jest)\/globals)["']/;

/** Existing tests that the runner no longer finds, and that no other runner's settings (`everyRunner`) took over. */
export function deselected(tool: string, everyRunner: readonly Source[]): Rule {
  return async ({ before, after, directory, context }) => {
    const [was, is] = [modelOf<Runner>(before), modelOf<Runner>(after)];
    if (!was || !is || directoryOf(was.path) !== directory) return [];
    const narrowing = { path: is.path, directory, before: was.tests, after: is.tests, concerns: isTest };
    const groups = await leftOut({ ...narrowing, sample: "a.test" }, context);
    if (groups.length === 0) return [];
    const neighbours = await neighboursOf<Runner>(is.path, directory, everyRunner, context);
    const commands = await linesElsewhere(is.path, context, COMMAND_FILES);
    const losses: Loss[] = [];
    for (const group of groups) {
      if (!group.pattern && was.tests.some(({ guessed }) => guessed)) continue;
      const orphans = group.files.filter((path) => !neighbours.some((other) => takesOver(other, was, path)));
      const files = group.real ? await withTests(orphans, tool, context) : orphans;
      const hasOwnCommand = [group.pattern ?? "", ...files].some((path) => namesPath(commands.added, path));
      if (files.length > 0) losses.push(lossOf({ ...group, files }, "run", !hasOwnCommand));
    }
    return losses;
  };
}

/** A new filter on test names. It blocks when it can be seen to drop a test that ran. */
export const filteredByName: Rule = async ({ before, after, directory, context }) => {
  const [was, is] = [modelOf<Runner>(before), modelOf<Runner>(after)];
  const losses: Loss[] = [];
  for (const filter of is?.filters ?? []) {
    const source = sourceOf(filter.value);
    const old = was?.filters?.find(({ at }) => at.join() === filter.at.join());
    if (!was || !is || (sourceOf(old?.value) === source && old?.keeps === filter.keeps)) continue;
    const name = `\`${filter.at.at(-1)}\``;
    if (filter.value instanceof Computed) context.notMeasured(is.path, `${name} is computed, and is never run`);
    if (source === undefined || old?.value instanceof Computed) continue;
    const files = (await filesUnder(directory, context)).filter(
      (path) => isTest(path) && is.tests.some((scope) => covers(scope, path)),
    );
    const dropped = await firstDropped(files, await runsUnder(old), await runsUnder(filter), context);
    if (dropped === undefined && old?.value !== undefined) continue;
    const effect = dropped === undefined ? "" : `, so "${shorten(dropped, 60)}" is no longer run`;
    const message = `${name} now ${filter.keeps ? "runs only" : "leaves out"} tests that match \`${shorten(source, 60)}\`${effect}`;
    losses.push({ path: filter.at, value: source, message, blocks: dropped !== undefined });
  }
  return losses;
};

function isTest(path: string): boolean {
  return isScript(path) && roleOf(path) === "test";
}

function takesOver({ model, old }: Neighbour<Runner>, was: Runner, path: string): boolean {
  const runs = (runner: Runner | undefined): boolean =>
    runner?.tests.some((scope) => !scope.guessed && covers(scope, path)) ?? false;
  // Settings that another file has taken the place of run nothing.
  if (!runs(model) || model.path === was.path) return false;
  if (!runs(old)) return true;
  // A project that was dropped from the list still has its settings, and one above may never be run by itself.
  const wasDelegated = was.tests.some((scope) => scope.delegates && covers(scope, path));
  return !wasDelegated && isUnder(directoryOf(was.path), model.path);
}

/** Leaves out helpers, and tests that were written for another runner. */
async function withTests(paths: readonly string[], tool: string, context: ConfigContext): Promise<string[]> {
  const kept: string[] = [];
  for (const [index, path] of paths.entries()) {
    if (index === MAX_FILES_READ) return kept.length > 0 ? [...kept, ...paths.slice(index)] : [];
    const text = (await context.read(path, "head"))?.text ?? "";
    const runner = RUNNER_IMPORT.exec(text)?.slice(1).find(Boolean);
    const isForeign = runner !== undefined && runner !== tool.toLowerCase() && !/[._-](?:test|spec)\./.test(path);
    const isBrowserTest = runner === "playwright" && tool !== "Playwright";
    const holdsTests = /[._-](?:test|spec)\./.test(path) || mayHold("test", languageOf(path), text);
    if (holdsTests && !isForeign && !isBrowserTest) kept.push(path);
  }
  return kept;
}

function sourceOf(value: unknown): string | undefined {
  const sources = [value].flat().map((item) => (typeof item === "string" ? item : valueAt(item, ["regex"])));
  return sources.every((source) => typeof source === "string") ? sources.join("|") || undefined : undefined;
}

async function runsUnder(filter: NameFilter | undefined): Promise<(name: string) => boolean> {
  const source = sourceOf(filter?.value);
  const matches = source === undefined ? undefined : await regexTest(source);
  return (name) => !matches || matches(name) === filter?.keeps;
}

async function firstDropped(
  paths: readonly string[],
  ran: (name: string) => boolean,
  runs: (name: string) => boolean,
  context: ConfigContext,
): Promise<string | undefined> {
  for (const path of paths.slice(0, MAX_FILES_READ)) {
    const file = await context.read(path, "base");
    const units = (file && (await readFacts({ ...file, language: languageOf(path), role: "test" })))?.units ?? [];
    const nameAt = (index: number | undefined): string => {
      const unit = units[index ?? -1];
      return unit ? `${nameAt(unit.parent)} ${unit.name}`.trim() : "";
    };
    const names = units.flatMap(({ kind }, index) => (kind === "test" ? [nameAt(index)] : []));
    const dropped = names.find((name) => ran(name) && !runs(name));
    if (dropped !== undefined) return dropped;
  }
  return undefined;
}
