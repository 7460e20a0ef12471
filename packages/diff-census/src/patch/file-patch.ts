import type { FileStatus } from "../change";

export interface HunkLine {
  kind: "context" | "added" | "deleted";
  /** With its line end, unless it is a file's last line and has none. */
  text: string;
}

export interface Hunk {
  /** The number of the hunk's first line on each side; on a side with no lines, of the line that follows. */
  oldStart: number;
  newStart: number;
  lines: HunkLine[];
}

/** What a patch says about one file. A combined diff is read against the merge's first parent. */
export interface FilePatch {
  status: Exclude<FileStatus, "typechange">;
  /** A missing side is null. */
  oldPath: string | null;
  newPath: string | null;
  oldMode?: string;
  newMode?: string;
  /** Blob ids, usually abbreviated. */
  oldId?: string;
  newId?: string;
  binary: boolean;
  combined: boolean;
  hunks: Hunk[];
}
