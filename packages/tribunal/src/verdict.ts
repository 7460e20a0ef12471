import { printable } from "@proofmark/core";
import type { JudgeResult } from "./results";

export interface Aggregate {
  verdict: "PASS" | "WARN" | "VETO";
  /** The mean of the scores, without the expertise judge's. Null when all abstain. */
  consensus_score: number | null;
  veto_triggered: boolean;
  veto_judges: JudgeResult["judge"][];
}

const VETO_CONFIDENCE = 0.8;
const PASSING_CONSENSUS = 80;
const DIRECT_VIOLATION = 50;
const ALWAYS_HEARD: readonly JudgeResult["judge"][] = ["memory-conflict", "rule-violation", "hallucination-fast"];

/** A direct violation is never averaged away, and a judge that is silent or missing never counts as content. */
export function aggregate(judges: readonly JudgeResult[]): Aggregate {
  const voters = judges.filter((one) => one.judge !== "expertise-asymmetry");
  const scores = voters.flatMap(({ score }) => score ?? []);
  const consensus_score =
    scores.length > 0 ? roundedToEven(scores.reduce((sum, score) => sum + score) / scores.length) : null;
  const veto_judges = voters
    .filter(({ veto, confidence }) => veto && confidence >= VETO_CONFIDENCE)
    .map(({ judge }) => judge);
  const isUneasy =
    judges.some(({ score }) => score === null) ||
    voters.some(({ veto, score }) => veto || (score ?? 0) < DIRECT_VIOLATION) ||
    ALWAYS_HEARD.some((name) => !judges.some(({ judge }) => judge === name)) ||
    (consensus_score ?? 0) < PASSING_CONSENSUS;
  const unvetoed = isUneasy ? "WARN" : "PASS";
  return {
    verdict: veto_judges.length > 0 ? "VETO" : unvetoed,
    consensus_score,
    veto_triggered: veto_judges.length > 0,
    veto_judges,
  };
}

/** To put above a draft. Empty for a pass. */
export function bannerOf({ verdict, consensus_score }: Aggregate, judges: readonly JudgeResult[]): string {
  if (verdict === "PASS") return "";
  const objections = judges.filter(
    ({ judge, score }) => score === null || (score < 100 && judge !== "expertise-asymmetry"),
  );
  const lines = [
    verdict === "VETO" ? "[TRIBUNAL: VETO]" : `[TRIBUNAL: WARN] consensus_score=${consensus_score}`,
    ...objections.map(({ judge, score, reason }) => `${judge}${score === null ? " abstains" : ""}: ${reason}`),
    ...(verdict === "VETO"
      ? ["Withhold it: rephrase it so that it breaks no rule and claims nothing false, or abstain."]
      : []),
  ];
  return lines.map((line) => `> ${printable(line)}`).join("\n");
}

function roundedToEven(value: number): number {
  return value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}
