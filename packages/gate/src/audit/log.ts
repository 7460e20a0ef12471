import fs from "node:fs";
import path from "node:path";
import {
  type Chain,
  type ChainEvent,
  chainOfFile,
  chainOfRun,
  fileOf,
  readEvents,
  readJournal,
} from "@proofmark/audit-chain";
import { didYouMean, type Environment, ProofmarkError, parseDate, shorten } from "@proofmark/core";
import { findCheckout } from "@proofmark/diff-census";
import { type RepositoryOptions, withRepository } from "../open";
import { journalOf, RECORD_KINDS } from "./record";

/** A run's chain, by its file or by its IDs. With neither, Proofmark's own record is meant. */
export interface ChainOptions extends RepositoryOptions {
  file?: string | undefined;
  okrId?: string | undefined;
  runId?: string | undefined;
  /** For `MESH_PATH` and `REPO_PATH`. */
  env?: Environment;
}

export interface LogOptions extends ChainOptions {
  kinds?: readonly string[] | undefined;
  session?: string | undefined;
  /** A date. */
  since?: string | undefined;
  /** Only the newest, up to this many. */
  last?: number | undefined;
}

export interface AuditLog {
  schemaVersion: 1;
  /** Oldest first. They are not verified. */
  events: ChainEvent[];
  /** How many more matched. */
  omitted: number;
}

export function namedChain({ file, okrId, runId, repo, env = process.env }: ChainOptions): Chain | undefined {
  if (file !== undefined) {
    const chain = chainOfFile(file);
    return { ...chain, okrId: okrId ?? chain.okrId };
  }
  if (okrId === undefined && runId === undefined) return undefined;
  if (okrId === undefined || runId === undefined) throw noChain();
  const roots = { mesh: repo ?? (env.MESH_PATH || "."), repo: repo ?? (env.REPO_PATH || ".") };
  const named = chainOfRun({ okrId, runId }, roots);
  const start = runId.startsWith("IMPL-") ? roots.repo : roots.mesh;
  const above = foldersAbove(start).map((folder) => chainOfRun({ okrId, runId }, { mesh: folder, repo: folder }));
  return [named, ...above].find((chain) => fs.existsSync(fileOf(chain))) ?? named;
}

/** Up to the root of the repository that holds `folder`; none outside one. */
function foldersAbove(folder: string): string[] {
  const [folders, start]: [string[], string] = [[], path.resolve(folder)];
  const root = findCheckout(start)?.root ?? start;
  for (let at = start; at !== root; folders.push(at)) at = path.dirname(at);
  return folders;
}

export function noChain(): ProofmarkError {
  return new ProofmarkError("USAGE", "No run was named.", {
    help: "Name its chain's file, or give both --okr ID and --run ID.",
  });
}

export async function auditLog(options: LogOptions = {}): Promise<AuditLog> {
  const { kinds = [], session, last = Infinity } = options;
  const since = options.since === undefined ? "" : parseDate(options.since, "--since");
  const chain = namedChain(options);
  const known: readonly string[] = chain ? Object.keys(chain.kinds) : RECORD_KINDS;
  const unknown = kinds.find((kind) => !known.includes(kind));
  if (unknown !== undefined) {
    throw new ProofmarkError("USAGE", `"${shorten(unknown, 60)}" is not a kind of event.`, {
      help: `${didYouMean(unknown, known)}The kinds are: ${known.join(", ")}.`,
    });
  }
  if (chain && !fs.existsSync(fileOf(chain))) {
    throw new ProofmarkError("CHAIN_MISSING", `There is no chain at ${fileOf(chain)}.`, {
      help: "Check the IDs, or name the folder that holds the run with `--repo DIR`.",
    });
  }
  const source = chain
    ? readEvents(chain)
    : readJournal(await withRepository(options, async ({ gitDirectory }) => journalOf(gitDirectory)));
  let [events, matched]: [ChainEvent[], number] = [[], 0];
  for await (const event of source) {
    const isWanted =
      (kinds.length === 0 || kinds.includes(event.event_kind)) &&
      event.ts >= since &&
      (session ?? event.intent_thread_uuid) === event.intent_thread_uuid;
    if (!isWanted) continue;
    matched++;
    if (events.push(event) > 2 * last) events = events.slice(-last);
  }
  events = events.slice(-last);
  return { schemaVersion: 1, events, omitted: matched - events.length };
}
