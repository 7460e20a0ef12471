import { appendEvent, chainOfRun } from "@proofmark/audit-chain";
import { type Environment, ProofmarkError } from "@proofmark/core";
import { type RunSession, refusalOf, type SkillContext, type SkillOutcome, type SkillResult } from "./skill";

export const PHASES = ["why", "how", "what", "implementation"];
const VARIABLES = ["OKR_ID", "RUN_ID", "INTENT_THREAD_UUID", "PHASE"];

/** Undefined unless all four variables are right. Throws for a session whose chain could never be written. */
export function runSessionOf(env: Environment, { roots, warn }: SkillContext): RunSession | undefined {
  const { OKR_ID: okrId, RUN_ID: runId, INTENT_THREAD_UUID: intentThreadUuid, PHASE: phase } = env;
  if (okrId && runId && intentThreadUuid && phase && PHASES.includes(phase)) {
    const chain = chainOfRun({ okrId, runId }, roots);
    checkPhase(phase, runId);
    return { chain, phase, intentThreadUuid };
  }
  const missing = VARIABLES.filter((name) => !env[name]);
  if (missing.length === VARIABLES.length) return undefined;
  const wayOut = missing.length > 0 ? `Set ${missing.join(", ")}` : `Set PHASE to one of ${PHASES.join(", ")}`;
  warn(`This call is not recorded, and no round is counted. ${wayOut}.`);
  return undefined;
}

export function checkPhase(phase: string, runId: string): void {
  if (runId.startsWith("IMPL-") === (phase === "implementation")) return;
  throw new ProofmarkError("PHASE_RUNID_MISMATCH", `phase=${phase} runId=${runId} do not go together.`, {
    help: "The phase is implementation exactly when the run's ID starts with IMPL-.",
  });
}

/** Runs `decide` under the chain's lock, and appends its `skill_call`. A call that cannot be recorded fails. */
export async function recordCall(
  { chain, ...session }: RunSession,
  call: { skill: string; startedAt: number },
  decide: () => Promise<SkillOutcome>,
): Promise<SkillResult> {
  let result!: SkillResult;
  try {
    await appendEvent(chain, async () => {
      const outcome = await decide();
      result = outcome.result;
      const payload = {
        ...(!result.ok && { reason: result.reason }),
        ...outcome.recorded,
        skill: call.skill,
        ok: result.ok,
        duration_ms: Date.now() - call.startedAt,
      };
      return { ...session, kind: "skill_call", payload };
    });
    return result;
  } catch (error) {
    return { ok: false, reason: `audit-write-failed: ${refusalOf(error).reason}` };
  }
}
