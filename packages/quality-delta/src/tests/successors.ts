import type { ChangedFile } from "@proofmark/diff-census";
import { canFail, demandOf, isLive } from "../assertions/checks";
import { coverage, indexByWords } from "../matching";
import { perObject } from "../memo";
import type { Version } from "../versions";
import { isLiteral, namesIn } from "../words";
import type { TestDelta } from "./delta";
import { casesOf, type Entry } from "./entries";
import { runs } from "./running";

const LITERALS_KEPT = 0.85;
/** This many are not all kept by chance. */
const TELLING_LITERALS = 4;
const QUOTE = /["'`]/;
const NAMES_KEPT = 0.6;

/** A test that is new, or that checks more than it did. */
interface Receiver {
  entry: Entry;
  /** Of the test, its table and its helpers. */
  words: Set<string>;
  /** Those of its words and assertions that it did not have before. */
  gains: Set<string>;
}

/** Answers where the checks of a lost test, or of a lost row, may have gone. */
export class Successors {
  private readonly search: (words: Iterable<string>) => Receiver[];
  private readonly subjects: Set<string>;
  private readonly bodies: Set<string>;
  /** Assertions that arrived only where they never run. */
  private readonly buried: Set<string>;
  /** Each file that holds a receiver. */
  private readonly rewritten: Map<ChangedFile, Version>;

  constructor({ base, head, pairs, added }: TestDelta) {
    const candidates = [
      ...added.map((after) => ({ after, before: undefined })),
      ...pairs.filter(
        ({ before, after }) =>
          before.unit.digest !== after.unit.digest || casesOf(after).length > casesOf(before).length,
      ),
    ].filter(({ after }) => after.unit.kind === "test" && runs(after, head) && canFail(after, head));

    const receivers = candidates.flatMap(({ before, after }) => {
      const had = new Set(before ? base.withHelpers(before).flatMap(contentOf) : []);
      const words = new Set(head.withHelpers(after).flatMap(contentOf));
      const gains = new Set([...words].filter((word) => !had.has(word)));
      const grew = !before || checkCount(after) > checkCount(before);
      return grew && gains.size > 0 ? [{ entry: after, words, gains }] : [];
    });
    this.search = indexByWords(receivers, ({ gains }) => gains);
    const arrived = receivers.flatMap(({ entry }) => entry.unit.assertions);
    this.buried = new Set(arrived.filter(({ inert }) => inert === "unreachable").map(demandOf));
    for (const live of arrived.filter(isLive)) this.buried.delete(demandOf(live));
    this.subjects = new Set(receivers.flatMap(({ entry }) => head.withHelpers(entry).flatMap(subjectsOf)));
    this.rewritten = new Map(receivers.map(({ entry: { version } }) => [version.file, version]));
    this.bodies = new Set(
      head
        .ofKind("test")
        .filter((entry) => runs(entry, head))
        .map(bodyOf),
    );
  }

  /** Whether the test lives on inside others: split up, merged, or turned into rows of a table. */
  absorbs(lost: Entry): boolean {
    const { words, assertions } = lost.unit;
    const demands = assertions.filter(isLive).map(demandOf);
    const literals = words.filter(isLiteral);
    const receivers = this.search([...literals, ...demands]).slice(0, Math.max(1, demands.length));
    if (receivers.length === 0 || demands.some((demand) => this.buried.has(demand))) return false;
    const found = { has: (word: string) => receivers.some((receiver) => receiver.words.has(word)) };
    const checksMoved = demands.length > 0 && coverage(demands, found) === 1;
    const names = coverage(
      words.filter((word) => !isLiteral(word)),
      found,
    );
    if (literals.length >= TELLING_LITERALS && names > 0 && coverage(literals, found) === 1) return true;
    if (checksMoved) return names >= NAMES_KEPT && coverage(literals, found) >= NAMES_KEPT;
    const expected = assertions.flatMap(({ values }) => values).filter(isLiteral);
    return (
      literals.length > 0 &&
      names >= NAMES_KEPT &&
      coverage(literals, found) >= LITERALS_KEPT &&
      coverage(expected, found) === 1
    );
  }

  /** Whether a test that runs gained all of a row's values. */
  absorbsRow(values: readonly string[]): boolean {
    return values.length > 0 && this.search(values).some(({ words }) => coverage(values, words) === 1);
  }

  /** Whether something new checks the same code. */
  replaces(lost: Entry): boolean {
    return subjectsOf(lost).some((name) => this.subjects.has(name)) || this.keepsDataOf(lost);
  }

  /** Its strings are all still written, as often as before, in a file that gained a test: they moved into its data. */
  private keepsDataOf({ unit, version }: Entry): boolean {
    const after = this.rewritten.get(version.file);
    const strings = unit.words.filter((word) => /^".{3,}"$/.test(word));
    if (after === undefined || strings.length < TELLING_LITERALS) return false;
    const [was, is] = [quotedTexts(version), quotedTexts(after)];
    const isKept = (text: string): boolean => (is.get(text) ?? 0) >= (was.get(text) ?? 0);
    const kept = strings.filter((word) => word.slice(1, -1).split(QUOTE).every(isKept));
    return kept.length >= LITERALS_KEPT * strings.length;
  }

  /** Whether a test that remains beside it has the very same body. */
  duplicates(lost: Entry): boolean {
    return lost.unit.words.length > 0 && this.bodies.has(bodyOf(lost));
  }
}

/** How often each text stands between two quotes. */
const quotedTexts = perObject(({ text }: Version) => {
  const counts = new Map<string, number>();
  for (const piece of text.split(QUOTE).slice(1, -1)) counts.set(piece, (counts.get(piece) ?? 0) + 1);
  return counts;
});

function contentOf(entry: Entry): string[] {
  const { unit } = entry;
  return [
    ...unit.words,
    ...casesOf(entry).flatMap(({ values }) => values),
    ...unit.assertions.filter(isLive).map(demandOf),
  ];
}

function checkCount(entry: Entry): number {
  const { assertions, calls } = entry.unit;
  return assertions.filter(isLive).length + calls.filter(isLive).length + casesOf(entry).length;
}

function subjectsOf({ unit }: Entry): string[] {
  const checked = unit.assertions.filter(isLive).flatMap(({ subject }) => namesIn(subject));
  return [...checked, ...unit.calls.filter(isLive).map(({ name }) => name)].filter(
    (name) => name !== "fn" && name !== "",
  );
}

function bodyOf({ unit, parent, version }: Entry): string {
  return [version.file.newPath, parent?.title, unit.digest, ...unit.rows.map(({ key }) => key)].join("\0");
}
