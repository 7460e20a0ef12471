import { groupBy } from "@proofmark/core";
import { pathOf } from "@proofmark/diff-census";
import { locateImport } from "@proofmark/syntax";
import type { Version } from "../versions";
import type { Edit } from "./edits";
import type { Reach } from "./imports";
import { stemOf } from "./namesake";

/** Shorter names and strings come and go by chance. */
const TELLING_LENGTH = 4;
/** An alias, or a way to start another program. */
const LEADS_ANYWHERE =
  /^(@\/|[~#$])|child_process|worker_threads|subprocess|execa|playwright|puppeteer|^(django|importlib|runpy|multiprocessing)\b/;

/** All the edits of a change, arranged so that asking about one test does not mean reading each of them. */
export class EditIndex {
  /** Names and strings that the program no longer has. */
  readonly vanished: Set<string>;
  /** Whether any edit can change what existing code does. */
  readonly isRisky: boolean;
  /** The declarations that were touched. Undefined: it may be any. */
  readonly touched: Set<string> | undefined;
  private readonly risky: Map<string, Edit[]>;
  private readonly riskyFolders: Set<string>;
  private readonly deleted: Set<string>;
  private readonly deletedStems: Set<string>;

  constructor(readonly edits: readonly Edit[]) {
    const declared = new Set(edits.flatMap((edit) => edit.declared));
    const dropped = edits.flatMap((edit) => edit.dropped).filter((name) => !declared.has(name));
    const strings = edits
      .flatMap((edit) => edit.lostWords)
      .filter((word) => word.startsWith('"') && word.length > 2 * TELLING_LENGTH);
    this.vanished = new Set([...dropped, ...strings]);

    const risky = edits.filter(({ touched }) => touched?.size !== 0);
    this.isRisky = risky.length > 0;
    this.touched = risky.every(({ touched }) => touched)
      ? new Set(risky.flatMap(({ touched = [] }) => [...touched]))
      : undefined;
    this.risky = groupBy(risky, ({ file }) => file.oldPath ?? pathOf(file));
    this.riskyFolders = new Set([...this.risky.keys()].flatMap((path) => path.split(/[/.]/)));

    const deleted = edits.filter(({ file }) => file.status === "deleted").map(({ file }) => pathOf(file));
    this.deleted = new Set(deleted);
    this.deletedStems = new Set(deleted.map(stemOf));
  }

  /** Whether a deleted file is the one that this test file is named after, or the only one that it imported. */
  deletesSubjectOf(test: Version): boolean {
    if (this.deletedStems.has(stemOf(test.path))) return true;
    const located = test.facts.imports.map((from) => locateImport(from, test) ?? []).filter(({ length }) => length > 0);
    return (located[0] ?? []).some((path) => this.deleted.has(path) && located.every((paths) => paths.includes(path)));
  }

  /** The touched declarations that a test file could use by name. Undefined when an edit may reach it in another way. */
  touchedWithin(reach: Reach, test: Version): Set<string>[] | undefined {
    if (reach.packages.some((from) => this.mayLeadToEdit(from))) return undefined;
    const within: Set<string>[] = [];
    for (const [path, importers] of reach.importers) {
      for (const { touched } of this.risky.get(path) ?? []) {
        if (!touched || importers.some((importer) => importer !== test.path)) return undefined;
        within.push(touched);
      }
    }
    return within;
  }

  /** A workspace package is known by the name of its folder. */
  private mayLeadToEdit(from: string): boolean {
    const isFolder = (part: string): boolean =>
      part.length >= TELLING_LENGTH - 1 && part !== "test" && this.riskyFolders.has(part);
    return LEADS_ANYWHERE.test(from) || from.split(/[@/.]/).some(isFolder);
  }
}
