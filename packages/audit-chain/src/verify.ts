import { type KeyObject, verify } from "node:crypto";
import fs from "node:fs";
import { messageOf, shorten } from "@proofmark/core";
import { type Chain, fileOf, originOf } from "./chain";
import { type ChainEvent, hashOf, repeatsKey } from "./event";
import { isSamePem, publicKeyFiles, readPublicKey } from "./keys";
import { linesOf, parseEvent } from "./lines";

/** In research-runner's shape, where `sealed` means only that events are signed. The text before a reason's colon is stable. */
export type Verification =
  { ok: true; chainHead: string; eventCount: number; sealed: true; sealVerified: true } | { ok: false; reason: string };

interface Key {
  pem: string;
  key: KeyObject;
}

/**
 * Streams the chain. Faults rank as research-runner ranks them, so a chain that it rejects gets its reason: structure
 * first, then signatures, and last those that it does not see.
 */
export async function verifyChain(chain: Chain): Promise<Verification> {
  const file = fileOf(chain);
  if (!fs.existsSync(file)) return { ok: false, reason: `audit-jsonl-missing: ${file}` };
  try {
    return await walk(chain, keysOf(chain));
  } catch (error) {
    return { ok: false, reason: `read-failed: ${messageOf(error)}` };
  }
}

async function walk(chain: Chain, keys: ReadonlyMap<number, Key>): Promise<Verification> {
  let [count, epoch]: [number, number] = [0, 0];
  let head: string | null = null;
  let [forgery, oddity]: (string | undefined)[] = [];
  let checking: Promise<string | undefined>[] = [];
  const settle = async (batch: typeof checking) => {
    forgery ??= (await Promise.all(batch)).find(Boolean);
  };
  for await (const lines of linesOf(fileOf(chain))) {
    // Signatures are checked on other threads while the next lines are read.
    const earlier = checking;
    checking = [];
    for (const line of lines) {
      const event = parseEvent(line);
      count++;
      const fault: string | undefined = event
        ? structuralFault(chain, event, count, head)
        : `bad-jsonl-line-${count}: it is not a JSON object`;
      if (fault || !event) return { ok: false, reason: fault ?? "" };
      oddity ??= hiddenFault(chain, event, { line, epoch, keys });
      if (event.signature && !forgery) checking.push(signatureFault(chain, event, keys));
      [head, epoch] = [event.event_hash, event.signer_epoch ?? epoch];
    }
    await settle(earlier);
  }
  await settle(checking);
  const reason = forgery ?? oddity;
  if (reason) return { ok: false, reason };
  if (head === null) return { ok: false, reason: "empty-chain: it holds no event" };
  if (epoch === 0) return { ok: false, reason: "unsigned-chain: no event is signed, so anybody could have written it" };
  return { ok: true, chainHead: head, eventCount: count, sealed: true, sealVerified: true };
}

function structuralFault(chain: Chain, event: ChainEvent, at: number, head: string | null): string | undefined {
  const fault = (code: string, detail: string) => `${code}-line-${at}: ${detail}`;
  const quoted = (value: unknown) => shorten(String(typeof value === "object" ? JSON.stringify(value) : value), 64);
  if (event.event_id !== at) return fault("event-id-mismatch", `expected ${at} got ${quoted(event.event_id)}`);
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
  seen: { line: string; epoch: number; keys: ReadonlyMap<number, Key> },
): string | undefined {
  const fault = (code: string, detail: string) => `${code}-line-${event.event_id}: ${detail}`;
  const { signer_epoch: epoch = seen.epoch, public_key: inline } = event;
  if (repeatsKey(seen.line, event)) return fault("duplicate-json-key", "readers would disagree about its value");
  if (event.run_id !== runId || (okrId !== undefined && event.okr_id !== okrId)) {
    return fault("run-mismatch", `it belongs to ${shorten(`${event.okr_id} ${event.run_id}`, 120)}`);
  }
  if (epoch < seen.epoch) return fault("epoch-order", `epoch ${epoch} signs after epoch ${seen.epoch}`);
  const isOther = typeof inline === "string" && !isSamePem(inline, seen.keys.get(epoch)?.pem ?? "");
  return isOther ? fault("public-key-mismatch", `its key is not the one in the file for epoch ${epoch}`) : undefined;
}

async function signatureFault(
  { runId }: Chain,
  event: ChainEvent,
  keys: ReadonlyMap<number, Key>,
): Promise<string | undefined> {
  const { event_id: at, signer_epoch: epoch = 0, signature } = event;
  const key = keys.get(epoch)?.key;
  if (keys.size === 0)
    return `public-key-missing: events are signed, and the keys folder has no ${runId}.epoch-N.pub.pem`;
  if (!key) return `pub-key-missing-for-epoch-${epoch}-line-${at}: the keys folder has none`;
  const isValid =
    /^[0-9a-f]{128}$/.test(signature) &&
    (await new Promise((resolve) =>
      verify(null, Buffer.from(event.event_hash), key, Buffer.from(signature, "hex"), (error, valid) =>
        resolve(!error && valid),
      ),
    ));
  return isValid ? undefined : `signature-mismatch-line-${at}: Ed25519 verify failed against epoch-${epoch} pub key`;
}

function keysOf(chain: Chain): Map<number, Key> {
  const keys = new Map<number, Key>();
  for (const [epoch, file] of publicKeyFiles(chain)) {
    const pem = fs.readFileSync(file, "utf8");
    const key = readPublicKey(pem);
    if (key?.asymmetricKeyType === "ed25519") keys.set(epoch, { pem, key });
  }
  return keys;
}
