import fs from "node:fs";
import path from "node:path";
import { ageOf, listDirectory, openCache, readCached, writeStored } from "@proofmark/core";
import * as z from "zod";
import { type Check, digestOfCheck } from "./definition";
import { checkResultSchema } from "./result";

const FOLDER = "evidence";
const KEPT_RECORDS = 200;

/** The last result of one command on one tree, whoever ran it and in whatever environment. */
const evidenceSchema = z.object({
  schemaVersion: z.literal(1),
  outcome: checkResultSchema.omit({ id: true, required: true, command: true }),
  /** The tree that `outcome.baseTests` is about. */
  base: z.string().nullable(),
  cacheKey: z.string().optional(),
});

export type Evidence = z.infer<typeof evidenceSchema>;

/** A damaged record, or one of a later format, is none. */
export function readEvidence(root: string, check: Check, tree: string): Evidence | undefined {
  return evidenceSchema.safeParse(readCached(root, `${FOLDER}/${nameOf(check, tree)}`)).data;
}

export function writeEvidence(
  root: string,
  check: Check,
  tree: string,
  evidence: Omit<Evidence, "schemaVersion">,
): void {
  const folder = openCache(root, FOLDER);
  writeStored(path.join(folder, nameOf(check, tree)), { schemaVersion: 1, ...evidence });
  const files = listDirectory(folder).map((name) => path.join(folder, name));
  if (files.length <= KEPT_RECORDS) return;
  const byAge = files.map((file) => ({ file, age: ageOf(file) })).sort((a, b) => a.age - b.age);
  for (const { file } of byAge.slice(KEPT_RECORDS / 2)) fs.rmSync(file, { recursive: true, force: true });
}

function nameOf(check: Check, tree: string): string {
  return `${digestOfCheck(check)}-${tree}.json`;
}
