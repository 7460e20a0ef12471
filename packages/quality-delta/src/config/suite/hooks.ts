import { posix } from "node:path";
import type { Version, Versions } from "../../versions";
import type { ConfigContext, Weakening } from "../reader";
import { directoryOf } from "../settings/tool";
import { isPytestFile } from "../tools/python/pytest-filters";
import { someExisting } from "../tools/shared/evidence";
import { lapsesOfConftest } from "./conftest";
import type { Lapse } from "./lapse";
import { lapsesOfTestMain } from "./test-main";

/** Test code that a runner applies to the other files of a folder. */
interface HookFile {
  runner: string;
  path: RegExp;
  lapsesOf(version: Version): Lapse[];
  governs(directory: string, path: string): boolean;
  /** Whether a file with this text holds a test. */
  holdsTest: RegExp;
}

const HOOK_FILES: readonly HookFile[] = [
  {
    runner: "Go",
    path: /_test\.go$/,
    lapsesOf: lapsesOfTestMain,
    governs: (directory, path) => path.endsWith("_test.go") && directoryOf(path) === directory,
    holdsTest: /^func (?:Test(?!Main\()|Example|Fuzz)/m,
  },
  {
    runner: "pytest",
    path: /(?:^|\/)conftest\.py$/,
    lapsesOf: lapsesOfConftest,
    governs: (_directory, path) => isPytestFile(path),
    holdsTest: /\bdef test/,
  },
];

/** Hooks that newly keep existing tests from running, or from failing. */
export async function lapsedHooks({ base, head }: Versions, context: ConfigContext): Promise<Weakening[]> {
  const found: Weakening[] = [];
  for (const kind of HOOK_FILES) {
    const isHookFile = ({ path }: Version): boolean => kind.path.test(path);
    const old = base.filter(isHookFile).flatMap((from) => kind.lapsesOf(from).map((lapse) => ({ from, lapse })));
    for (const file of head.filter(isHookFile)) {
      const directory = directoryOf(file.path);
      // A hook may move within its folder, into one below it, or along with its tests.
      const standing = old.filter(
        ({ from }) => from.file === file.file || !posix.relative(directoryOf(from.path), directory).startsWith(".."),
      );
      const fresh = kind
        .lapsesOf(file)
        .filter(
          ({ effect, always }) => !standing.some(({ lapse }) => lapse.effect === effect && (lapse.always || !always)),
        );
      const earlier = fresh.length > 0 ? base.find((version) => version.file === file.file) : undefined;
      for (const lapse of new Map(fresh.map((each) => [`${each.owner} ${each.effect}`, each])).values()) {
        if (!isPlainSkip(lapse, file, earlier)) found.push(...(await weakeningOf(kind, file, lapse, context)));
      }
    }
  }
  return found;
}

/** `test-skipped` says all there is to say about a conditional skip in a function that was there before. */
function isPlainSkip({ owner, line, always }: Lapse, file: Version, earlier: Version | undefined): boolean {
  const isSkip = file.facts.units.some(({ skips }) => skips.some((skip) => skip.line === line));
  return !always && isSkip && Boolean(earlier?.facts.units.some(({ name }) => name === owner));
}

async function weakeningOf(kind: HookFile, file: Version, lapse: Lapse, context: ConfigContext): Promise<Weakening[]> {
  const { owner, line, effect, always, reaches = () => true } = lapse;
  const directory = directoryOf(file.path);
  // A skip of the tests in the same file is `test-skipped`'s to report.
  const isSkip = file.facts.units[0]?.skips.some((skip) => skip.line === line);
  const isReached = await someExisting(
    context,
    directory,
    (path) => kind.governs(directory, path) && !(isSkip && path === file.path),
    (text, before, path) => kind.holdsTest.test(before) && reaches(text, path),
  );
  if (isReached === false) return [];
  const message = `${kind.runner}: \`${owner}\` now ${effect}`;
  return [
    { file, line, setting: `${kind.runner} ${owner}`, value: effect, message, blocks: always && isReached === true },
  ];
}
