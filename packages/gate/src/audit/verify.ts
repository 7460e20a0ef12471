import path from "node:path";
import {
  type Chain,
  sealChain,
  segmentsOf,
  type Verification,
  verifyChain,
  verifyJournal,
  verifySealed,
} from "@proofmark/audit-chain";
import { writeFileAtomic } from "@proofmark/core";
import { withRepository } from "../open";
import { hasTrustedKey, readEnvelope, readKeys } from "./keys";
import { type ChainOptions, namedChain, noChain } from "./log";
import { journalOf } from "./record";

export interface SealOptions extends ChainOptions {
  /** The seal's file. Default: `seals/RUN.dsse.json`, beside the chain's `events`. */
  seal?: string | undefined;
  /** PEM files: the private key to seal with, or the public keys to trust. Default: from the environment. */
  keys?: readonly string[] | undefined;
}

export type AuditResult = Verification & {
  schemaVersion: 1;
  /** Set when a trusted key's seal was checked, or written. */
  seal?: { path: string; sealedAt?: string };
  /** What even a good result does not show. */
  unproved: string[];
};

const UNSEALED = [
  "that no events were cut off its end",
  "that it was not rewritten whole and signed again, since its keys lie beside it",
  "who added an unsigned workflow event, such as an approval",
];
const SEALED = ["that the events were true, or whole, before it was sealed"];

export async function auditVerify(options: SealOptions = {}): Promise<AuditResult> {
  const { keys = [], env } = options;
  const named = namedChain(options);
  if (options.seal === undefined && !(named && hasTrustedKey(keys, env)) && keys.length === 0) {
    const result = named
      ? await verifyChain(named)
      : await withRepository(options, ({ gitDirectory }) => verifyJournal(journalOf(gitDirectory)));
    return { schemaVersion: 1, ...result, unproved: result.ok ? UNSEALED.slice(0, named ? undefined : 2) : [] };
  }
  const chain = named ?? (await newestRecord(options));
  const [file, trusted] = [options.seal ?? usualSeal(chain), await readKeys("trusted", keys, env)];
  const read = await readEnvelope(file);
  if ("reason" in read) return { schemaVersion: 1, ok: false, ...read, unproved: [] };
  const result = await verifySealed(chain, read.envelope, trusted);
  if (!result.ok) return { schemaVersion: 1, ...result, unproved: [] };
  const { sealedAt, ...verified } = result;
  return { schemaVersion: 1, ...verified, seal: { path: file, sealedAt }, unproved: SEALED };
}

/** Writes nothing for a chain that does not verify. */
export async function auditSeal(options: SealOptions = {}): Promise<AuditResult> {
  const chain = namedChain(options) ?? (await newestRecord(options));
  const [key = ""] = await readKeys("signing", options.keys ?? [], options.env);
  const result = await sealChain(chain, key);
  if (!result.ok) return { schemaVersion: 1, ...result, unproved: [] };
  const { envelope, ...verified } = result;
  const file = options.seal ?? usualSeal(chain);
  await writeFileAtomic(file, `${JSON.stringify(envelope)}\n`);
  return { schemaVersion: 1, ...verified, seal: { path: file }, unproved: SEALED };
}

async function newestRecord(options: ChainOptions): Promise<Chain> {
  const chain = await withRepository(options, async ({ gitDirectory }) => segmentsOf(journalOf(gitDirectory)).at(-1));
  if (chain) return chain;
  throw noChain();
}

function usualSeal({ directory, runId }: Chain): string {
  return path.join(directory, "seals", `${runId}.dsse.json`);
}
