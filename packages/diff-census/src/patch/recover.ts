import { type FileSource, ProofmarkError } from "@proofmark/core";
import { blobId } from "../census/delta";
import { decodeLossless, encodeLossless } from "../lossless";
import { applyPatches, type Direction } from "./apply";
import { isEmptyBlob } from "./parse";
import type { FileHistory } from "./series";

/** Where the files that a patch was made from may be found. */
export interface Surroundings {
  /** The first one also stands for the files that the patch does not touch. */
  sources: readonly FileSource[];
  blob?(abbreviatedId: string): Promise<Uint8Array | undefined>;
}

/** A side on which the file does not exist is empty. */
export interface WholeFiles {
  base: Uint8Array;
  head: Uint8Array;
}

const NOTHING = new Uint8Array();

/** Both sides of a file in full, when that can be proved. */
export async function recoverFiles(history: FileHistory, surroundings: Surroundings): Promise<WholeFiles | undefined> {
  const { patches, first, last } = history;
  // A combined diff leaves out the hunks that came unchanged from one parent, so it cannot be applied.
  const hasAllHunks = patches.every(
    (patch) =>
      !patch.binary && !patch.combined && (patch.newPath || patch.hunks.length > 0 || isEmptyBlob(patch.oldId)),
  );
  const from = (bytes: Uint8Array, direction: Direction) => {
    const applied = hasAllHunks ? applyPatches(decodeLossless(bytes), patches, direction) : undefined;
    if (!applied) return undefined;
    const other = encodeLossless(applied.text);
    const files = direction === "forward" ? { base: bytes, head: other } : { base: other, head: bytes };
    return { files, evidence: applied.evidence };
  };
  if (hasAllHunks && first.oldPath === null) return from(NOTHING, "forward")?.files;
  if (hasAllHunks && last.newPath === null) return from(NOTHING, "reverse")?.files;

  const [olds, news] = await Promise.all([
    candidates(first.oldPath, first.oldId, surroundings),
    candidates(last.newPath, last.newId, surroundings),
  ]);
  const base = first.oldPath === null ? NOTHING : olds.find((bytes) => hasId(bytes, first.oldId));
  const head = last.newPath === null ? NOTHING : news.find((bytes) => hasId(bytes, last.newId));
  if (!hasAllHunks) return base && head && { base, head };
  const proved = (base && from(base, "forward")) ?? (head && from(head, "reverse"));
  if (proved) return proved.files;

  // With no id to go by, the fit that confirms the most lines wins. A rename alone has no lines to confirm.
  const needed = patches.some(({ hunks }) => hunks.length > 0) ? 1 : 0;
  return [...news.map((bytes) => from(bytes, "reverse")), ...olds.map((bytes) => from(bytes, "forward"))]
    .flatMap((fit) => (fit && fit.evidence >= needed ? [fit] : []))
    .sort((a, b) => b.evidence - a.evidence)[0]?.files;
}

async function candidates(path: string | null, id: string | undefined, from: Surroundings): Promise<Uint8Array[]> {
  if (path === null) return [];
  const reads = from.sources.map((source) =>
    source.read(path).catch((error) => {
      if (!(error instanceof ProofmarkError)) throw error;
      return undefined;
    }),
  );
  const found = await Promise.all([id === undefined ? undefined : from.blob?.(id), ...reads]);
  return found.filter((bytes) => bytes !== undefined);
}

function hasId(bytes: Uint8Array, id: string | undefined): boolean {
  return id !== undefined && (blobId(bytes).startsWith(id) || blobId(bytes, "sha256").startsWith(id));
}
