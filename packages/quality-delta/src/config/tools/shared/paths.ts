import { posix } from "node:path";
import { globMatcher, ProofmarkError } from "@proofmark/core";
import { roleOf } from "@proofmark/diff-census";
import { valueAt } from "../../formats/document";
import { listOf, quoteAll, type Rule, type Settings } from "../../settings/rules";

import { regexTest } from "../../web/patterns";

export type PathTest = (path: string) => boolean;

/** How a tool reads its patterns. Paths are relative to the folder of its settings. */
type Dialect = (patterns: readonly string[]) => PathTest | Promise<PathTest>;

/** Globs from the folder of the settings. Naming a folder takes in all below it. */
export function rooted(patterns: readonly string[]): PathTest {
  const globs = patterns.map((pattern) => posix.normalize(pattern.replaceAll("\\", "/")).replace(/\/$/, ""));
  if (globs.includes(".")) return () => true;
  const tests = globs.map((glob) => {
    try {
      return globMatcher([glob, `${glob}/**`]);
    } catch (error) {
      if (!(error instanceof ProofmarkError)) throw error;
      return (path: string) => path === glob;
    }
  });
  return (path) => tests.some((test) => test(path));
}

/** As Python's tools read them: a bare name matches at any depth, and so does a `*` that stands for a folder. */
export function floating(patterns: readonly string[]): PathTest {
  const anywhere = (pattern: string): string => (/\/./.test(pattern) ? pattern : `**/${pattern}`);
  return rooted(patterns.map((pattern) => anywhere(pattern).replace(/(?<=^|\/)\*(?=\/)/g, "**")));
}

/** Searched for anywhere in the path, in linear time. What RE2 cannot read is taken as plain text. */
export async function regexes(patterns: readonly string[]): Promise<PathTest> {
  const tests = await Promise.all(
    patterns.map(async (written): Promise<PathTest> => {
      const pattern = written.startsWith("(?x)") ? written.slice(4).replace(/#.*|\s/g, "") : written;
      return (await regexTest(pattern)) ?? ((path) => path.includes(pattern));
    }),
  );
  return (path) => tests.some((test) => test(path));
}

/** The project's own code in one language: not generated, vendored or a sample. */
export function ownCode(name: RegExp, roles: readonly string[] = ["source", "test"]): PathTest {
  return (path) => name.test(path) && roles.includes(roleOf(path));
}

export function relativeTo(directory: string, path: string): string {
  return directory === "" ? path : path.slice(directory.length + 1);
}

export interface PathList {
  /** Keys joined by dots. */
  at: string;
  dialect: Dialect;
  /** The list says what to take, and not what to leave out. */
  includes?: boolean;
  /** What applies when it is not written. An empty list of what to take means everything. */
  unset?: readonly string[];
  items?: (value: unknown) => string[];
}

/** Lists that together choose a tool's files. A change to one counts when an existing file is no longer chosen. */
export function selection(subject: PathTest, lists: readonly PathList[], { blocks = false } = {}): Rule {
  return async (settings) => {
    const changed = lists.filter((list) => `${itemsOf(list, settings.before)}` !== `${itemsOf(list, settings.after)}`);
    if (changed.length === 0) return [];
    const wasChosen = await chosenBy(lists, settings.before);
    const losses = await Promise.all(changed.map((list) => lossIn(list, subject, wasChosen, settings)));
    return losses.flat().map((loss) => ({ ...loss, blocks: blocks && loss.blocks }));
  };
}

export async function chosenBy(lists: readonly PathList[], settings: unknown): Promise<PathTest> {
  const choosers = await Promise.all(lists.map((list) => chooser(list, settings)));
  return (path) => choosers.every((chooses) => chooses(path));
}

async function lossIn(list: PathList, subject: PathTest, wasChosen: PathTest, settings: Settings) {
  const { before, after, directory, context } = settings;
  const [was, is] = [itemsOf(list, before), itemsOf(list, after)];
  const [gained, lost] = [without(is, was), without(was, is)];
  const narrower = list.includes ? is.length > 0 && (was.length === 0 || lost.length > 0) : gained.length > 0;
  if (!narrower) return [];

  const isChosen = await chooser(list, after);
  const dropped = await context.existing(directory, (path) => {
    const relative = relativeTo(directory, path);
    return !isChosen(relative) && wasChosen(relative) && subject(path);
  });
  if (dropped?.length === 0) return [];
  const edit = list.includes ? `is now only ${quoteAll(is)}` : `gained ${quoteAll(gained)}`;
  const effect = dropped ? `, which leaves out ${quoteAll(dropped.slice(0, 1))}` : "";
  const message = `\`${list.at}\` ${edit}${effect}`;
  return [{ path: list.at.split("."), value: list.includes ? is : gained, message, blocks: dropped !== undefined }];
}

async function chooser(list: PathList, root: unknown): Promise<PathTest> {
  const items = itemsOf(list, root);
  const matches = await list.dialect(items);
  return list.includes ? (path) => items.length === 0 || matches(path) : (path) => !matches(path);
}

function itemsOf({ at, unset = [], items = listOf }: PathList, root: unknown): readonly string[] {
  const value = valueAt(root, at.split("."));
  return value === undefined ? unset : items(value);
}

export function without(items: readonly string[], others: readonly string[]): string[] {
  const known = new Set(others);
  return [...new Set(items)].filter((item) => !known.has(item));
}

/**
 * Of the places where a rule is now off, those where it was on. A pattern that is narrower than an old one, or that
 * follows a renamed file, is not among them.
 */
export function newPlaces(was: readonly string[], is: readonly string[], { directory, context }: Settings): string[] {
  const gained = without(is, was);
  if (gained.length === 0 || was.length === 0) return gained;
  const covered = floating(was);
  const renamed = context.change.files.flatMap(({ status, oldPath, newPath }) =>
    status === "renamed" && oldPath && newPath && covered(relativeTo(directory, oldPath))
      ? [relativeTo(directory, newPath)]
      : [],
  );
  const moved = without(was, is).length > 0;
  // A pattern is read as a path here, and `**` must stay wider than `*`.
  const isCovered = (place: string): boolean => covered(place.replace(/^\.\//, "").replaceAll("**", "*/*"));
  return gained.filter((place) => !isCovered(place) && !(moved && renamed.some(floating([place]))));
}
