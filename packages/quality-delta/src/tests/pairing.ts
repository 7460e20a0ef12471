import { pathOf } from "@proofmark/diff-census";
import { likeness, Matching } from "../matching";
import { perObject } from "../memo";
import { isLiteral, titleWords } from "../words";
import type { Entry } from "./entries";

/** Bodies with fewer words than this are alike by chance. */
const TELLING_BODY = 3;
const TITLE_WEIGHT = 0.35;
const ALIKE_IN_FILE = 0.62;
const ALIKE_ELSEWHERE = 0.68;
const NAMESAKE_ALIKE = 0.3;

/** Finds each test again by identity, never by position, so that moving, renaming or reformatting it is no change. */
export function pairEntries(before: readonly Entry[], after: readonly Entry[]): Matching<Entry> {
  return new Matching(before, after)
    .byKey((entry) => key(fileOf(entry), entry.title, entry.unit.digest))
    .byKey((entry) => key(fileOf(entry), entry.unit.name, entry.unit.digest))
    .byKey((entry) => key(entry.unit.name, entry.unit.digest))
    .byKey(uniqueTitles(before, after))
    .byKey((entry) => (entry.unit.words.length >= TELLING_BODY ? key(fileOf(entry), entry.unit.digest) : undefined))
    .byKey((entry) => (entry.unit.words.length >= TELLING_BODY ? entry.unit.digest : undefined))
    .byScore(namesakeWords, (a, b) => 1 + bodyLikeness(a, b))
    .byKey((entry) => key(fileOf(entry), entry.title))
    .byKey(spokenTitle)
    .byScore(searchWords, score);
}

/** The full title, where it names one test of its file. Namesakes are told apart by their bodies instead. */
function uniqueTitles(...sides: (readonly Entry[])[]): (entry: Entry) => string | undefined {
  const titleKey = (entry: Entry): string => key(fileOf(entry), entry.title);
  const repeated = new Set<string>();
  for (const side of sides) {
    const seen = new Set<string>();
    for (const title of side.map(titleKey)) (seen.has(title) ? repeated : seen).add(title);
  }
  return (entry) => (repeated.has(titleKey(entry)) ? undefined : titleKey(entry));
}

/** Only namesakes share these. Among many of them, the words of the body lead to the right one. */
function namesakeWords(entry: Entry): string[] {
  const title = key(fileOf(entry), entry.title);
  return [title, ...entry.unit.words.map((word) => key(title, word))];
}

/** `testAddsTwo`, `adds_two` and "adds two" are one title, as after a move to another framework. */
function spokenTitle(entry: Entry): string | undefined {
  const words = titleWords(entry.title).map((word) => word.replace(/s$/, ""));
  return entry.unit.kind === "test" && titleWords(entry.unit.name).length > 0
    ? key(fileOf(entry), ...words)
    : undefined;
}

function score(before: Entry, after: Entry): number {
  if (before.unit.kind !== after.unit.kind) return 0;
  const body = bodyLikeness(before, after);
  const sameFile = fileOf(before) === fileOf(after);
  if (before.unit.name === after.unit.name && (body >= NAMESAKE_ALIKE || (sameFile && isBare(before, after)))) {
    return 1 + body + likeness(titleWords(before.title), titleWords(after.title));
  }
  const title = likeness(titleWords(before.unit.name), titleWords(after.unit.name));
  const alike = Math.max((1 - TITLE_WEIGHT) * body + TITLE_WEIGHT * title, body - 0.2);
  return alike >= (sameFile ? ALIKE_IN_FILE : ALIKE_ELSEWHERE) ? alike : 0;
}

/** Neighbouring tests share their names and differ in their literals, so literals count twice. */
function bodyLikeness(a: Entry, b: Entry): number {
  return likeness(weightedWords(a), weightedWords(b));
}

const weightedWords = perObject(
  ({ unit }: Entry) => new Set([...unit.words, ...unit.words.filter(isLiteral).map((word) => `=${word}`)]),
);

function isBare(...entries: Entry[]): boolean {
  return entries.some(({ unit }) => unit.words.length < TELLING_BODY);
}

/** The file is among them, so that words which many other files of the change share still leave its own tests. */
function searchWords(entry: Entry): string[] {
  const { name, words } = entry.unit;
  return [`file ${fileOf(entry)}`, `name ${name}`, ...titleWords(name).map((word) => `title ${word}`), ...words];
}

/** The same on both sides of a rename. */
function fileOf({ version }: Entry): string {
  return pathOf(version.file);
}

function key(...parts: string[]): string {
  return parts.join("\0");
}
