import type { BaseTests, NamedTest } from "@proofmark/checks";
import { createFinding, type Finding, groupBy, shorten } from "@proofmark/core";
import type { Comparison, Repository } from "@proofmark/diff-census";
import type { QualityDelta, TestFate } from "@proofmark/quality-delta";
import { someOf } from "../format/not-measured";
import type { JudgedChecks } from "./judge";
import { fateFinder, findWritten, type Place, unloadedFile, writtenTitle } from "./locate";

interface Surroundings {
  comparison: Comparison;
  quality: QualityDelta;
  repository?: Repository | undefined;
}

interface Context extends Surroundings {
  /** What reading the change found. */
  read: readonly Finding[];
  /** Filled with those of them that turn out to hide a failing test. */
  hideFailures: Map<Finding, NamedTest>;
  fateOf(test: NamedTest): TestFate | undefined;
  /** Where the test is written; else where its check is declared. */
  locate(test: NamedTest): Promise<Place & { isWritten: boolean }>;
}

/** Each search reads the whole tree. */
const MAX_SEARCHES = 10;
const ASSERTIONS_SHOWN = 3;

/** What reading the change found, and what running its tests across base and head adds to that. */
export async function withRerunFindings(
  read: readonly Finding[],
  checks: JudgedChecks,
  surroundings: Surroundings,
): Promise<Finding[]> {
  const reran = checks.results.filter(({ baseTests, newTests }) => baseTests || newTests);
  if (reran.length === 0) return [...read];
  const { comparison, quality, repository } = surroundings;
  const fateOf = fateFinder(quality.testFates());
  const shown: Finding[] = [];
  const hideFailures: Context["hideFailures"] = new Map();
  for (const { id, baseTests, newTests } of reran) {
    let searches = 0;
    const locate: Context["locate"] = async (test) => {
      const found =
        fateOf(test) ?? (searches++ < MAX_SEARCHES ? await findWritten(test, comparison, repository) : undefined);
      const { path, line } = found ?? checks.placeOf(id);
      return { path, line, isWritten: found !== undefined };
    };
    const context = { ...surroundings, read, hideFailures, fateOf, locate };
    if (baseTests?.status === "measured")
      shown.push(...(await unrun(baseTests, context)), ...(await failing(baseTests, context)));
    if (newTests?.status === "measured") shown.push(...(await unproven(newTests.passOnBase, context)));
  }
  // A suggestion that a value changed adds nothing to the fact that the old one fails.
  const isOutdone = ({ kind, path, message, excusedBy }: Finding): boolean =>
    kind === "expectation-changed" &&
    !excusedBy &&
    shown.some((other) => other.path === path && other.assertions?.before.some((text) => message.includes(text)));
  const broken = reran.flatMap(({ baseTests }) => (baseTests?.status === "measured" ? baseTests.failing : []));
  const updated = (finding: Finding): Finding => {
    const hidden = hideFailures.get(finding);
    return hidden ? raised(finding, hidden) : withFailure(finding, broken, fateOf);
  };
  return [...read.filter((finding) => !isOutdone(finding)).map(updated), ...shown];
}

/** It keeps its ID and its place, so that one excuse serves a run with the checks and a run without. */
function raised(finding: Finding, test: NamedTest): Finding {
  const message = `${finding.message}; ${nameAfter(finding, test)} did not run here, and fails on the new code`;
  return { ...finding, severity: "blocking", message };
}

function nameAfter({ message }: Finding, test: NamedTest): string {
  return message.startsWith('test "') ? "it" : `"${shorten(test.name, 120)}"`;
}

/** Whoever weighs a deleted test should know that the new code breaks it. Where its subject went too, that is no news. */
function withFailure(finding: Finding, broken: BaseTests["failing"], fateOf: Context["fateOf"]): Finding {
  if (finding.kind !== "test-removed" || finding.severity === "suggestion") return finding;
  const test = broken.find((one) => {
    const fate = one.onBase === "failed" ? undefined : fateOf(one);
    return fate?.outcome === "gone" && explains(finding, one, fate);
  });
  if (!test) return finding;
  return {
    ...finding,
    message: `${finding.message}; ${nameAfter(finding, test)} fails on the new code: ${test.message}`,
  };
}

async function unrun({ noLongerRun }: BaseTests, context: Context): Promise<Finding[]> {
  const { read, hideFailures, fateOf, locate, comparison } = context;
  const editsTests = comparison.change.files.some(
    ({ role, status }) => /test|fixture|snapshot/.test(role) && status !== "added",
  );
  const isDeclared = read.some(({ kind, excusedBy }) => kind === "config-weakened" && excusedBy);
  const located = [];
  for (const test of noLongerRun.toSorted((a, b) => Number(b.fails) - Number(a.fails))) {
    const fate = fateOf(test);
    const isOneCase =
      writtenTitle(test) !== test.title ||
      (fate !== undefined && !test.title.replaceAll("_", " ").endsWith(fate.name.replaceAll("_", " ")));
    // Reading the change has judged a test that was deleted or renamed, and a table whose rows changed.
    if (fate && (fate.outcome !== "kept" || (isOneCase && fate.before.length > 0))) continue;
    const { isWritten, ...place } = await locate(test);
    const blocks = test.fails && !isDeclared && ((isWritten && !isOneCase) || !editsTests);
    const causes = read.filter((finding) => explains(finding, test, place));
    const isAnswered = causes.some(({ severity, excusedBy }) => severity === "blocking" || excusedBy);
    const cause = causes.find(({ kind }) => kind === "test-skipped") ?? causes[0];
    if (!cause) located.push({ test, place, blocks });
    else if (blocks && !isAnswered) hideFailures.set(cause, test);
  }
  return [
    ...groupBy(located, ({ test, place, blocks }) => [place.path, test.skipped, test.fails, blocks].join()).values(),
  ].flatMap((group) => {
    const [first] = group;
    if (!first) return [];
    const names = group.map(({ test }) => test.name);
    const [who, fail] =
      names.length === 1
        ? [`test "${shorten(first.test.name, 120)}" no longer runs`, "it fails"]
        : [`${names.length} tests no longer run (${someOf(names)})`, "they fail"];
    return createFinding({
      kind: first.test.skipped ? "test-skipped" : "test-removed",
      severity: first.blocks ? "blocking" : "important",
      ...first.place,
      subject: names.join("\n"),
      value: "no longer runs",
      message: first.test.fails ? `${who}, and ${fail} on the new code` : who,
      help: first.test.fails ? "let it run again, and make it pass" : "undo whatever keeps it from running",
    });
  });
}

/** Whether reading the change already reported this test as skipped or lost. */
function explains({ kind, path, message }: Finding, test: NamedTest, place: Place): boolean {
  if (!/^test-(skipped|removed|focused)$/.test(kind) || path !== place.path) return false;
  return kind === "test-focused" || !message.startsWith('test "') || message.includes(writtenTitle(test).slice(0, 40));
}

async function failing(
  { failing: tests, noLongerRun }: BaseTests,
  { read, fateOf, locate, comparison }: Context,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  const editsSnapshots = comparison.change.files.some(({ role }) => role === "snapshot");
  const unrunNames = new Set(noLongerRun.map(({ name }) => name));
  for (const test of tests.filter(({ now }) => now !== "failed")) {
    const fate = fateOf(test);
    const isRewritten = fate !== undefined && fate.outcome !== "gone" && fate.before.length > 0;
    // A test that fails in every scratch copy, and was not edited, says more about the copy than about the change.
    if (!isRewritten && !editsSnapshots && test.onBase === "failed") continue;
    // A test that went without a finding has a successor, which may expect something else.
    const hasSuccessor =
      fate?.outcome === "renamed" || (fate?.outcome === "gone" && !read.some((one) => explains(one, test, fate)));
    if (!isRewritten && unrunNames.has(test.name) && !hasSuccessor) continue;
    const unloaded = fate ? undefined : unloadedFile(test, comparison);
    const { path, line } = unloaded ? { path: unloaded, line: 1 } : await locate(test);
    const fault = unloaded
      ? "this file does not load on the new code, so its tests could not be rerun"
      : `"${shorten(test.name, 120)}" fails on the new code`;
    const inherited = test.onBase === "failed" ? ", as it did on the base" : "";
    const shown = (texts: readonly string[]) => texts.slice(0, ASSERTIONS_SHOWN).map((text) => shorten(text, 200));
    findings.push(
      createFinding({
        kind: "expectation-changed",
        severity: "important",
        path,
        line,
        subject: test.name,
        value: `fails ${fate?.after.join("\n")}`,
        message: `the base's version of ${fault}${inherited}: ${test.message}`,
        help: "if the behaviour was meant to change, say so to whoever reviews this; if not, fix the code and restore the test",
        ...(isRewritten && { assertions: { before: shown(fate.before), after: shown(fate.after) } }),
      }),
    );
  }
  return findings;
}

async function unproven(tests: readonly NamedTest[], { locate }: Context): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const test of tests) {
    const { path, line } = await locate(test);
    findings.push(
      createFinding({
        kind: "test-proves-nothing",
        severity: "important",
        path,
        line,
        subject: test.name,
        message: `the new test "${shorten(test.name, 120)}" passes on the base's code too, so it proves nothing about this change`,
        help: "if it is meant to show the change, make it check what was wrong or missing before",
      }),
    );
  }
  return findings;
}
