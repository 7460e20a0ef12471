import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Chain, fileOf } from "./chain";
import { type Envelope, openEnvelope, type Statement, signStatement } from "./envelope";
import { publicKeyFiles } from "./keys";
import { chunksOf } from "./lines";
import { type Verification, verifyChain } from "./verify";

const SEAL_TYPE = "urn:proofmark:audit-seal:v1";

interface Sealed {
  okrId: string | null;
  runId: string;
  eventCount: number;
  chainHead: string;
  sealedAt: string;
}

type Verified = Extract<Verification, { ok: true }>;
type Refused = Extract<Verification, { ok: false }>;

/** Verifies the whole chain, and signs what it is now. A chain that does not verify gets no seal. */
export async function sealChain(
  chain: Chain,
  privatePem: string,
): Promise<(Verified & { envelope: Envelope }) | Refused> {
  const subject = await subjectsOf(chain);
  const result = await verifyChain(chain);
  if (!result.ok) return result;
  if (!isDeepStrictEqual(subject, await subjectsOf(chain)))
    return { ok: false, reason: "chain-moved: it was written to while it was being sealed" };
  const { eventCount, chainHead } = result;
  const predicate: Sealed = {
    okrId: chain.okrId ?? null,
    runId: chain.runId,
    eventCount,
    chainHead,
    sealedAt: new Date().toISOString(),
  };
  return { ...result, envelope: signStatement({ subject, predicateType: SEAL_TYPE, predicate }, privatePem) };
}

/** The same bytes verified when they were sealed, so no event's signature is checked again unless they differ. */
export async function verifySealed(
  chain: Chain,
  envelope: unknown,
  trustedPems: readonly string[],
): Promise<(Verified & { sealedAt: string }) | Refused> {
  const opened = openEnvelope(envelope, trustedPems);
  if ("reason" in opened) return { ok: false, ...opened };
  if (opened.statement.predicateType !== SEAL_TYPE)
    return { ok: false, reason: "seal-unreadable: it is not the seal of a chain" };
  const { subject, predicate } = opened.statement as Statement<Sealed>;
  const { okrId, runId, eventCount, chainHead, sealedAt } = predicate;
  if (runId !== chain.runId || (okrId !== null && chain.okrId !== undefined && okrId !== chain.okrId)) {
    return { ok: false, reason: `seal-run-mismatch: it seals ${[okrId, runId].filter(Boolean).join(" ")}` };
  }
  const present = await subjectsOf(chain);
  if (isDeepStrictEqual(subject, present))
    return { ok: true, chainHead, eventCount, sealed: true, sealVerified: true, sealedAt };
  const now = await verifyChain(chain);
  return now.ok ? { ok: false, reason: differenceOf(predicate, now, isDeepStrictEqual(subject[0], present[0])) } : now;
}

function differenceOf(sealed: Sealed, now: Verified, hasSameBytes: boolean): string {
  if (now.eventCount !== sealed.eventCount)
    return `seal-count-mismatch: it has ${now.eventCount} events, and was sealed with ${sealed.eventCount}`;
  if (now.chainHead !== sealed.chainHead) return "seal-head-mismatch: events were rewritten after the seal";
  if (hasSameBytes) return "seal-keys-mismatch: the public key files are not those that were sealed";
  return "seal-digest-mismatch: the events read the same, and the bytes differ; a checkout may have changed the line ends";
}

async function subjectsOf(chain: Chain): Promise<Statement["subject"]> {
  const subjects: Statement["subject"] = [];
  for (const file of [fileOf(chain), ...publicKeyFiles(chain).values()]) {
    if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) continue;
    const hash = createHash("sha256");
    for await (const chunk of chunksOf(file)) hash.update(chunk);
    subjects.push({
      name: path.relative(chain.directory, file).replaceAll(path.sep, "/"),
      digest: { sha256: hash.digest("hex") },
    });
  }
  return subjects;
}
