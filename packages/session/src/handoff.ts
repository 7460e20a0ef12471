import fs from "node:fs";
import path from "node:path";
import {
  CACHE_DIRECTORY,
  type Environment,
  openCache,
  ProofmarkError,
  printable,
  readStored,
  shorten,
  writeStored,
} from "@proofmark/core";
import { findCheckout } from "@proofmark/diff-census";
import { currentSession } from "@proofmark/gate";

export interface Handoff {
  schemaVersion: 1;
  session: string;
  reason: string;
  requestedAt: number;
}

const FOLDER = "handoff";
const REASON_LENGTH = 500;

/** Asks the next stop to end the turn as NOT DONE. It is a request in the worktree, where a sandboxed agent can write. */
export function requestHandoff(options: {
  reason: string;
  repo?: string | undefined;
  session?: string | undefined;
  env?: Environment;
}): Handoff {
  const directory = path.resolve(options.repo ?? ".");
  const checkout = fs.existsSync(directory) ? findCheckout(directory) : undefined;
  if (!checkout) {
    throw new ProofmarkError("NOT_A_REPOSITORY", `${printable(directory)} is not inside a git repository.`, {
      help: "Run the command in the repository that you worked in, or name it with `--repo DIR`.",
    });
  }
  const session = currentSession(options.session, options.env);
  const handoff: Handoff = {
    schemaVersion: 1,
    session,
    reason: shorten(options.reason.trim(), REASON_LENGTH),
    requestedAt: Date.now(),
  };
  writeStored(path.join(openCache(checkout.root, FOLDER), `${session}.json`), handoff);
  return handoff;
}

/** The reason, if this turn asked. Gemini tells its shell no session, so a request without one counts too. */
export function pendingHandoff(root: string, session: string, since: number): string | undefined {
  const requests = filesOf(root, session).map((file) => readStored(file) as Partial<Handoff> | null | undefined);
  const request = requests.find((one) => Number(one?.requestedAt) >= since);
  return request ? printable(shorten(String(request.reason), REASON_LENGTH)) : undefined;
}

export function dropHandoff(root: string, session: string): void {
  for (const file of filesOf(root, session)) fs.rmSync(file, { force: true });
}

function filesOf(root: string, session: string): string[] {
  return [session, "standalone"].map((key) => path.join(root, CACHE_DIRECTORY, FOLDER, `${key}.json`));
}
