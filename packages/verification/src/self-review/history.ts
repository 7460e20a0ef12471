import fs from "node:fs";
import path from "node:path";
import { type Chain, readEvents, verifyChain } from "@proofmark/audit-chain";
import { ProofmarkError } from "@proofmark/core";
import type { Persona } from "./personas";
import { type History, NO_HISTORY } from "./rounds";

/** How every run starts: no chain yet, or only what a workflow wrote. */
const NOTHING_SIGNED = /^(audit-jsonl-missing|empty-chain|unsigned-chain):/;
const HELP = "Restore the run's audit folder from git, or start a new run.";

/** The caller holds the chain's lock. Throws `CHAIN_NOT_VERIFIED` or `CHAIN_LOST`. */
export async function historyOf(chain: Chain, persona: Persona): Promise<History> {
  const verification = await verifyChain(chain);
  if (verification.ok) return tally(chain, persona);
  if (!NOTHING_SIGNED.test(verification.reason)) {
    throw new ProofmarkError("CHAIN_NOT_VERIFIED", `${verification.reason}.`, { help: HELP });
  }
  if (fs.existsSync(path.join(chain.directory, "keys", `${chain.runId}.epoch-1.pub.pem`))) {
    throw new ProofmarkError("CHAIN_LOST", `${chain.runId} has a key, and the events that it signed are gone.`, {
      help: HELP,
    });
  }
  return NO_HISTORY;
}

async function tally(chain: Chain, persona: Persona): Promise<History> {
  const history = { ...NO_HISTORY };
  for await (const { event_kind: kind, payload } of readEvents(chain)) {
    if (kind !== "skill_call" || !String(payload.skill).startsWith("self-review-")) continue;
    if (typeof payload.tier === "string") history.frozenTier ??= payload.tier;
    if (payload.persona === persona && payload.should_proceed === true) history.roundsUsed++;
  }
  return history;
}
