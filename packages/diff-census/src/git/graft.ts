import { together } from "@proofmark/core";
import { editTree, type TreeEdit, type TreeEditor } from "./edit-tree";
import { type Git, runGit } from "./process";
import type { Edit, Status } from "./status";

export interface Grafting extends TreeEditor {
  /** Uses an index that does not exist yet. */
  git: Git;
  treeOf(commit: string | undefined): Promise<string | undefined>;
}

/** Windows allows 32,767 characters on a command line. */
const MAX_ARGUMENTS_LENGTH = 24_000;
const MAX_STAGED = 5000;
const NOT_UTF8 = /[\udc80-\udcff]/u;

/**
 * The worktree's tree, made from HEAD's and an index that holds the edited files alone. Reading and writing the whole
 * index would cost half as much again as `git status`. Undefined when only the whole index gives the right answer.
 */
export async function graft(
  grafting: Grafting,
  { commit, staged }: Status,
  { removals, updates }: { removals: readonly Edit[]; updates: readonly Edit[] },
): Promise<{ tree: string; warnings: string } | undefined> {
  // What the index had decides a file's mode where the disk has none, and whether its line ends are converted.
  const seeds = updates.flatMap(({ path, indexed }) =>
    indexed && Number(indexed.mode) > 0 ? ["--cacheinfo", indexed.mode, indexed.id, path] : [],
  );
  const line = seeds.join(" ");
  if (line.length > MAX_ARGUMENTS_LENGTH || NOT_UTF8.test(line) || staged.length > MAX_STAGED) return undefined;

  const [base, stored] = await together([grafting.treeOf(commit), store(grafting.git, seeds, updates)]);
  if (base === undefined) return undefined;
  const edits = [...removals.map(({ path }) => ({ path })), ...stored.edits];
  const gone = (all: readonly TreeEdit[]) => all.filter(({ entry }) => !entry);
  const present = (all: readonly TreeEdit[]) => all.filter(({ entry }) => entry);
  let hasTwin = false;
  const onTwin = () => {
    hasTwin = true;
  };
  const tree = await editTree({ ...grafting, onTwin }, base, [...gone(staged), ...present(staged), ...edits]);
  // Where letter case does not count, git files it under the spelling that the index has.
  return hasTwin ? undefined : { tree, warnings: stored.warnings };
}

async function store(
  git: Git,
  seeds: readonly string[],
  updates: readonly Edit[],
): Promise<{ edits: TreeEdit[]; warnings: string }> {
  if (updates.length === 0) return { edits: [], warnings: "" };
  const input = updates.map(({ path }) => path);
  const flags = ["--add", "--remove", "--replace"];
  const { stderr } = await runGit(git, ["update-index", "-z", ...flags, ...seeds, "--stdin"], { input });
  const { records } = await runGit(git, ["ls-files", "-z", "--stage"]);
  const entries = new Map(
    records.map((record) => {
      const [mode = "", id = ""] = record.split(" ", 2);
      return [record.slice(record.indexOf("\t") + 1), { mode, id }];
    }),
  );
  // A file that vanished meanwhile has no entry, and so goes.
  const edits = updates.filter(({ path, indexed }) => indexed || entries.has(path));
  return { edits: edits.map(({ path }) => ({ path, entry: entries.get(path) })), warnings: stderr };
}
