import { groupBy } from "@proofmark/core";
import type { Change } from "@proofmark/diff-census";
import { type Condition, type Discovery, discoveryOf, leftOutByName, locateImport, type Skip } from "@proofmark/syntax";
import { perObject } from "../memo";
import type { Version } from "../versions";
import { isCovered } from "./conditions";
import { type Entries, type Entry, lineage } from "./entries";

/** A skip that applies to a test, and where it is written. One that lies in the file's name has no text. */
export interface AppliedSkip {
  skip: Skip;
  owner: Entry;
  when: Condition;
}

const SKIPPING_HELPER = /^(maybe_?)?skip_?(if|unless|on|when|in|for|without)(?![a-z])/i;
const DISCOVERY_ORDER: readonly Discovery[] = ["not-found", "depends-on-config", "found"];

/** Those on the test, on its suites, and in the helpers that they call. */
export function skipsOf(entry: Entry, side: Entries): AppliedSkip[] {
  const scopes = entry.unit.kind === "helper" ? [entry] : lineage(entry);
  return scopes.flatMap((scope) => [
    ...scope.unit.skips.map((skip) => ({ skip, owner: scope, when: skip.when })),
    ...(scope.unit.kind === "test" ? skipsInCalls(scope, side) : []),
    ...(scope.unit.kind === "file" ? skipsInName(scope) : []),
  ]);
}

const skipsInName = perObject((file: Entry): AppliedSkip[] => {
  const when = leftOutByName(file.version);
  const written = file.unit.skips.flatMap((skip) => skip.when);
  return isCovered(when, written) ? [] : [{ skip: { line: 1, text: "", effect: "skip", when }, owner: file, when }];
});

function skipsInCalls(caller: Entry, side: Entries): AppliedSkip[] {
  return caller.unit.calls.flatMap((call): AppliedSkip[] => {
    if (call.inert === "unreachable") return [];
    const helper = side.helperFor(call, caller);
    if (helper) {
      const narrowed = (skip: Skip): Condition => skip.when.map((terms) => [...terms, ...call.guards]);
      return helper.unit.skips.map((skip) => ({ skip, owner: helper, when: narrowed(skip) }));
    }
    if (!SKIPPING_HELPER.test(call.name.replace(/([a-z])([A-Z])/g, "$1_$2"))) return [];
    const when = [[call.name, ...call.guards]];
    return [{ skip: { line: call.line, text: call.text, effect: "skip", when }, owner: caller, when }];
  });
}

export function isUnconditional({ when }: Pick<AppliedSkip, "when">): boolean {
  return when.some((terms) => terms.length === 0);
}

/** Why the runner would not register the test. */
export function uncollected(entry: Entry): string | undefined {
  return lineage(entry).find(({ unit }) => unit.uncollected)?.unit.uncollected;
}

/** Whether the test can run, and count, anywhere at all. */
export function runs(entry: Entry, side: Entries): boolean {
  return uncollected(entry) === undefined && !skipsOf(entry, side).some(isUnconditional);
}

/** Maven finds a Java test by its name, and Gradle by looking inside every class of a test source set. */
export async function foundByBuildTool({ trees }: Change): Promise<(file: Version) => boolean> {
  const names = (await trees?.head.list(""))?.map(({ name }) => name) ?? [];
  const isGradle = !names.includes("pom.xml") && names.some((name) => /\.gradle(\.kts)?$/.test(name));
  return ({ path }) => isGradle && /(^|\/)src\/\w*test\/.*\.java$/i.test(path);
}

/** Whether a changed file that runners do find brings a test in from one that they do not. */
export function importedTests(files: readonly Version[]): (test: Entry) => boolean {
  let importers: Map<string, { importer: Version }[]> | undefined;
  return (test) => {
    importers ??= groupBy(files.filter((file) => discoveryRank(file) > 0).flatMap(importsOf), ({ path }) => path);
    // Loading a Python module registers nothing: the test, or its class, must be named.
    const outermost = lineage(test).at(-2)?.unit.name ?? "";
    return (importers.get(test.version.path) ?? []).some(
      ({ importer: { language, text } }) =>
        language !== "python" || text.includes(outermost) || text.includes("import *"),
    );
  };
}

function importsOf(importer: Version): { importer: Version; path: string }[] {
  return importer.facts.imports
    .flatMap((from) => locateImport(from, importer) ?? [])
    .map((path) => ({ importer, path }));
}

const discoveries = new WeakMap<Version, number>();

/** Whether runners would find the first file and not the second. */
export function leavesDiscovery(from: Version, to: Version): boolean {
  return discoveryRank(to) === 0 && discoveryRank(from) > 0;
}

function discoveryRank(version: Version): number {
  const rank = discoveries.get(version) ?? DISCOVERY_ORDER.indexOf(discoveryOf(version, version.facts));
  discoveries.set(version, rank);
  return rank;
}
