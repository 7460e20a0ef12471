import type { FileRole, FileSource, LanguageId, NotMeasured } from "@proofmark/core";

export const FILE_STATUSES = ["added", "deleted", "modified", "renamed", "copied", "typechange"] as const;
export type FileStatus = (typeof FILE_STATUSES)[number];

export interface ChangedFile {
  status: FileStatus;
  /** A missing side is null. */
  oldPath: string | null;
  newPath: string | null;
  added: number;
  deleted: number;
  binary: boolean;
  /** Of the new path, or of the old one when the file was deleted. */
  language: LanguageId;
  role: FileRole;
}

export type Side = "base" | "head";

export type FileContent =
  | {
      status: "text";
      path: string;
      /** Decoded, with `\n` line ends. */
      text: string;
      /** Equal ids mean equal content, so that work on a blob can be kept. */
      id: string;
      /** Of this side: a rename can change both. */
      language: LanguageId;
      role: FileRole;
    }
  | { status: "absent" }
  /** Binary data, a link or a submodule: there is no text to judge. */
  | { status: "opaque" }
  /** There is text, and it cannot be had: too large, or a patch that does not hold the whole file. */
  | { status: "unavailable"; reason: string };

export interface ChangedLine {
  line: number;
  text: string;
}

/** One change, however it was obtained. */
export interface Change {
  /** Sorted by path. */
  files: readonly ChangedFile[];
  /** What the census itself could not see, such as a dirty submodule. */
  notMeasured: readonly NotMeasured[];
  read(file: ChangedFile, side: Side): Promise<FileContent>;
  /** Added lines are numbered as in the head, deleted ones as in the base. */
  lines(file: ChangedFile): Promise<{ added: ChangedLine[]; deleted: ChangedLine[] }>;
  /** The whole tree on each side. Undefined for a patch that is judged without its repository. */
  trees: Readonly<Record<Side, FileSource>> | undefined;
}

/** Where the file is now, or was last. */
export function pathOf(file: ChangedFile): string {
  return file.newPath ?? file.oldPath ?? "";
}
