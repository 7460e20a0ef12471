import { counted, groupBy, shorten } from "@proofmark/core";
import { tally } from "../execute";
import { type JunitReport, named, type TestCase } from "../junit";
import type { Outcome } from "../result";
import type { SarifLog } from "../sarif";
import type { ResultFile } from "./read";

const FAULTS_NAMED = 3;
const LINES_KEPT = 25;
const FLAKY_LISTED = 50;
/** A level that SARIF does not have, such as `critical`, is no ground for a pass. */
const MILD_LEVEL = /^(none|note|warn(ing)?|info(rmation(al)?)?|)$/;
/** Bazel keeps each failed try at a target here, beside the last try's `test.xml`. */
const EARLIER_ATTEMPT = /(^|[\\/])test_attempts[\\/]attempt_\d+\.xml$/;
/** Surefire, Gradle and Ant write one of these for each class. */
const CLASS_REPORT = /(?<=^|[\\/])TEST-[^\\/]+\.xml$/;

export function isEarlierAttempt(file: string): boolean {
  return EARLIER_ATTEMPT.test(file);
}

/** What the files say together. `unread` is what was wrong with the rest of them. */
export function outcomeOf(files: readonly ResultFile[], unread: readonly string[], expected = 1): Outcome {
  const final = files.filter(({ path }) => !isEarlierAttempt(path));
  const reports = final.flatMap((file) => (file.format === "junit" ? file : []));
  const logs = final.flatMap((file) => (file.format === "sarif" ? file : []));
  const cases = acrossLegs(reports.map(({ report }) => withoutRetries(report)));
  const tests = tally(cases);
  const errors = [...new Set(logs.flatMap(({ log }) => errorsIn(log)))];
  const received = new Set(final.map(runOf)).size;
  const isShort = received < expected && (received > 0 || unread.length === 0);
  const counting = received < final.length ? ", counting a folder's TEST-*.xml as one" : "";
  const faults = [
    ...(isShort ? [`it expects ${counted(expected, "result file")}, and got ${received}${counting}`] : []),
    ...unread,
    ...[...groupBy(reports, runOf)].flatMap(([run, parts]) => faultsIn(run, parts)),
    ...logs.flatMap(({ path, log }) => (log.finished ? [] : `${path} says that its tool failed: ${excuseIn(log)}`)),
  ];
  const summary = [
    faults.length > 0 && firstOf(faults),
    errors.length > 0 && `${counted(errors.length, "error")} (${firstOf(errors)})`,
    tests.failed > 0 && `${counted(tests.failed, "test")} failed`,
  ].filter(Boolean);
  const failures = reports.flatMap(({ path, report }) =>
    withoutRetries(report).flatMap(({ status, name, message = "" }) =>
      status === "failed" ? `${path}: ${shorten(name, 200)}: ${message}` : [],
    ),
  );
  const output = [...faults, ...errors, ...failures].slice(0, LINES_KEPT).join("\n");
  const flaky = flakyAmong(cases, files).slice(0, FLAKY_LISTED).map(named);
  return {
    status: summary.length > 0 ? "failed" : "passed",
    ...(summary.length > 0 && { detail: summary.join("; "), output }),
    ...(reports.length > 0 && { tests: { ...tests, ...(flaky.length > 0 && { flaky }) } }),
    imported: files.map(({ path, format, sha256 }) => ({ path, format, sha256 })),
  };
}

function firstOf(items: readonly string[]): string {
  const more = items.length > FAULTS_NAMED ? `; and ${items.length - FAULTS_NAMED} more` : "";
  return items.slice(0, FAULTS_NAMED).join("; ") + more;
}

/** Classes come, go and are skipped whole, so the reports of one folder's classes stand or fall together. */
function runOf(file: ResultFile): string {
  return file.format === "junit" && file.report.isOneSuite ? file.path.replace(CLASS_REPORT, "TEST-*.xml") : file.path;
}

function faultsIn(run: string, parts: readonly { path: string; report: JunitReport }[]): string[] {
  const faults = parts.flatMap(({ path, report }) =>
    report.suiteFaults.map((fault) => `${path} reports that ${fault}`),
  );
  const hasRun = parts.some(({ report }) => report.cases.some(({ status }) => status !== "skipped"));
  return faults.length > 0 || hasRun ? faults : [`${run} holds no test that ran`];
}

function errorsIn({ results }: SarifLog): string[] {
  return results
    .filter(({ level, suppressed }) => !MILD_LEVEL.test(level) && !suppressed)
    .map(({ path, line, ruleId, message }) => {
      const place = path && (line === undefined ? path : `${path}:${line}`);
      return shorten([place, ruleId, message.replace(/\s+/g, " ")].filter(Boolean).join(" "), 300);
    });
}

function excuseIn({ failures: [first] }: SarifLog): string {
  return shorten([first?.path, first?.message.replace(/\s+/g, " ")].filter(Boolean).join(" "), 300);
}

/** Only where names are unique is a namesake that passed a retry. Elsewhere it is another test. */
function withoutRetries({ cases, hasUniqueNames }: JunitReport): TestCase[] {
  if (!hasUniqueNames) return cases;
  return [...groupBy(cases, ({ name }) => name).values()].flatMap((tries) => {
    const passed = tries.find(({ status }) => status === "passed");
    return passed && tries.some(({ status }) => status === "failed") ? { ...passed, flaky: true } : worstOf(tries);
  });
}

/** A test counts once, however many legs ran it, and as its worst leg. */
function acrossLegs(legs: readonly TestCase[][]): TestCase[] {
  const numbered = legs.flatMap((cases) =>
    [...groupBy(cases, ({ name }) => name).values()].flatMap((namesakes) =>
      namesakes.map((test, at) => ({ test, key: `${at} ${test.name}` })),
    ),
  );
  return [...groupBy(numbered, ({ key }) => key).values()].flatMap((runs) => worstOf(runs.map(({ test }) => test)));
}

function worstOf(runs: readonly TestCase[]): TestCase[] {
  const rank = ({ status, flaky }: TestCase) => ({ failed: 0, passed: flaky ? 1 : 2, skipped: 3 })[status];
  return runs.toSorted((a, b) => rank(a) - rank(b)).slice(0, 1);
}

function flakyAmong(cases: readonly TestCase[], files: readonly ResultFile[]): TestCase[] {
  const earlier = files.flatMap((file) =>
    file.format === "junit" && isEarlierAttempt(file.path) ? file.report.cases : [],
  );
  const failedOnce = new Set(earlier.filter(({ status }) => status === "failed").map(({ name }) => name));
  return cases.filter(({ status, flaky, name }) => status === "passed" && (flaky || failedOnce.has(name)));
}
