import { didYouMean, type Finding, findingSchema, notMeasuredSchema, ProofmarkError, shorten } from "@proofmark/core";
import * as z from "zod";
import { VERDICTS } from "./schema";

export const decisionSchema = z.object({
  id: z.string().describe("The finding's id."),
  decision: z.enum(["accepted", "deferred", "rejected"]),
  reason: z.string().default(""),
});
export type Decision = z.output<typeof decisionSchema>;

const settled = z.array(findingSchema.extend({ reason: z.string() }));

export const disagreementSchema = z.object({
  ruleId: z.string(),
  answers: z.array(z.object({ reviewer: z.string(), verdict: z.enum(VERDICTS), reason: z.string() })),
});
export type Disagreement = z.output<typeof disagreementSchema>;

export const triageSchema = z
  .object({
    schemaVersion: z.literal(1),
    manifestSha256: z.string(),
    verdict: z.enum(["pass", "blocked"]).describe("Blocked when a blocking finding is accepted."),
    approved: z.boolean().describe("No blocking or important finding is accepted."),
    accepted: z.array(findingSchema).describe("To be fixed. A finding is here until a decision moves it."),
    deferred: settled.describe("Real, and out of this change's scope. Excused findings are here too."),
    rejected: settled.describe("Matters of taste."),
    refused: z.array(decisionSchema.extend({ why: z.string() })).describe("Decisions that are not allowed."),
    disagreements: z.array(disagreementSchema),
    notMeasured: z.array(notMeasuredSchema),
  })
  .meta({ title: "Proofmark triage" });
export type Triage = z.output<typeof triageSchema>;

type Sorted = Pick<Triage, "verdict" | "approved" | "accepted" | "deferred" | "rejected" | "refused">;

const NOT_NEGOTIABLE = /^(exception-|policy-changed$|rule-unanswered$|check-failed$)/;
const REASON_LENGTH = 1000;

/** Throws `FINDING_UNKNOWN` for a decision about no finding. Of two decisions about one, the last counts. */
export function sortFindings(findings: readonly Finding[], decisions: readonly Decision[]): Sorted {
  const byId = new Map(decisions.map((one) => [one.id.trim().toLowerCase(), one]));
  const ids = findings.map(({ id }) => id);
  const [unknown] = [...byId.keys()].filter((id) => !ids.includes(id));
  if (unknown !== undefined) {
    throw new ProofmarkError("FINDING_UNKNOWN", `No finding of this review has the id "${shorten(unknown, 40)}".`, {
      help: `${didYouMean(unknown, ids)}Run \`proofmark review triage\` without decisions for the ids.`,
    });
  }
  const lists: Omit<Sorted, "verdict" | "approved"> = { accepted: [], deferred: [], rejected: [], refused: [] };
  for (const finding of findings) {
    const { decision = "accepted", reason: written = "" } = byId.get(finding.id) ?? {};
    const reason = shorten(written.trim(), REASON_LENGTH);
    const why = objectionTo(finding, { decision, reason });
    if (why) lists.refused.push({ id: finding.id, decision, reason, why });
    if (!why && decision !== "accepted") lists[decision].push({ ...finding, reason });
    else if (finding.excusedBy) lists.deferred.push({ ...finding, reason: finding.excusedBy.reason });
    else lists.accepted.push(finding);
  }
  const has = (severity: Finding["severity"]) => lists.accepted.some((finding) => finding.severity === severity);
  return { verdict: has("blocking") ? "blocked" : "pass", approved: !has("blocking") && !has("important"), ...lists };
}

/** Why a decision may not be made about a finding; undefined when it may. */
function objectionTo({ kind, ruleId }: Finding, { decision, reason }: Omit<Decision, "id">): string | undefined {
  if (decision === "accepted") return undefined;
  if (NOT_NEGOTIABLE.test(kind)) return `a finding of the kind ${kind} can be neither deferred nor rejected`;
  if (decision === "rejected" && kind !== "reviewer-remark") {
    return `it ${ruleId ? `cites the rule ${ruleId}` : "was measured"}, so it is no matter of taste; it can be deferred as out of scope`;
  }
  return reason.trim() === "" ? "it needs a reason" : undefined;
}

/** Excuses what a triage settled, of that which reviewers raised. A measured finding needs an exception or an acceptance. */
export function applyTriage(findings: readonly Finding[], triages: readonly Triage[]): Finding[] {
  const decisions = new Map(triages.flatMap(decisionsIn).map((made) => [made.id, made]));
  return findings.map((finding) => {
    const made = finding.judgedBy && !finding.excusedBy ? decisions.get(finding.id) : undefined;
    if (!made || objectionTo(finding, made)) return finding;
    return {
      ...finding,
      excusedBy: { by: "triage", reason: `${made.decision}: ${shorten(made.reason, REASON_LENGTH)}` },
    };
  });
}

export function decisionsIn(triage: Triage): Decision[] {
  return (["deferred", "rejected"] as const).flatMap((decision) =>
    triage[decision].filter(({ excusedBy }) => !excusedBy).map(({ id, reason }) => ({ id, decision, reason })),
  );
}
