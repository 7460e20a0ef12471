import type { Change } from "@proofmark/diff-census";
import { memoize } from "../memo";
import { type Entries, type Entry, lineage } from "../tests/entries";
import type { Version } from "../versions";
import { EditIndex } from "./edit-index";
import { readEdits } from "./edits";
import { reachOf } from "./imports";
import { namesakeOf, wordsBehind } from "./namesake";
import { changesSurroundings } from "./surroundings";

/** What became of the code that a test exercised. `unchanged` is only said when it can be shown. */
export type Fate = "gone" | "unchanged" | "maybe-changed";

/** Relates tests to the rest of the change. It parses source files only when first asked. */
export class Subjects {
  private loading: Promise<EditIndex> | undefined;
  private readonly changesSurroundings: boolean;
  private readonly plainlyChanged: boolean;

  constructor(
    private readonly change: Change,
    private readonly base: Entries,
  ) {
    const count = (wanted: string): number => change.files.filter(({ role }) => role === wanted).length;
    this.changesSurroundings = changesSurroundings(change);
    // Comments and layout rarely fill many files, and finding out would mean parsing them all.
    this.plainlyChanged = this.changesSurroundings || count("fixture") > 0 || count("source") > 3;
  }

  /** Whether anything but tests and documents changed, so that a test might rightly expect something else. */
  async anyChanged(): Promise<boolean> {
    return this.plainlyChanged || (await this.load()).edits.length > 0;
  }

  async fateOf(test: Entry): Promise<Fate> {
    const index = await this.load();
    const own = this.base
      .withHelpers(test)
      .flatMap(({ unit }) => [...unit.words, ...unit.rows.flatMap(({ values }) => values)]);
    if (own.some((word) => index.vanished.has(word)) || (await this.lostItsSubject(test.version))) return "gone";
    if (this.changesSurroundings) return "maybe-changed";
    if (!index.isRisky) return "unchanged";
    const words = [...own, ...lineage(test).flatMap(this.setupWords)];
    return (await this.isOutOfReach(test.version, words)) ? "unchanged" : "maybe-changed";
  }

  private async isOutOfReach(test: Version, words: readonly string[]): Promise<boolean> {
    const [index, reach] = [await this.load(), await this.reachOf(test)];
    if (reach?.importers.size === 0) return this.standsApart(test, words, index);
    const within = reach && index.touchedWithin(reach, test);
    return within?.every((touched) => !words.some((word) => touched.has(word))) ?? false;
  }

  /** Whether the test only uses self-contained functions of the file that it is named after, and no edit touches those. */
  private async standsApart(test: Version, words: readonly string[], { touched }: EditIndex): Promise<boolean> {
    const declarations = touched && (await this.namesakeOf(test));
    const behind = declarations && wordsBehind(words, declarations);
    return behind !== undefined && ![...behind].some((name) => touched?.has(name));
  }

  private readonly setupWords = memoize((scope: Entry): string[] => {
    const hooks = scope.hooks.flatMap((hook) => this.base.withHelpers(hook));
    const calls = scope.unit.calls.flatMap(({ name, arguments: given }) => [name, ...given.split(" ")]);
    return [...new Set([...calls, ...hooks.flatMap(({ unit }) => unit.words)])];
  });

  private readonly lostItsSubject = memoize(async (test: Version) => (await this.load()).deletesSubjectOf(test));

  private readonly reachOf = memoize(
    (test: Version) => this.change.trees && reachOf(test, test.facts.imports, this.change.trees.base),
  );

  private readonly namesakeOf = memoize(
    (test: Version) => this.change.trees && namesakeOf(test, this.change.trees.base),
  );

  private load(): Promise<EditIndex> {
    this.loading ??= readEdits(this.change).then((edits) => new EditIndex(edits));
    return this.loading;
  }
}
