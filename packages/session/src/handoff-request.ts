import fs from "node:fs";
import path from "node:path";
import { type Environment, openCache, ProofmarkError, printable, shorten, writeStored } from "@proofmark/core";
import { findCheckout } from "@proofmark/diff-census";
import { currentSession, record } from "@proofmark/gate";

import { FOLDER, REASON_LENGTH } from "./handoff";
import { SessionStore } from "./store";

export interface Handoff {
  schemaVersion: 1;
  session: string;
  reason: string;
  requestedAt: number;
  /** False when the hooks know of no such session in this worktree, so that no stop is likely to read it. */
  sessionFound: boolean;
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
  const { sessions } = new SessionStore(checkout.gitDirectory).load().state;
  const handoff: Handoff = {
    schemaVersion: 1,
    session,
    reason: shorten(options.reason.trim(), REASON_LENGTH),
    requestedAt: Date.now(),
    // Any session's stop reads a request that names none.
    sessionFound: Object.entries(sessions).some(
      ([key, { phase }]) => key === session || (session === "standalone" && phase !== "ended"),
    ),
  };
  writeStored(path.join(openCache(checkout.root, FOLDER), `${session}.json`), handoff);
  await record(checkout.gitDirectory, "handoff", { session, reason: handoff.reason });
  return handoff;
}
