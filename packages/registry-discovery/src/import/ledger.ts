import { ProofmarkError } from "@proofmark/core";
import * as z from "zod";
import type { Draft } from "./draft";
import { keyOf, likeness, wordingOf } from "./identity";

export const LEDGER_KEY = "imported";
export const LEDGER_VERSION = 1;
const MIN_LIKENESS = 0.6;

const entrySchema = z.object({ guide: z.string(), title: z.string(), paths: z.array(z.string()).optional() });
const ledgerSchema = z.object({
  version: z.literal([LEDGER_VERSION, `${LEDGER_VERSION}`]),
  drafts: z.record(z.string(), entrySchema),
});

/** A rule as it was last drafted. What differs from it in the registry is the user's edit. */
export type Entry = z.infer<typeof entrySchema>;

export function readLedger(value: unknown, path: string): Map<string, Entry> {
  if (value === undefined) return new Map();
  const { data } = ledgerSchema.safeParse(value);
  if (data) return new Map(Object.entries(data.drafts));
  throw new ProofmarkError(
    "REGISTRY_INVALID",
    `${path}: \`${LEDGER_KEY}\` is damaged, or was written by a later version.`,
    {
      help: "Restore it from git, or upgrade Proofmark. Nothing was changed.",
    },
  );
}

/** The ID that each draft had before: by the same words first, and then by the likest, where `mayBeReworded`. */
export function earlierIds(
  drafts: readonly Draft[],
  ledger: ReadonlyMap<string, Entry>,
  mayBeReworded: (entry: Entry) => boolean,
): Map<Draft, string> {
  const byKey = new Map([...ledger].map(([id, { title }]) => [keyOf(title), id]));
  const ids = new Map<Draft, string>();
  for (const draft of drafts) {
    const id = byKey.get(keyOf(draft.title));
    if (id !== undefined) ids.set(draft, id);
  }
  const used = new Set(ids.values());
  const free = [...ledger]
    .filter(([id, entry]) => !used.has(id) && mayBeReworded(entry))
    .map(([id, { title }]) => ({ id, wording: wordingOf(title) }));
  const pairs = drafts
    .filter((draft) => !ids.has(draft))
    .flatMap((draft) => {
      const own = wordingOf(draft.title);
      const scored = free.map(({ id, wording }) => ({ draft, id, score: likeness(own, wording) }));
      return scored.filter(({ score }) => score >= MIN_LIKENESS);
    });
  for (const { draft, id } of pairs.sort((a, b) => b.score - a.score)) {
    if (ids.has(draft) || used.has(id)) continue;
    ids.set(draft, id);
    used.add(id);
  }
  return ids;
}
