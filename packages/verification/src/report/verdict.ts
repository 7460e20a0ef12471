import type { CriticSeverity, VerificationReport } from "./schema";

export function verdictFor(
  severities: readonly CriticSeverity[],
  { round, cap }: { round: number; cap: number },
): VerificationReport["verdict"] {
  if (severities.every((severity) => severity === "LOW")) return "PASS";
  return round >= cap ? "ESCALATE" : "REQUEST CHANGES";
}
