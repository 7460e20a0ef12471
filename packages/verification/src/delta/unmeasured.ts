import type { SideName } from "@proofmark/checks";
import { type NotMeasured, ProofmarkError, shorten } from "@proofmark/core";
import { type Compared, failsBeyondReport, type Run, type Runs, whyNoTests } from "./compare";
import { labelOf, type Mask, outcomeOf } from "./describe";

const OUTPUT_SHOWN = 400;
const TELLING_LINE = /error|cannot|not found|no such/i;
/** jest-junit leaves such a file out of the report. */
const JEST_UNLOADED = "● Test suite failed to run";

/** A run that was cut off, or never began, says nothing about its side. A crash does. */
export function faultIn(side: SideName, { outcome: { status, detail = "" } }: Run): ProofmarkError | undefined {
  const where = `On ${side.toUpperCase()}, the command gave no result: ${detail}.`;
  if (detail.startsWith("it timed out")) {
    return new ProofmarkError("DELTA_TIMEOUT", where, { help: "If it only needs longer, raise --timeout." });
  }
  if (status !== "unavailable" && (status !== "error" || /was ended by (?!SIGKILL)/.test(detail))) return undefined;
  return new ProofmarkError("DELTA_NOT_RUN", where, { help: "Make sure that it runs from the project's root." });
}

export function noTestsOnA(run: Run, withheld: readonly string[], mask: Mask): ProofmarkError {
  const lines = run.outcome.output?.split("\n").filter((line) => line.trim()) ?? [];
  const line =
    lines.find((one) => /\w(Error|Exception)\b.{0,500}: /.test(one)) ?? lines.findLast((one) => TELLING_LINE.test(one));
  const printed =
    line && !run.tests.some(({ failure }) => failure.some((told) => line.endsWith(told)))
      ? ` It printed: ${shorten(line.trim(), OUTPUT_SHOWN)}`
      : "";
  return new ProofmarkError("DELTA_NO_TESTS", `No test ran on A: ${whyNoTests(run, mask)}.${printed}`, {
    help: buildHelp(withheld) ?? "The command must run A's tests in a copy that has no .git, and write the report.",
  });
}

/** Sides that fail alike for want of something have not been compared, and must not be said to agree. */
export function refuseHollowAgreement(
  { same, unloaded }: Compared,
  runs: Runs,
  withheld: readonly string[],
  mask: Mask,
): void {
  const [file] = unloaded;
  if (file || [runs.a, runs.b].every(({ outcome }) => outcome.output?.includes(JEST_UNLOADED))) {
    const what = file ? `${labelOf(file, mask)} ${outcomeOf(file.a, mask)}` : "a test file did not load";
    const message = `No test differs, but on both sides ${what}.`;
    throw new ProofmarkError("DELTA_NO_TESTS", message, {
      help: buildHelp(withheld) ?? "Repair it, or leave it out of the command.",
    });
  }
  const help = buildHelp(withheld);
  const complaints = same.flatMap(({ a }) => a?.failure ?? []);
  if (failsBeyondReport(runs.a)) complaints.push(runs.a.outcome.output ?? "");
  const isMissed = withheld.some((entry) => complaints.some((line) => line.includes(entry.replace(/.*\/(?=.)/, ""))));
  if (help && (isMissed || !same.some(({ a }) => a?.status === "passed"))) {
    throw new ProofmarkError("DELTA_NO_TESTS", "No test differs, but tests fail on both sides without a build.", {
      help,
    });
  }
}

export function gapsIn(compared: Compared, runs: Runs, withheld: readonly string[], mask: Mask): NotMeasured[] {
  const gaps = compared.unloaded.map((pair) => ({ what: labelOf(pair, mask), reason: "it loaded on neither side" }));
  if (failsBeyondReport(runs.a) && failsBeyondReport(runs.b)) {
    gaps.push({ what: "why the command fails on both sides", reason: "its report names no failure" });
  }
  if (runs.a.outcome.tests?.unnamed) {
    gaps.push({ what: "the tests by name", reason: "in this sandbox, node:test reports only whole files" });
  }
  if (!compared.same.some(({ a }) => a?.status === "passed") && compared.differences.length === 0) {
    gaps.push({ what: "any behaviour that works", reason: "no test passes on either side" });
  }
  const reason = "built from one side's code, so neither got it; tests that need it may fail or be skipped";
  const isAllPassed = compared.same.every(({ a }) => a?.status === "passed") && compared.differences.length === 0;
  return [...gaps, ...(isAllPassed ? [] : withheld.map((what) => ({ what, reason })))];
}

function buildHelp([entry]: readonly string[]): string | undefined {
  return (
    entry && `${entry} is built from one side's code, so neither got it. If tests need it, have the command build it.`
  );
}
