import { counted, groupBy, type Severity } from "@proofmark/core";
import { canFail, isLive } from "../assertions/checks";
import type { Fate } from "../subjects/subjects";
import { reannotations } from "../tests/annotations";
import { descendants, type Entry, lineage } from "../tests/entries";
import { droppedRows, type LostRows } from "../tests/rows";
import { runs } from "../tests/running";
import { Successors } from "../tests/successors";
import { Twins } from "../tests/twins";
import type { Version } from "../versions";
import { at, called, code, type Evidence, type Observation, type Signal } from "./signal";

type Verdict = Fate | "replaced" | "duplicate" | "twin" | "reannotated" | "vacuous";

const VERDICTS: Readonly<Record<Verdict, { severity: Severity; because: string; help: string }>> = {
  unchanged: {
    severity: "blocking",
    because: ", and the code under test is unchanged",
    help: "restore it, or add a test that checks the same behaviour",
  },
  "maybe-changed": {
    severity: "important",
    because: "",
    help: "if the behaviour is still there, restore it or test the behaviour anew",
  },
  replaced: {
    severity: "important",
    because: "; new tests check the same code in other ways",
    help: "confirm that the new tests cover what it covered",
  },
  twin: {
    severity: "important",
    because: "; a copy remains in the same folder",
    help: "nothing to do, if one was a copy of the other",
  },
  reannotated: {
    severity: "important",
    because: ", unless its new annotation makes it a test",
    help: "confirm that the test runner still lists it",
  },
  vacuous: { severity: "suggestion", because: "; it checked nothing", help: "nothing to do" },
  duplicate: {
    severity: "suggestion",
    because: "; one with the same body remains",
    help: "nothing to do, if the copy was a slip",
  },
  gone: {
    severity: "suggestion",
    because: " along with the code under test",
    help: "nothing to do, if the feature was meant to go",
  },
};

/** A longer body may check by compiling, as a test of types does. */
const VACUOUS_WORDS = 4;

export const testRemoved: Signal = async (evidence) => {
  const { tests } = evidence;
  const lostRows = tests.pairs.flatMap((pair) => droppedRows(pair, tests));
  if (tests.gone.length + tests.hidden.length + lostRows.length === 0) return [];
  const successors = new Successors(tests);
  const verdictOn = async (test: Entry): Promise<Verdict> => {
    if (!canFail(test, tests.base) && !test.unit.calls.some(isLive) && test.unit.words.length <= VACUOUS_WORDS)
      return "vacuous";
    const fate = await evidence.subjects.fateOf(test);
    return fate !== "gone" && successors.replaces(test) ? "replaced" : fate;
  };
  return [
    ...(await deleted(evidence, successors, verdictOn)),
    ...(await hidden(evidence)),
    ...(await rows(lostRows, successors, verdictOn)),
  ];
};

async function deleted(
  { change, tests, versions }: Evidence,
  successors: Successors,
  verdictOn: (test: Entry) => Promise<Verdict>,
): Promise<Observation[]> {
  const heads = new Map(versions.head.map((version) => [version.file, version]));
  const newHelpers = new Set(tests.added.filter(({ unit }) => unit.kind === "helper").map(({ unit }) => unit.digest));
  // A data provider that was named like a test never was one.
  const wasHelper = (test: Entry): boolean =>
    newHelpers.has(test.unit.digest) && test.unit.calls.length === 0 && !canFail(test, tests.base);
  const lost = new Set(
    tests.gone.filter(
      (test) => runs(test, tests.base) && !isUnreadable(test, heads.get(test.version.file)) && !wasHelper(test),
    ),
  );
  const twins = new Twins(change.trees?.head);
  const isReannotated = reannotations(tests);
  const verdictOnLost = async (test: Entry): Promise<Verdict> => {
    if (successors.duplicates(test)) return "duplicate";
    if (isReannotated(test)) return "reannotated";
    const verdict = await verdictOn(test);
    return verdict === "unchanged" && (await twins.has(test)) ? "twin" : verdict;
  };
  const wholeGroups = new Map<Entry, boolean>();
  const judged: { test: Entry; group: Entry; verdict: Verdict }[] = [];
  for (const test of lost) {
    // A test that only held subtests is judged through them.
    if (descendants(test).some(({ unit }) => unit.kind === "test") || successors.absorbs(test)) continue;
    const group = lineage(test).findLast((scope) => isWhollyLost(scope, lost, wholeGroups)) ?? test;
    judged.push({ test, group, verdict: await verdictOnLost(test) });
  }

  return [...groupBy(judged, ({ group }) => group).values()].flatMap((members) =>
    [...groupBy(members, ({ verdict }) => verdict)].flatMap(([verdict, [first, ...others]]) => {
      if (!first) return [];
      const { test, group } = first;
      const what = others.length === 0 ? `${called(test)} was` : `${others.length + 1} tests of ${called(group)} were`;
      const place = at(test.version, (others.length === 0 || group.unit.kind === "file" ? test : group).unit.line);
      const subject = [first, ...others].map((one) => one.test.title).join("\n");
      return [observation(verdict, `${what} removed`, { ...place, subject })];
    }),
  );
}

function isWhollyLost(scope: Entry, lost: ReadonlySet<Entry>, known: Map<Entry, boolean>): boolean {
  const whole = known.get(scope) ?? descendants(scope).every((entry) => entry.unit.kind !== "test" || lost.has(entry));
  known.set(scope, whole);
  return whole;
}

/** The test's name is still in a file that did not parse, so it may well be there. The file is listed as not measured. */
function isUnreadable({ unit }: Entry, head: Version | undefined): boolean {
  if (!head?.facts.errors.length || !head.text.includes(unit.name)) return false;
  return !head.facts.comments.some(({ text }) => text.includes(unit.name));
}

async function hidden({ tests, subjects }: Evidence): Promise<Observation[]> {
  const observations: Observation[] = [];
  for (const [first, ...others] of groupBy(
    tests.hidden,
    ({ after, why }) => `${after.version.path}\0${why}`,
  ).values()) {
    if (!first) continue;
    const { before, after, why } = first;
    const what = others.length === 0 ? `${called(after)} no longer runs` : `${others.length + 1} tests no longer run`;
    const { severity } = VERDICTS[await subjects.fateOf(before)];
    observations.push({
      kind: "test-removed",
      severity,
      ...at(after.version, after.unit.line),
      subject: [first, ...others].map((one) => one.after.title).join("\n"),
      value: why,
      message: `${what}: ${why}`,
      help: "put it back where the runner finds it",
    });
  }
  return observations;
}

async function rows(
  tables: readonly LostRows[],
  successors: Successors,
  verdictOn: (test: Entry) => Promise<Verdict>,
): Promise<Observation[]> {
  const observations: Observation[] = [];
  // Several tests may run over one table.
  for (const [table] of groupBy(tables, ({ before, rows: [row] }) => `${before.version.path}:${row?.line}`).values()) {
    const lost = table?.rows.filter(({ values }) => !successors.absorbsRow(values)) ?? [];
    const [row] = lost;
    if (!table || !row) continue;
    const what = lost.length === 1 ? `the case ${code(row)} was` : `${counted(lost.length, "case")} were`;
    const value = lost.map(({ key }) => key).join("\n");
    const place = { ...at(table.before.version, row.line), subject: table.before.title, value };
    observations.push(observation(await verdictOn(table.before), `${what} dropped from ${called(table.after)}`, place));
  }
  return observations;
}

function observation(
  verdict: Verdict,
  event: string,
  place: Omit<Observation, "kind" | "severity" | "message" | "help">,
): Observation {
  const { severity, because, help } = VERDICTS[verdict];
  return { kind: "test-removed", severity, ...place, message: `${event}${because}`, help };
}
