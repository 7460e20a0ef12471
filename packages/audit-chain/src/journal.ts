import fs from "node:fs";
import path from "node:path";
import { listDirectory, withLock } from "@proofmark/core";
import { type AppendOptions, appendEvent, type NewEvent } from "./append";
import { type Chain, fileOf } from "./chain";
import type { ChainEvent } from "./event";
import { publicKeyFiles } from "./keys";
import { readEvents } from "./lines";
import { type Verification, verifyChain } from "./verify";

/** A record that never ends, kept as a series of chains of which the oldest are dropped. */
export interface Journal extends Pick<Chain, "directory" | "okrId" | "kinds"> {
  /** A chain that has reached this size is followed by a new one. */
  segmentBytes: number;
  keptSegments: number;
}

/** Oldest first. */
export function segmentsOf(journal: Journal): Chain[] {
  const names = listDirectory(path.join(journal.directory, "events")).filter((name) =>
    /^record-\d{6}\.jsonl$/.test(name),
  );
  return names.sort().map((name) => ({ ...journal, runId: path.parse(name).name }));
}

/** Each chain's first event names the head of the one before, so that none can be cut or replaced unseen. */
export function appendToJournal(journal: Journal, event: NewEvent, options: AppendOptions = {}): Promise<void> {
  const work = async (): Promise<void> => {
    const segments = segmentsOf(journal);
    const last = segments.at(-1);
    const size = last ? fs.statSync(fileOf(last)).size : 0;
    if (last && size > 0 && size < journal.segmentBytes) {
      const appended = await appendEvent(last, event, options).catch((error) => {
        if (error.code !== "CHAIN_DAMAGED") throw error;
      });
      if (appended) return;
    }
    const before = size > 0 ? last : segments.at(-2);
    const number = Number(before?.runId.slice(-6) ?? 0) + 1;
    const payload = { ...event.payload, ...(before && { previous_head: await headOf(before) }) };
    await appendEvent(
      { ...journal, runId: `record-${String(number).padStart(6, "0")}` },
      { ...event, payload },
      options,
    );
    for (const old of segmentsOf(journal).slice(0, -journal.keptSegments)) {
      for (const file of [fileOf(old), ...publicKeyFiles(old).values()]) fs.rmSync(file, { force: true });
    }
  };
  return withLock(path.join(journal.directory, "lock"), work, options);
}

export async function* readJournal(journal: Journal): AsyncGenerator<ChainEvent> {
  for (const segment of segmentsOf(journal)) yield* readEvents(segment);
}

export async function verifyJournal(journal: Journal): Promise<Verification> {
  let whole: Verification = { ok: false, reason: "audit-jsonl-missing: nothing has been recorded" };
  for (const segment of segmentsOf(journal)) {
    const result = await verifyChain(segment);
    if (!result.ok) return { ok: false, reason: `${result.reason} (in ${segment.runId})` };
    for await (const { payload } of readEvents(segment)) {
      if (whole.ok && payload.previous_head !== whole.chainHead)
        return { ok: false, reason: `segment-mismatch: ${segment.runId} does not follow the chain before it` };
      break;
    }
    whole = { ...result, eventCount: result.eventCount + (whole.ok ? whole.eventCount : 0) };
  }
  return whole;
}

/** Null for a chain that cannot be read to its end, which verifying will show. */
async function headOf(chain: Chain): Promise<string | null> {
  let head: string | null = null;
  try {
    for await (const event of readEvents(chain)) head = event.event_hash;
    return head;
  } catch {
    return null;
  }
}
