import type { NamedTest } from "@proofmark/checks";
import { escapeRegExp, groupBy, readText } from "@proofmark/core";
import { type Comparison, pathOf, type Repository, roleOf } from "@proofmark/diff-census";
import type { TestFate } from "@proofmark/quality-delta";

export interface Place {
  path: string;
  line: number;
}

const MAX_FILES_READ = 20;

/** A report's title without what a runner adds for one case of a table: `test_adds[1-2]`, `adds(int)[1]`. */
export function writtenTitle({ title }: NamedTest): string {
  return /^\w+(?=[[(])/.exec(title)?.[0] ?? title;
}

/** Gives a way to find, among the tests of the changed files, the one that a report names. */
export function fateFinder(fates: readonly TestFate[]): (test: NamedTest) => TestFate | undefined {
  const byName = groupBy(fates, ({ name }) => name.replaceAll(" ", "_"));
  return (test) => {
    // Go joins a subtest to its parent with a slash, and Jest a test to its suites with spaces.
    const words = writtenTitle(test).split(/[ /]/);
    const endings = [writtenTitle(test), ...words.slice(1).map((_, at) => words.slice(at + 1).join("_")), words[0]];
    const candidates = endings.map((ending = "") => byName.get(ending.replaceAll(" ", "_"))).find(Boolean) ?? [];
    const inFile = candidates.filter(({ path, oldPath }) =>
      [path, oldPath].some((one) => one.endsWith(test.file ?? "")),
    );
    // Of namesakes, one that went explains more than one that stayed.
    return (
      inFile.find(({ outcome }) => outcome !== "kept") ?? inFile.find(({ before }) => before.length > 0) ?? inFile[0]
    );
  };
}

/** A runner lists a file that it could not load as one test, named by its path or, in Python, its module. */
export function unloadedFile({ title, message }: NamedTest, { change }: Comparison): string | undefined {
  // A function can have the name of its module.
  const isModule = title.includes(".") || message?.startsWith("collection failure");
  const isNamed = (path: string) => {
    const module = path.replace(/\.py$/, "").replaceAll("/", ".");
    return (
      `/${title}`.endsWith(`/${path}`) ||
      path.endsWith(`/${title}`) ||
      (isModule && path.endsWith(".py") && `.${module}`.endsWith(`.${title}`))
    );
  };
  const file = change.files.find(({ oldPath }) => oldPath !== null && isNamed(oldPath));
  return file && pathOf(file);
}

/** Where the head's test files spell the test's title. */
export async function findWritten(
  test: NamedTest,
  { head, change }: Comparison,
  repository?: Repository,
): Promise<Place | undefined> {
  const title = writtenTitle(test);
  if (!repository || !change.trees || head.tree === null || title.includes("\n")) return undefined;
  const spelt = new RegExp(
    `["'\`]${escapeRegExp(title)}["'\`]|\\b(def|func|fn|fun|void|function) ${escapeRegExp(title)} ?\\(`,
  );
  const files = await repository.filesContaining(head.tree, [title]);
  const likely = files.filter((path) => (test.file ? path.endsWith(test.file) : roleOf(path) === "test"));
  for (const path of likely.slice(0, MAX_FILES_READ)) {
    const text = (await readText(change.trees.head, path).catch(() => undefined)) ?? "";
    const at = text.search(spelt);
    if (at >= 0) return { path, line: text.slice(0, at).split("\n").length };
  }
  return undefined;
}
