import { pathOf } from "@proofmark/diff-census";
import { Matching } from "../matching";
import { memoize } from "../memo";
import type { Version, Versions } from "../versions";
import { Entries, type Entry, lineage } from "./entries";
import { pairEntries } from "./pairing";
import { importedTests, leavesDiscovery, runs, uncollected } from "./running";

export interface Pair {
  before: Entry;
  after: Entry;
}

/** The tests of both sides, paired. */
export interface TestDelta {
  base: Entries;
  head: Entries;
  /** Tests, hooks and helpers that are on both sides. */
  pairs: Pair[];
  /** Tests with no successor. */
  gone: Entry[];
  /** Tests, hooks and helpers with no predecessor. */
  added: Entry[];
  /** Tests that are still written down, but that the runner no longer finds. */
  hidden: (Pair & { why: string })[];
}

/** `isFound` overrules what a file's name suggests. */
export function compareTests(versions: Versions, isFound: (file: Version) => boolean): TestDelta {
  const [base, head] = [new Entries(versions.base), new Entries(versions.head)];
  const tests = pairEntries(base.ofKind("test"), head.ofKind("test"));
  const others = pairEntries(base.ofKind("helper", "hook"), head.ofKind("helper", "hook"));
  // A file that held tests before is evidently collected, whatever its name.
  const heldTests = new Set(base.ofKind("test").map(({ version }) => version.path));

  const isRepeated = memoize((name: string) => isNamedTwice(name, versions.head));
  const isImported = importedTests(versions.head);

  const delta: TestDelta = {
    base,
    head,
    pairs: [],
    gone: tests.before,
    added: [...tests.after, ...others.after],
    hidden: [],
  };
  for (const [before, after] of [...tests.pairs, ...others.pairs]) {
    // Tests inside a function run wherever it is called from.
    const isShared = lineage(after).some(({ unit }) => unit.kind === "helper");
    const isKnown = isShared || heldTests.has(after.version.path) || isFound(after.version);
    const isUnfound = !isKnown && leavesDiscovery(before.version, after.version) && !isImported(after);
    const why =
      uncollected(after) ??
      leftConvention(before, after, isRepeated) ??
      (isUnfound ? `test runners do not look for ${after.version.path}` : undefined);
    if (why && before.unit.kind === "test" && runs(before, base)) delta.hidden.push({ before, after, why });
    else delta.pairs.push({ before, after });
  }
  return delta;
}

/** Files and suites that assert outside any test, as a plain script or an exported function does. */
export function looseScopes({ base, head }: TestDelta): Pair[] {
  const asserting = base.ofKind("file", "suite").filter(({ unit }) => unit.assertions.length > 0);
  return new Matching(asserting, head.ofKind("file", "suite"))
    .byKey(({ version, title }) => `${pathOf(version.file)}\0${title}`)
    .pairs.map(([before, after]) => ({ before, after }));
}

/** A class that is named a second time may well be a mixin now, whose tests run in its subclasses. */
function leftConvention(before: Entry, after: Entry, isRepeated: (name: string) => boolean): string | undefined {
  const [was, is] = [before, after].map((entry) => lineage(entry).find(({ unit }) => unit.unconventional)?.unit);
  return was || !is || isRepeated(is.name) ? undefined : is.unconventional;
}

function isNamedTwice(name: string, files: readonly Version[]): boolean {
  const [first, second] = files.filter(({ text }) => text.includes(name));
  return second !== undefined || first?.text.indexOf(name) !== first?.text.lastIndexOf(name);
}
