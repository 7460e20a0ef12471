import { createHash } from "node:crypto";
import type { FileEntry } from "@proofmark/core";
import type { Change, FileStatus } from "../change";

/** How much of a file that is too large is kept. */
export const START_BYTES = 8000;

export type Content =
  | { status: "whole"; bytes: Uint8Array }
  /** `start` is there when the first bytes could be read, which is enough to tell text from binary data. */
  | { status: "unavailable"; reason: string; start?: Uint8Array };

/** One side of a changed file. */
export interface Version {
  path: string;
  id: string;
  kind: Exclude<FileEntry["kind"], "directory">;
  executable?: boolean;
  load(): Promise<Content>;
}

/** A changed file, before it is classified. */
export interface Delta {
  status: FileStatus;
  base?: Version;
  head?: Version;
  /** Given when the origin of the change has them already; else they are worked out from the contents. */
  counts?: { added: number; deleted: number; binary: boolean };
  lines?: Awaited<ReturnType<Change["lines"]>>;
}

export function kindOfMode(mode: string | undefined): Version["kind"] {
  if (mode === "160000") return "submodule";
  return mode === "120000" ? "symlink" : "file";
}

/** The id that git gives to these bytes. */
export function blobId(bytes: Uint8Array, algorithm: "sha1" | "sha256" = "sha1"): string {
  return createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** What happened to one path; nothing, when both sides are the same. */
export function deltaAt(base: Version | undefined, head: Version | undefined): Delta[] {
  if (!base) return head ? [{ status: "added", head }] : [];
  if (!head) return [{ status: "deleted", base }];
  if (base.kind !== head.kind) return [{ status: "typechange", base, head }];
  return base.id === head.id && base.executable === head.executable ? [] : [{ status: "modified", base, head }];
}

export function tooLarge(size: number): string {
  return `it is too large to read (${(size / 2 ** 20).toFixed(1)} MiB)`;
}
