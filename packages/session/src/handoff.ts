import fs from "node:fs";
import path from "node:path";
import { CACHE_DIRECTORY, isBehindLink, printable, readStored, shorten } from "@proofmark/core";
import type { Handoff } from "./handoff-request";

export const FOLDER = "handoff";
export const REASON_LENGTH = 500;

/** The reason, if this turn asked. Gemini tells its shell no session, so a request without one counts too. */
export function pendingHandoff(root: string, session: string, since: number): string | undefined {
  const requests = filesOf(root, session).map((file) => readStored(file) as Partial<Handoff> | null | undefined);
  const request = requests.find((one) => Number(one?.requestedAt) >= since);
  return request ? printable(shorten(String(request.reason), REASON_LENGTH)) : undefined;
}

export function dropHandoff(root: string, session: string): void {
  for (const file of filesOf(root, session)) fs.rmSync(file, { recursive: true, force: true });
}

function filesOf(root: string, session: string): string[] {
  return [session, "standalone"]
    .map((key) => path.join(root, CACHE_DIRECTORY, FOLDER, `${key}.json`))
    .filter((file) => !isBehindLink(root, file));
}
