import { posix } from "node:path";
import { memoize, perObject } from "../../memo";
import { Computed } from "../formats/document";
import type { ConfigContext, ConfigText } from "../reader";
import { foundIn, type Loaded } from "../settings/files";
import { directoryOf } from "../settings/tool";
import { pytest, pytestCollects } from "../tools/python/pytest";
import { relativeTo } from "../tools/shared/paths";
import { modelOf, neighboursOf, settingsIn } from "../web/model";
import { EVERY_RUNNER } from "../web/runners";
import type { Runner } from "../web/runners/runner";
import { covers, isUnknown, type Scope } from "../web/scope";

type Place = Pick<ConfigText, "path" | "side">;

/** The settings under which a runner found a Python test file, when none finds it in its new place. */
export async function pytestLoses(from: Place, to: Place, context: ConfigContext): Promise<string | undefined> {
  const [was, is] = [await pytestSettings(from, context), await pytestSettings(to, context)];
  if (!was || !is) return undefined;
  const collects = async ({ file, value }: Loaded, { path }: Place): Promise<boolean> =>
    (await pytestCollects(value))(relativeTo(directoryOf(file.path), path));
  return (await collects(was, from)) && !(await collects(is, to)) ? is.file.path : undefined;
}

/** The same for Vitest, Jest, Playwright and Mocha. */
export async function scriptRunnersLose(from: Place, to: Place, context: ConfigContext): Promise<string | undefined> {
  const finder = (await runnersAbove(from, context))?.find((runner) => finds(runner, from.path));
  const now = finder && (await runnersAbove(to, context));
  if (!now || now.some((runner) => mayFind(runner, to.path))) return undefined;
  // Another package may run its tests with no settings at all.
  const [left, entered] = [await packageOf(from, context), await packageOf(to, context)];
  const isGoverned = now.some(({ path }) => directoryOf(path) === entered);
  if (now.length === 0 || (left !== entered && !isGoverned)) return undefined;
  const elsewhere = await neighboursOf<Runner>("", "", EVERY_RUNNER, context);
  const others = elsewhere.filter(({ model }) => !now.some(({ path }) => path === model.path));
  return others.some(({ model }) => finds(model, to.path)) ? undefined : finder.path;
}

/** The nearest ones, as pytest looks for them. */
export async function pytestSettings({ path, side }: Place, context: ConfigContext): Promise<Loaded | undefined> {
  for (const folder of foldersAbove(path)) {
    const found = await foldersOf(context)(side).pytest(folder);
    if (found) return found;
  }
  return undefined;
}

/** Nearest first. One that only names projects gives way to theirs. Undefined when one of them is computed. */
async function runnersAbove({ path, side }: Place, context: ConfigContext): Promise<Runner[] | undefined> {
  const settings = (await Promise.all(foldersAbove(path).map(foldersOf(context)(side).runners))).flat();
  if (settings.some((value) => value instanceof Computed)) return undefined;
  const runners = settings.flatMap((value) => modelOf<Runner>(value) ?? []);
  const nearest = directoryOf(runners[0]?.path ?? "");
  return runners.map((runner) =>
    directoryOf(runner.path) === nearest
      ? runner
      : { ...runner, tests: runner.tests.filter(({ delegates }) => !delegates) },
  );
}

function finds({ tests }: Runner, path: string): boolean {
  return tests.some((scope) => !scope.guessed && !scope.delegates && !hasUnknown(scope) && covers(scope, path));
}

function mayFind({ tests }: Runner, path: string): boolean {
  return tests.some((scope) => covers(scope, path) || hasUnknown(scope));
}

function hasUnknown({ include }: Scope): boolean {
  return include.flat().some(isUnknown);
}

async function packageOf({ path, side }: Place, context: ConfigContext): Promise<string | undefined> {
  for (const folder of foldersAbove(path))
    if (await context.read(posix.join(folder, "package.json"), side)) return folder;
  return undefined;
}

function foldersAbove(path: string): string[] {
  const folder = directoryOf(path);
  return folder === "" ? [""] : [folder, ...foldersAbove(folder)];
}

/** A move of many files asks about the same few folders. */
const foldersOf = perObject((context: ConfigContext) =>
  memoize((side: Place["side"]) => ({
    pytest: memoize((folder: string) => foundIn(pytest.tool, folder, side, context)),
    runners: memoize(async (folder: string) => {
      const entries = (await context.change.trees?.[side].list(folder)) ?? [];
      const paths = entries.flatMap(({ name }) =>
        EVERY_RUNNER.some((source) => source.name.test(name)) ? [posix.join(folder, name)] : [],
      );
      return Promise.all(paths.map(async (path) => settingsIn(await context.read(path, side), EVERY_RUNNER, context)));
    }),
  })),
);
