import { checkId } from "@proofmark/audit-chain";
import { ProofmarkError, shorten } from "@proofmark/core";
import { historyOf } from "./history";
import { countIn, objectOf, textIn } from "./input";
import { tierInOkr } from "./okr";
import { PERSONAS, type Persona } from "./personas";
import { readPack } from "./prompt-pack";
import { BUDGETS, decideRound, NO_HISTORY } from "./rounds";
import { type RunSession, refusalOf, type SkillContext, type SkillOutcome } from "./skill";

/** With a session, call it inside `recordCall`, whose lock keeps two calls from sharing the last round. */
export async function selfReviewSkill(
  persona: Persona,
  input: unknown,
  context: SkillContext,
  session?: RunSession,
): Promise<SkillOutcome> {
  try {
    return await review(persona, input, context, session);
  } catch (error) {
    const isLost = error instanceof ProofmarkError && error.code === "CHAIN_LOST";
    // Recording this refusal would start a new chain, with a new budget.
    if (isLost) throw error;
    return { result: refusalOf(error) };
  }
}

async function review(
  persona: Persona,
  input: unknown,
  context: SkillContext,
  session: RunSession | undefined,
): Promise<SkillOutcome> {
  const history = session ? await historyOf(session.chain, persona) : NO_HISTORY;
  const { phase, pack: packPath } = PERSONAS[persona];
  const isImplementation = phase === "implementation";
  const fields = objectOf(input, "The input");
  const ids = { okrId: checkId(textIn(fields, "okrId"), "okrId"), runId: checkId(textIn(fields, "runId"), "runId") };
  const round = countIn(fields, "round");
  const declared = isImplementation ? tierGiven(textIn(fields, "tier"), ids.runId) : tierInOkr(ids, context);
  if ("reason" in declared) return { result: { ok: false, ...declared } };
  if (session) checkSameRun(ids, session);

  const tierToday = declared.tier.normalize("NFKC").trim().toLowerCase();
  if (!BUDGETS.has(tierToday)) {
    context.warn(
      `The tier "${shorten(tierToday, 60)}" allows no round. The tiers are ${[...BUDGETS.keys()].join(", ")}.`,
    );
  }
  const { tier, maxAutoRounds, stopReason } = decideRound(round, tierToday, history);
  const shouldProceed = stopReason === undefined;
  const pack = readPack(isImplementation ? context.roots.repo : context.roots.mesh, packPath, context.warn);
  const auditMetadata = {
    persona,
    phase,
    tier,
    max_auto_rounds: maxAutoRounds,
    round,
    should_proceed: shouldProceed,
    prompt_pack_path: packPath,
    prompt_pack_found: pack !== undefined,
  };
  return {
    result: {
      ok: true,
      persona,
      phase,
      tier,
      maxAutoRounds,
      round,
      shouldProceed,
      promptPack: pack?.text ?? "",
      promptPackPath: packPath,
      promptPackFound: pack !== undefined,
      auditMetadata,
      ...(session && { stopReason }),
    },
    recorded: {
      ...auditMetadata,
      prompt_pack_sha256: pack?.sha256 ?? null,
      rounds_used: history.roundsUsed,
      stop_reason: stopReason,
      ...(tier !== tierToday && { declared_tier: tierToday }),
    },
  };
}

function tierGiven(tier: string, runId: string): { tier: string } | { reason: string } {
  return runId.startsWith("IMPL-") ? { tier } : { reason: `runid-not-impl: ${runId} does not start with IMPL-` };
}

function checkSameRun({ okrId, runId }: { okrId: string; runId: string }, { chain }: RunSession): void {
  if (okrId === chain.okrId && runId === chain.runId) return;
  throw new ProofmarkError(
    "SESSION_MISMATCH",
    `The input names ${okrId} ${runId}, and the session is ${chain.okrId} ${chain.runId}.`,
    { help: "Give the values of OKR_ID and RUN_ID." },
  );
}
