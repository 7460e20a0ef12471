import fs from "node:fs";
import path from "node:path";
import { type Environment, openCache, ProofmarkError, printable, shorten, writeStored } from "@proofmark/core";
import { findCheckout } from "@proofmark/diff-census";
import { currentSession, record } from "@proofmark/gate";

import { FOLDER, REASON_LENGTH } from "./handoff";

export interface Handoff {
  schemaVersion: 1;
  session: string;
  reason: string;
  requestedAt: number;
}

/** Asks the next stop to end the turn as NOT DONE. It is a request in the worktree, where a sandboxed agent can write. */
export async function requestHandoff(options: {
  reason: string;
  repo?: string | undefined;
  session?: string | undefined;
  env?: Environment;
}): Promise<Handoff> {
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
  await record(checkout.gitDirectory, "handoff", { session, reason: handoff.reason });
  return handoff;
}
