import {
  appendEvent,
  type Chain,
  chainOfRun,
  RUN_KINDS,
  readJson,
  verifyChain,
  verifySealed,
} from "@proofmark/audit-chain";
import { decodeText, ProofmarkError } from "@proofmark/core";
import { choiceIn, type Fields, objectOf, textIn } from "./input";
import { readSmallFile } from "./read-file";
import { checkPhase, PHASES } from "./record";
import { refusalOf, type SkillContext, type SkillResult } from "./skill";

/** Appends an agent's or a workflow's event. Only the runner itself writes the runtime's. */
export async function emitEventSkill(input: unknown, { roots, warn }: SkillContext): Promise<SkillResult> {
  try {
    const fields = objectOf(input, "The input");
    const chain = chainIn(fields, roots);
    const kinds = Object.keys(RUN_KINDS).filter((kind) => RUN_KINDS[kind] !== "runtime");
    const event = {
      kind: choiceIn(fields, "eventKind", kinds),
      payload: objectOf(fields.payload, "payload"),
      phase: choiceIn(fields, "phase", PHASES),
      intentThreadUuid: textIn(fields, "intentThreadUuid"),
    };
    checkPhase(event.phase, chain.runId);
    const { setAside, ...appended } = await appendEvent(chain, event);
    if (setAside) warn(`The chain's last line was unfinished. It is now in ${setAside}.`);
    return { ok: true, ...appended };
  } catch (error) {
    return refusalOf(inRunnersTerms(error));
  }
}

export async function verifyChainSkill(input: unknown, { roots }: SkillContext): Promise<SkillResult> {
  try {
    const fields = objectOf(input, "The input");
    const chain = chainIn(fields, roots);
    if (fields.seal === undefined && fields.trustedKey === undefined) return await verifyChain(chain);
    const [seal, key] = [textIn(fields, "seal"), textIn(fields, "trustedKey")];
    return await verifySealed(chain, envelopeIn(seal), [decodeText(readSmallFile(key)) ?? ""]);
  } catch (error) {
    return refusalOf(error);
  }
}

function chainIn(fields: Fields, roots: SkillContext["roots"]): Chain {
  return chainOfRun({ okrId: textIn(fields, "okrId"), runId: textIn(fields, "runId") }, roots);
}

function envelopeIn(file: string): unknown {
  const read = readJson(decodeText(readSmallFile(file)) ?? "");
  if ("value" in read) return read.value;
  throw new ProofmarkError("SEAL_UNREADABLE", `Cannot read ${file}: ${read.fault}.`, { help: "Name the seal's file." });
}

/** research-runner's prefixes for a lock that stays taken, and for one that cannot be made. */
const RUNNERS_CODES: Readonly<Record<string, string>> = {
  LOCKED: "AUDIT_WRITE_FAILED_AFTER_RETRIES",
  CHAIN_UNWRITABLE: "AUDIT_LOCK_FAILED",
};

function inRunnersTerms(error: unknown): unknown {
  if (!(error instanceof ProofmarkError)) return error;
  return new ProofmarkError(RUNNERS_CODES[error.code] ?? error.code, error.message, { help: error.help });
}
