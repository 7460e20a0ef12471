import { sign } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { messageOf, ProofmarkError, sha256, withLock } from "@proofmark/core";
import { type Chain, fileOf, originOf } from "./chain";
import { type ChainEvent, hashOf } from "./event";
import { signerFor } from "./keys";
import { damaged, isWide, lineBefore, MAX_LINE_BYTES, parseEvent, WIDE } from "./lines";

export interface NewEvent {
  kind: string;
  payload: Record<string, unknown>;
  phase: string;
  intentThreadUuid: string;
}

export interface AppendOptions {
  /** Where private keys are kept. Default: a folder of this user's in the temporary directory. */
  keysDirectory?: string | undefined;
  /** False does not wait for the disk, which a killed process survives and a power cut may not. Default: true. */
  durable?: boolean;
  /** For the lock. Default: 30 seconds. */
  waitMs?: number;
}

export interface Appended {
  chainHead: string;
  eventId: number;
  /** Whether the event is signed. */
  sealed: boolean;
  /** The file, beside the chain, that now holds a line which a killed writer left unfinished. */
  setAside?: string;
}

interface TornLine {
  file: string;
  bytes: number;
  sha256: string;
}

/**
 * Adds one event, at the same cost whatever the chain's length. Given a function, it calls that while it holds the
 * lock, so that a decision which rests on earlier events cannot be overtaken.
 */
export async function appendEvent(
  chain: Chain,
  event: NewEvent | (() => Promise<NewEvent>),
  options: AppendOptions = {},
): Promise<Appended> {
  const file = fileOf(chain);
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    const work = async () => {
      if (typeof event !== "function") return write(chain, event, options);
      // The function may read the chain, so it must find it mended.
      const torn = fs.existsSync(file)
        ? withChainFile(file, (descriptor) => recoverTail(descriptor, file).torn)
        : undefined;
      return write(chain, await event(), options, torn);
    };
    return await withLock(`${file}.lock`, work, { waitMs: options.waitMs ?? 30_000 });
  } catch (cause) {
    if (cause instanceof ProofmarkError || (cause as NodeJS.ErrnoException).code === undefined) throw cause;
    throw new ProofmarkError("CHAIN_UNWRITABLE", `Cannot append to ${file}: ${messageOf(cause)}`, {
      help: "Check that the folder can be written, and that the disk has room.",
      cause,
    });
  }
}

function write(
  chain: Chain,
  given: NewEvent,
  { keysDirectory, durable = true }: AppendOptions,
  tornEarlier?: TornLine,
): Appended {
  const file = fileOf(chain);
  const origin = originOf(chain, given.kind);
  if (!origin)
    throw invalid(`"${given.kind}" is not a kind of event`, `Use one of: ${Object.keys(chain.kinds).join(", ")}.`);
  const payload = asStored(given.payload);
  return withChainFile(file, (descriptor) => {
    const { last, torn = tornEarlier } = recoverTail(descriptor, file);
    const signer = origin === "workflow" ? undefined : signerFor(chain, keysDirectory);
    const opensEpoch = signer && (signer.isNew || !last || (last.signer_epoch ?? signer.epoch) !== signer.epoch);
    const event: ChainEvent = {
      event_id: (last?.event_id ?? 0) + 1,
      ts: new Date().toISOString(),
      okr_id: chain.okrId ?? "",
      run_id: chain.runId,
      intent_thread_uuid: given.intentThreadUuid,
      phase: given.phase,
      event_kind: given.kind,
      payload: { ...payload, ...(torn && { torn_line_set_aside: torn }), emitted_by: origin },
      prev_event_hash: last?.event_hash ?? null,
      public_key: opensEpoch ? signer.publicPem : null,
      event_hash: "",
      signature: "",
      ...(signer && { signer_epoch: signer.epoch }),
    };
    event.event_hash = hashOf(event);
    if (signer) event.signature = sign(null, Buffer.from(event.event_hash), signer.key).toString("hex");
    const line = JSON.stringify(event);
    if (Buffer.byteLength(line) > MAX_LINE_BYTES)
      throw invalid("The event is larger than 8 MiB", "Shorten its phase and its thread's ID.");
    writeLine(descriptor, line, durable);
    return {
      chainHead: event.event_hash,
      eventId: event.event_id,
      sealed: signer !== undefined,
      ...(torn && { setAside: torn.file }),
    };
  });
}

function withChainFile<T>(file: string, work: (descriptor: number) => T): T {
  const { O_RDWR, O_CREAT, O_APPEND, O_NOFOLLOW = 0 } = fs.constants;
  const descriptor = fs.openSync(file, O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW);
  try {
    return work(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** What is hashed must be what a reader gets back: no undefined, no NaN, no dates. */
function asStored(payload: NewEvent["payload"]): NewEvent["payload"] {
  let [depth, values] = [0, 0];
  for (let level: unknown[] = [payload]; level.length > 0 && depth <= 100 && values <= 200_000; depth++) {
    level = level.flatMap((value) => (typeof value === "object" && value !== null ? Object.values(value) : []));
    values += level.length;
  }
  const text = depth > 100 || values > 200_000 ? undefined : JSON.stringify(payload);
  if (text !== undefined && Buffer.byteLength(text) <= MAX_LINE_BYTES / 2) return JSON.parse(text);
  throw invalid(
    "The payload is larger than 4 MiB, holds more than 200,000 values, or is nested more than 100 deep",
    "Record a digest of it instead.",
  );
}

/** A write that fails half way, as on a full disk, is taken back. */
function writeLine(descriptor: number, line: string, durable: boolean): void {
  const { size } = fs.fstatSync(descriptor);
  try {
    fs.writeFileSync(descriptor, `${line}\n`);
    if (durable) fs.fdatasyncSync(descriptor);
  } catch (error) {
    fs.ftruncateSync(descriptor, size);
    throw error;
  }
}

/** The last event. An unfinished line after it was never acknowledged: it is copied aside, and only then cut off. */
function recoverTail(descriptor: number, file: string): { last?: ChainEvent; torn?: TornLine } {
  const { size } = fs.fstatSync(descriptor);
  const line = lineBefore(descriptor, size);
  if (!line) return {};
  const last = parseEvent(line.text);
  if (last && Number.isInteger(last.event_id) && typeof last.event_hash === "string") {
    if (!line.text.endsWith("\n")) fs.writeFileSync(descriptor, "\n");
    return { last };
  }
  if (last) throw damaged(file, "the last line is not an event");
  const start = Buffer.alloc(2);
  fs.readSync(descriptor, start, 0, start.length, 0);
  if (isWide(start)) throw damaged(file, `no event can be read: ${WIDE}`);
  const bytes = Buffer.alloc(size - line.start);
  const earlier = lineBefore(descriptor, line.start);
  if (bytes.length > MAX_LINE_BYTES || (earlier && !parseEvent(earlier.text)))
    throw damaged(file, "the last lines are not events");
  fs.readSync(descriptor, bytes, 0, bytes.length, line.start);
  const digest = sha256(bytes);
  const aside = `${file}.torn-${digest.slice(0, 12)}`;
  fs.writeFileSync(aside, bytes, { flush: true });
  fs.ftruncateSync(descriptor, line.start);
  return {
    ...recoverTail(descriptor, file),
    torn: { file: path.basename(aside), bytes: bytes.length, sha256: digest },
  };
}

function invalid(cause: string, help: string): ProofmarkError {
  return new ProofmarkError("EVENT_INVALID", `${cause}.`, { help });
}
