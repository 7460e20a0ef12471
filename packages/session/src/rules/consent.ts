import fs from "node:fs";
import path from "node:path";
import { readStored, writeStored } from "@proofmark/core";
import type { Checkout } from "@proofmark/diff-census";
import { stateDirectory } from "@proofmark/gate";

/** A line of its own, so that quoting our refusal allows nothing. */
const GRANT = /^[\s`]*proofmark allow ([a-z, -]+?)[\s`.]*$/gim;

const fileOf = ({ gitDirectory }: Checkout, session: string): string =>
  path.join(stateDirectory(gitDirectory), "allowed", `${session}.json`);

/** Only the user writes a prompt. What it allows holds until the next one. */
export function noteConsent(checkout: Checkout, session: string, prompt: string): void {
  const acts = [...prompt.matchAll(GRANT)].flatMap(([, list = ""]) => list.toLowerCase().split(/[, ]+/));
  if (acts.length > 0) writeStored(fileOf(checkout, session), acts);
  else if (fs.existsSync(fileOf(checkout, session)))
    fs.rmSync(fileOf(checkout, session), { recursive: true, force: true });
}

export function allowedActs(checkout: Checkout, session: string): unknown[] {
  return [readStored(fileOf(checkout, session)) ?? []].flat();
}
