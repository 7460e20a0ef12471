import { counted } from "@proofmark/core";
import { CONFIG_FILE } from "../../config";
import { listed, problem, type ReportProblem } from "../problem";
import { CRITIC_SEVERITIES, type VerificationReport } from "../schema";
import { isUnfilled } from "../values";
import { verdictFor } from "../verdict";
import type { Review } from "./review";

const ESCALATION_FIELDS = {
  topic: "the topic",
  tier: "the final tier or the domain",
  iterations: "the iterations consumed",
  generatorPosition: "the Generator's final position",
  criticPosition: "the Critic's final position",
  disagreement: "the disagreement",
  action: "exactly one recommended action",
} as const;

export function roundProblems({ report, round, cap }: Review): ReportProblem[] {
  const limit = round === report.round ? Math.min(cap, report.maxRounds) : cap;
  if (round > limit) {
    const reported = round === report.round ? "" : ` (the report says ${report.round})`;
    const message = `${counted(round, "round")} took place${reported}, and the cap is ${limit}.`;
    return [problem("rounds-exceeded", "HIGH", message, "Stop at the cap, and escalate what is still open.")];
  }
  if (report.maxRounds <= cap) return [];
  const message = `The report allows itself ${counted(report.maxRounds, "round")}, and the cap is ${cap}.`;
  return [
    problem("round-cap-raised", "HIGH", message, `Write ${cap} as the maximum. Only ${CONFIG_FILE} can raise it.`),
  ];
}

export function verdictProblems({ report, round, cap, needsCritic }: Review): ReportProblem[] {
  const { verdict, findings, research, implementation } = report;
  const differences = implementation?.differences ?? [];
  const severities = [...findings, ...(research?.claims ?? []), ...differences].flatMap(
    ({ severity }) => severity ?? [],
  );
  const expected = verdictFor(severities, { round, cap });
  const isAllowed = {
    PASS: expected === "PASS",
    // With a single round there is no loop to break. Any difference in behaviour is for the author to decide.
    "REQUEST CHANGES": expected === "PASS" ? differences.length > 0 : expected === verdict || cap <= 1 || !needsCritic,
    // A report may set itself a lower maximum.
    ESCALATE: expected !== "PASS" && round >= Math.min(cap, report.maxRounds),
  };
  if (isAllowed[verdict]) return [];
  if (verdict === "REQUEST CHANGES" && expected === "ESCALATE") {
    const message = `Findings are open in round ${round}, and the cap is ${cap}, so no more changes can be requested.`;
    return [
      problem("escalation-required", "HIGH", message, "Give the verdict ESCALATE, and fill in the escalation block."),
    ];
  }
  const worst = CRITIC_SEVERITIES.find((severity) => severities.includes(severity));
  const open =
    expected === "PASS" ? "nothing above LOW is open" : `a ${worst} finding is open in round ${round} of ${cap}`;
  const help =
    expected === "PASS"
      ? "Give the verdict PASS, or record the finding that stands in its way."
      : `Give the verdict ${expected}.`;
  return [problem("verdict-mismatch", "HIGH", `The verdict is ${verdict}, but ${open}.`, help)];
}

export interface RecordedRound {
  round?: number | undefined;
  verdict?: VerificationReport["verdict"] | undefined;
}

/** A later round may pass what an earlier one did not, unless that one escalated. */
export function recordProblems(report: VerificationReport, recorded: RecordedRound = {}): ReportProblem[] {
  const { round = 0, verdict = "PASS" } = recorded;
  if (report.verdict !== "PASS" || verdict === "PASS" || (report.round > round && verdict !== "ESCALATE")) return [];
  const message = `The verdict is PASS, but the audit record has ${verdict} for this text in round ${round}.`;
  const help = "Restore the report as it was written. Only a new round, or a person, can settle its findings.";
  return [problem("verdict-unrecorded", "HIGH", message, help)];
}

export function escalationProblems({ report: { verdict, escalation } }: Review): ReportProblem[] {
  const keys = Object.keys(ESCALATION_FIELDS) as (keyof typeof ESCALATION_FIELDS)[];
  const missing = keys.filter((key) => isUnfilled(escalation?.[key] ?? "")).map((key) => ESCALATION_FIELDS[key]);
  if (verdict !== "ESCALATE" || missing.length === 0) return [];
  const help = "Fill in the escalation block, so that whoever decides sees both sides.";
  return [problem("escalation-incomplete", "HIGH", `The escalation lacks ${listed(missing)}.`, help)];
}
