import { MAX_FILE_BYTES, type MemoryFiles, memorySource } from "@proofmark/core";
import type { Change } from "../change";
import { assembleChange } from "./assemble";
import { blobId, type Content, deltaAt, START_BYTES, tooLarge, type Version } from "./delta";
import { detectRenames } from "./renames";

/** The change between two sets of files, with no git and no disk. */
export async function changeBetween(base: MemoryFiles, head: MemoryFiles): Promise<Change> {
  const [before, after] = [versionsOf(base), versionsOf(head)];
  const paths = new Set([...before.keys(), ...after.keys()]);
  const deltas = [...paths].flatMap((path) => deltaAt(before.get(path), after.get(path)));
  return assembleChange(await detectRenames(deltas), { base: memorySource(base), head: memorySource(head) });
}

export function versionOf(path: string, kind: Version["kind"], bytes: Uint8Array): Version {
  const content: Content =
    bytes.length > MAX_FILE_BYTES
      ? { status: "unavailable", reason: tooLarge(bytes.length), start: bytes.subarray(0, START_BYTES) }
      : { status: "whole", bytes };
  return { path, kind, id: blobId(bytes), load: async () => content };
}

function versionsOf(files: MemoryFiles): Map<string, Version> {
  return new Map(
    Object.entries(files).map(([path, content]) => {
      const isFile = typeof content === "string" || content instanceof Uint8Array;
      return [path, versionOf(path, isFile ? "file" : "symlink", Buffer.from(isFile ? content : content.symlink))];
    }),
  );
}
