import { posix } from "node:path";
import { type FileSource, groupBy, readText } from "@proofmark/core";
import { type Declaration, readOutline } from "@proofmark/syntax";
import { perObject } from "../memo";
import type { Version } from "../versions";

/** Where the code sits, by each ecosystem's convention, given the folder of its tests. */
const MIRRORS: readonly [RegExp, string][] = [
  [/^/, ""],
  [/(^|\/)src\/test\//, "$1src/main/"],
  [/(^|\/)(?:tests?|spec)\//, "$1src/"],
  [/(^|\/)(?:tests?|spec)\//, "$1lib/"],
  [/(^|\/)(?:tests?|spec)\//, "$1"],
  [/(^|\/)Tests\/(\w+?)Tests\//, "$1Sources/$2/"],
  [/(^|\/)tests?\/([\w.]+?)\.Tests\//, "$1src/$2/"],
];

export function stemOf(path: string): string {
  const stem = (posix.basename(path).split(".")[0] ?? "").replace(/^test_|[_-](tests?|spec)$|(Tests?|Spec)$/g, "");
  return stem === "index" ? posix.dirname(path) : stem;
}

/** For languages whose imports name no files: the declarations of the source file that a test file is named after. */
export async function namesakeOf(test: Version, tree: FileSource): Promise<Declaration[] | undefined> {
  if (test.role === "source") return (await readOutline(test))?.declarations;
  const folder = test.path.slice(0, test.path.lastIndexOf("/") + 1);
  const name = stemOf(test.path) + posix.extname(test.path);
  for (const path of new Set(MIRRORS.map(([pattern, place]) => folder.replace(pattern, place) + name))) {
    const text = path === test.path ? undefined : await readText(tree, path).catch(() => undefined);
    if (text !== undefined) return (await readOutline({ path, text, language: test.language }))?.declarations;
  }
  return undefined;
}

/**
 * All the words of the functions that a test leads to. Undefined when it names none of them, or when one calls
 * on more than the file declares, so that the test may reach anything.
 */
export function wordsBehind(
  testWords: readonly string[],
  declarations: readonly Declaration[],
): Set<string> | undefined {
  const words = new Set(testWords);
  const reached = new Set<Declaration>();
  const own = byName(declarations);
  for (const name of words) {
    for (const declaration of (own.get(name) ?? []).filter(({ kind }) => kind !== "type")) {
      reached.add(declaration);
      for (const word of declaration.words) words.add(word);
    }
  }
  const leavesFile = [...reached].some(({ calls }) => calls.some((name) => !own.has(name)));
  return reached.size === 0 || leavesFile ? undefined : words;
}

const byName = perObject((declarations: readonly Declaration[]) => groupBy(declarations, ({ name }) => name));
