import { claimReason, statementNotice } from "./messages";
import { type Facts, type State, type Step, turnOf, withTurn } from "./state";

/**
 * What the agent's last message adds to a stop that would be allowed. A status claim that the evidence contradicts
 * sends it back, once a turn. Everything else is told to the user.
 */
export function withStatement(step: Step, before: State, session: string, facts: Facts, mayBlock: boolean): Step {
  const { statement } = facts;
  if (!statement || step.reply.decision !== "allow") return step;
  const turn = turnOf(before, session, facts.now);
  if (mayBlock && statement.enforced && statement.contradicted.length > 0 && !turn.corrected) {
    const { lastStop } = turnOf(step.state, session, facts.now);
    const blocked = {
      ...turn,
      phase: "blocked" as const,
      corrected: true,
      blockedOn: [...turn.blockedOn, facts.tree ?? ""],
      lastStop,
    };
    const reason = claimReason(statement.contradicted, facts);
    return { state: withTurn(before, session, blocked), reply: { decision: "block", reason }, baseline: "keep" };
  }
  const notice = [step.reply.notice, statementNotice([...statement.contradicted, ...statement.doubts])]
    .filter(Boolean)
    .join("\n");
  return { ...step, reply: { ...step.reply, notice: notice || undefined } };
}
