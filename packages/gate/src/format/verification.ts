import { counted, printable, shorten } from "@proofmark/core";
import type { ReportProblem, VerificationReport } from "@proofmark/verification";
import type { ReportValidation } from "../verification/report";
import type { VerifyRun } from "../verification/run";
import { colorsFor, type TextOptions } from "./findings";
import { formatNotMeasured, page, someOf } from "./not-measured";

const SHOWN = 20;

const NEXT: Readonly<Record<string, string>> = {
  "REQUEST CHANGES": "Revise it, then run the command again.",
  ESCALATE:
    'The rounds are used up, so a person decides: settle it, mark what is disputed `UNVERIFIED:`, or allow new rounds with --reopen "WHY".',
};

export function formatVerifyRun(run: VerifyRun, options: TextOptions = {}): string {
  const { bold, green, red, yellow } = colorsFor(options);
  const artifact = printable(run.artifact);
  if (run.verdict === "off") return `${bold(yellow("Not verified:"))} ${run.reason}, so nothing was run.\n`;
  if (run.verdict === "not-needed") {
    return `${bold(yellow("Not verified:"))} the tier of ${artifact} has no Critic. Check it yourself against one primary source.\n`;
  }
  const { verdict, report, tokens } = run;
  const summary = [
    `${bold((verdict === "PASS" ? green : red)(`${verdict}:`))} ${artifact}, round ${run.round} of ${run.cap}.`,
    run.played === 0 && "That is the last run's verdict; the Critic was not asked again.",
    ...run.notes.map(printable),
    report && criticLine(report),
    run.revised.length > 0 && `Revised: ${someOf(run.revised)}. The old text is in .proofmark/cache/before-revision.`,
    tokens && `Tokens: ${tokens.input} in, ${tokens.output} out.`,
    run.reportPath && `Report: ${printable(run.reportPath)}`,
    NEXT[verdict],
  ];
  return page([
    report ? findingLines(report) : "",
    ...run.remarks.map(problemLines),
    summary.filter(Boolean).join("\n"),
  ]);
}

export function formatReportValidation(result: ReportValidation, options: TextOptions = {}): string {
  const { bold, green, red } = colorsFor(options);
  const { report, artifact, problems } = result;
  const heading = result.valid ? green("Valid:") : red("Not valid:");
  const about = printable(`a ${report.domain} review${artifact ? ` of ${artifact.path}` : ""}`);
  const summary = [
    `${bold(heading)} ${about}, with ${counted(problems.length, "problem")}. Its verdict is ${report.verdict}, in round ${report.round} of ${report.maxRounds}.`,
    artifact && artifact.sha256 !== report.artifact?.sha256 && `The artifact's SHA-256 is now ${artifact.sha256}.`,
    ...formatNotMeasured(result.notMeasured),
  ];
  return page([...problems.map(problemLines), summary.filter(Boolean).join("\n")]);
}

function problemLines({ severity, invariant, message, help }: ReportProblem): string {
  return `${severity}[${invariant}]: ${printable(message)}\nhelp: ${printable(help)}`;
}

function findingLines({ findings, implementation }: VerificationReport): string {
  const lines = [
    ...findings.map(({ severity, locator, summary }) => `${severity} ${[locator, summary].filter(Boolean).join(": ")}`),
    ...(implementation?.differences ?? []).map(
      ({ severity, test, generator, critic }) => `${severity} ${test}: yours ${generator}; the Critic's ${critic}`,
    ),
  ];
  const more = lines.length > SHOWN ? [`… and ${lines.length - SHOWN} more, in the report.`] : [];
  return [...lines.slice(0, SHOWN).map((line) => printable(shorten(line, 300))), ...more].join("\n");
}

function criticLine({ critic, sources, implementation }: VerificationReport): string {
  const tools = `${someOf(critic.tools) || "no tool"}, by ${critic.toolsObserved ? "its host's" : "its own"} account`;
  const work = implementation
    ? `${counted(implementation.agreeing ?? 0, "test")} did the same on both`
    : counted(sources.length, "source");
  return `Critic: ${printable(critic.name)}, with ${tools}; ${work}.`;
}
