import type { FileSource } from "@proofmark/core";
import { assembleChange } from "../census/assemble";
import { mapInBatches } from "../census/batches";
import { type Content, type Delta, kindOfMode, type Version } from "../census/delta";
import { versionOf } from "../census/in-memory";
import type { FileStatus } from "../change";
import { isCode, languageOf } from "../classify/language";
import type { Comparison } from "../comparison";
import type { FilePatch } from "./file-patch";
import { overlay } from "./overlay";
import { readPatch } from "./parse";
import { recoverFiles, type Surroundings } from "./recover";
import { type FileHistory, historiesOf } from "./series";

const PARTIAL: Content = { status: "unavailable", reason: "the patch does not hold the whole file" };
const HIDDEN: Content = { status: "unavailable", reason: "the patch treats it as binary, and does not show its text" };
/** A NUL is all that it takes to be read as binary data. */
const BINARY: Content = { ...HIDDEN, start: Uint8Array.of(0) };

/** Judges a patch with no repository. Whole files are recovered from `surroundings` where the hunks fit them. */
export function comparePatch(patch: Uint8Array, surroundings?: FileSource): Promise<Comparison> {
  return patchComparison(patch, { sources: surroundings ? [surroundings] : [] });
}

export async function patchComparison(patch: Uint8Array, surroundings: Surroundings): Promise<Comparison> {
  const { files, notMeasured } = readPatch(patch);
  const deltas = await mapInBatches(historiesOf(files), (history) => deltaOf(history, surroundings));
  const [under] = surroundings.sources;
  const trees = under && { base: overlay(under, deltas, "base"), head: overlay(under, deltas, "head") };
  if (files.some(({ combined }) => combined)) {
    notMeasured.push({ what: "the merge's other changes", reason: "a combined diff leaves out what merged cleanly" });
  }
  return {
    change: await assembleChange(deltas, trees, notMeasured),
    base: { source: "patch", tree: null, reason: "the old side of the patch" },
    head: { source: "patch", tree: null },
    target: undefined,
  };
}

async function deltaOf(history: FileHistory, surroundings: Surroundings): Promise<Delta> {
  const { patches, first, last } = history;
  const whole = await recoverFiles(history, surroundings);
  const binary = patches.some((patch) => patch.binary);
  // Git calls UTF-16 and `-diff` sources binary too, and those must not pass for images.
  const isHidden = binary && isCode(languageOf(last.newPath ?? first.oldPath ?? ""));
  const missing = binary ? (isHidden ? HIDDEN : BINARY) : PARTIAL;
  const version = (path: string | null, mode?: string, bytes?: Uint8Array): Version | undefined => {
    if (path === null) return undefined;
    const kind = kindOfMode(mode);
    return bytes ? versionOf(path, kind, bytes) : { path, kind, id: "", load: async () => missing };
  };
  const base = version(first.oldPath, first.oldMode, whole?.base);
  const head = version(last.newPath, last.newMode, whole?.head);
  const delta: Delta = { status: statusOf(first, base, head), base, head };
  if (!whole && isHidden) return { ...delta, counts: { added: 0, deleted: 0, binary: true } };
  const hunksTellAll = patches.length === 1 && !binary && !first.combined;
  return whole && !hunksTellAll ? delta : { ...delta, lines: linesOf(patches) };
}

function statusOf(first: FilePatch, base: Version | undefined, head: Version | undefined): FileStatus {
  if (!base) return "added";
  if (!head) return "deleted";
  if (base.path !== head.path) return first.status === "copied" ? "copied" : "renamed";
  return base.kind === head.kind ? "modified" : "typechange";
}

function linesOf(patches: readonly FilePatch[]): NonNullable<Delta["lines"]> {
  const changed: NonNullable<Delta["lines"]> = { added: [], deleted: [] };
  for (const hunk of patches.flatMap(({ hunks }) => hunks)) {
    const next = { deleted: hunk.oldStart, added: hunk.newStart };
    for (const { kind, text } of hunk.lines) {
      if (kind !== "context") changed[kind].push({ line: next[kind], text: text.replace(/^\ufeff|\r?\n$/g, "") });
      if (kind !== "added") next.deleted++;
      if (kind !== "deleted") next.added++;
    }
  }
  return changed;
}
