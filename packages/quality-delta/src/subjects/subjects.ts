import { type Change, pathOf } from "@proofmark/diff-census";
import { locateImport } from "@proofmark/syntax";
import { type Entries, type Entry, lineage } from "../tests/entries";
import type { Version } from "../versions";
import { changesSurroundings, type Edit, readEdits } from "./edits";
import { type Reach, reachOf } from "./imports";
import { namesakeOf, stemOf, wordsBehind } from "./namesake";

/** What became of the code that a test exercised. `unchanged` is only said when it can be shown. */
export type Fate = "gone" | "unchanged" | "maybe-changed";

/** Shorter names and strings come and go by chance. */
const TELLING_LENGTH = 4;

/** Relates tests to the rest of the change. It parses source files only when first asked. */
export class Subjects {
  private loading: Promise<{ edits: Edit[]; vanished: Set<string> }> | undefined;
  private readonly reaches = new Map<Version, Promise<Reach | undefined>>();

  constructor(
    private readonly change: Change,
    private readonly base: Entries,
  ) {}

  /** Whether anything but tests and documents changed, so that a test might rightly expect something else. */
  async anyChanged(): Promise<boolean> {
    const { files } = this.change;
    if (changesSurroundings(this.change) || files.some(({ role }) => role === "fixture")) return true;
    // Comments and layout rarely fill many files, and finding out would mean parsing them all.
    return files.filter(({ role }) => role === "source").length > 3 || (await this.load()).edits.length > 0;
  }

  async fateOf(test: Entry): Promise<Fate> {
    const { edits, vanished } = await this.load();
    const own = this.base
      .withHelpers(test)
      .flatMap(({ unit }) => [...unit.words, ...unit.rows.flatMap(({ values }) => values)]);
    const setup = lineage(test).flatMap((scope) => this.setupWords(scope));
    if (own.some((word) => vanished.has(word)) || edits.some((edit) => wentWith(test.version, edit))) return "gone";
    if (changesSurroundings(this.change)) return "maybe-changed";

    const risky = edits.filter(({ touched }) => touched?.size !== 0);
    if (risky.length === 0) return "unchanged";
    const reach = await this.reachOf(test.version);
    const words = [...own, ...setup];
    if (reach?.importers.size === 0)
      return (await this.standsApart(test.version, words, risky)) ? "unchanged" : "maybe-changed";
    return reach && risky.every((edit) => isOutOfReach(edit, reach, test.version, words))
      ? "unchanged"
      : "maybe-changed";
  }

  /** Whether the test only uses self-contained functions of the file that it is named after, and no edit touches those. */
  private async standsApart(test: Version, words: readonly string[], edits: readonly Edit[]): Promise<boolean> {
    const declarations = this.change.trees && (await namesakeOf(test, this.change.trees.base));
    const behind = declarations && wordsBehind(words, declarations);
    const isApart = ({ touched }: Edit): boolean =>
      touched !== undefined && ![...touched].some((name) => behind?.has(name));
    return behind !== undefined && edits.every(isApart);
  }

  private setupWords(scope: Entry): string[] {
    const hooks = scope.children
      .filter(({ unit }) => unit.kind === "hook")
      .flatMap((hook) => this.base.withHelpers(hook));
    const calls = scope.unit.calls.flatMap(({ name, arguments: given }) => [name, ...given.split(" ")]);
    return [...calls, ...hooks.flatMap(({ unit }) => unit.words)];
  }

  private reachOf(version: Version): Promise<Reach | undefined> {
    const tree = this.change.trees?.base;
    const reach = this.reaches.get(version) ?? Promise.resolve(tree && reachOf(version, version.facts.imports, tree));
    this.reaches.set(version, reach);
    return reach;
  }

  private load(): Promise<{ edits: Edit[]; vanished: Set<string> }> {
    this.loading ??= readEdits(this.change).then((edits) => {
      const declared = new Set(edits.flatMap((edit) => edit.declared));
      const dropped = edits.flatMap((edit) => edit.dropped).filter((name) => !declared.has(name));
      const strings = edits
        .flatMap((edit) => edit.lostWords)
        .filter((word) => word.startsWith('"') && word.length > 2 * TELLING_LENGTH);
      return { edits, vanished: new Set([...dropped, ...strings]) };
    });
    return this.loading;
  }
}

/** Whether a deleted file is the one that this test file is named after, or the only one that it imported. */
function wentWith(test: Version, { file }: Edit): boolean {
  if (file.status !== "deleted") return false;
  if (stemOf(pathOf(file)) === stemOf(test.path)) return true;
  const located = test.facts.imports
    .flatMap((from) => [locateImport(from, test) ?? []])
    .filter((paths) => paths.length > 0);
  return located.length > 0 && located.every((paths) => paths.includes(pathOf(file)));
}

function isOutOfReach({ file, touched }: Edit, reach: Reach, test: Version, words: readonly string[]): boolean {
  const path = file.oldPath ?? pathOf(file);
  if (reach.packages.some((from) => mayLeadTo(from, path))) return false;
  const importers = reach.importers.get(path);
  if (!importers) return true;
  return (
    touched !== undefined &&
    importers.every((importer) => importer === test.path) &&
    !words.some((word) => touched.has(word))
  );
}

/** An alias, a workspace package, or a way to start another program. */
function mayLeadTo(from: string, path: string): boolean {
  if (
    /^(@\/|[~#$])|child_process|worker_threads|subprocess|execa|playwright|puppeteer|^(django|importlib|runpy|multiprocessing)\b/.test(
      from,
    )
  )
    return true;
  const folders = new Set(path.split(/[/.]/));
  return from.split(/[@/.]/).some((part) => part.length >= TELLING_LENGTH - 1 && part !== "test" && folders.has(part));
}
