import fs from "node:fs";
import { messageOf, shorten } from "@proofmark/core";
import { type Chain, fileOf, originOf } from "./chain";
import { type ChainEvent, hashOf } from "./event";
import { isSamePem, type PublicKey, publicKeyFiles, readPublicKey } from "./keys";
import { linesOf, readEvent } from "./lines";
import { SignatureChecks } from "./signatures";

/** In research-runner's shape, where `sealed` means only that events are signed. The text before a reason's colon is stable. */
export type Verification =
  { ok: true; chainHead: string; eventCount: number; sealed: true; sealVerified: true } | { ok: false; reason: string };

/** Enough to keep the other threads busy, and few enough to bound the memory. */
const MAX_PENDING_CHECKS = 512;

/**
 * Streams the chain. Faults rank as research-runner ranks them, so a chain that it rejects gets its reason: structure
 * first, then signatures, and last those that it does not see.
 */
export async function verifyChain(chain: Chain): Promise<Verification> {
  const file = fileOf(chain);
  if (!fs.existsSync(file)) return { ok: false, reason: `audit-jsonl-missing: ${file}` };
  try {
    const keys = new Map([...publicKeyFiles(chain)].map(([epoch, keyFile]) => [epoch, readPublicKey(keyFile)]));
    return await walk(chain, keys);
  } catch (error) {
    return { ok: false, reason: `read-failed: ${messageOf(error)}` };
  }
}

async function walk(chain: Chain, keys: ReadonlyMap<number, PublicKey>): Promise<Verification> {
  let [count, epoch]: [number, number] = [0, 0];
  let head: string | null = null;
  let oddity: string | undefined;
  const signatures = new SignatureChecks(chain.runId, keys);
  for await (const lines of linesOf(fileOf(chain))) {
    for (const line of lines) {
      const read = readEvent(line);
      count++;
      if ("fault" in read) return { ok: false, reason: `bad-jsonl-line-${count}: ${read.fault}` };
      const { event } = read;
      const fault = structuralFault(chain, event, count, head);
      if (fault) return { ok: false, reason: fault };
      oddity ??= hiddenFault(chain, event, { repeatsKey: read.repeatsKey, epoch, keys });
      if (event.signature) signatures.add(event);
      head = event.event_hash;
      epoch = event.signer_epoch ?? epoch;
    }
    await signatures.drain(MAX_PENDING_CHECKS);
  }
  await signatures.drain(0);
  const reason = signatures.fault ?? oddity;
  if (reason) return { ok: false, reason };
  if (head === null) return { ok: false, reason: "empty-chain: it holds no event" };
  if (epoch === 0) return { ok: false, reason: "unsigned-chain: no event is signed, so anybody could have written it" };
  return { ok: true, chainHead: head, eventCount: count, sealed: true, sealVerified: true };
}

function structuralFault(chain: Chain, event: ChainEvent, at: number, head: string | null): string | undefined {
  const fault = (code: string, detail: string) => `${code}-line-${at}: ${detail}`;
  if (event.event_id !== at)
    return fault("event-id-mismatch", `expected ${at} got ${quoted(JSON.stringify(event.event_id))}`);
  if (event.prev_event_hash !== head)
    return fault("prev-hash-mismatch", `expected ${head} got ${quoted(event.prev_event_hash)}`);
  if (typeof event.event_hash !== "string") return fault("missing-event-hash", "it has none");
  const hash = hashOf(event);
  if (hash !== event.event_hash)
    return fault("forged-hash", `recorded=${quoted(event.event_hash).slice(0, 16)}… recomputed=${hash.slice(0, 16)}…`);

  const origin = originOf(chain, event.event_kind);
  const isSigned = typeof event.signature === "string" && event.signature !== "";
  if (!origin) return fault("unknown-event-kind", quoted(event.event_kind));
  if (event.payload?.emitted_by !== origin)
    return fault("origin-kind-mismatch", `only the ${origin} emits ${event.event_kind}`);
  if (origin === "workflow") {
    if (event.signature) return fault("workflow-event-with-signature", "a workflow's events are never signed");
    return event.signer_epoch === undefined
      ? undefined
      : fault("workflow-event-with-signer-epoch", "a workflow's events have none");
  }
  if (!isSigned) return fault("unsigned-agent-event", `an event of the ${origin} must be signed`);
  return typeof event.signer_epoch === "number"
    ? undefined
    : fault("missing-signer-epoch", "a signed event must name its key");
}

function hiddenFault(
  { runId, okrId }: Chain,
  event: ChainEvent,
  seen: { repeatsKey: boolean; epoch: number; keys: ReadonlyMap<number, PublicKey> },
): string | undefined {
  const fault = (code: string, detail: string) => `${code}-line-${event.event_id}: ${detail}`;
  const { signer_epoch: epoch = seen.epoch, public_key: inline } = event;
  if (seen.repeatsKey) return fault("duplicate-json-key", "readers would disagree about its value");
  if (event.run_id !== runId || (okrId !== undefined && event.okr_id !== okrId)) {
    return fault("run-mismatch", `it belongs to ${quoted(event.okr_id)} ${quoted(event.run_id)}`);
  }
  if (epoch < seen.epoch) return fault("epoch-order", `epoch ${epoch} signs after epoch ${seen.epoch}`);
  if (typeof inline !== "string") return undefined;
  const published = seen.keys.get(epoch);
  return isSamePem(inline, published && "pem" in published ? published.pem : "")
    ? undefined
    : fault("public-key-mismatch", `its key is not the one in the file for epoch ${epoch}`);
}

function quoted(value: unknown): string {
  return shorten(String(typeof value === "object" ? JSON.stringify(value) : value), 64);
}
