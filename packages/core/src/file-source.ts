import { decodeText } from "./text";

export interface FileEntry {
  name: string;
  kind: "file" | "directory" | "symlink" | "submodule";
}

/**
 * A tree of files: a commit, a snapshot, a folder. Paths are relative, with forward slashes; the root is "".
 * As in git, links are never followed: reading one gives its target.
 */
export interface FileSource {
  /** A directory's direct children, sorted by name; undefined when the path is not a directory. */
  list(directory: string): Promise<FileEntry[] | undefined>;
  /** Undefined when the path is not a file or a link. Throws `FILE_TOO_LARGE` past `MAX_FILE_BYTES`. */
  read(path: string): Promise<Uint8Array | undefined>;
}

/** No file larger than this is read into memory. */
export const MAX_FILE_BYTES = 4 * 1024 * 1024;

/** Undefined when the file is missing or binary. */
export async function readText(source: FileSource, path: string): Promise<string | undefined> {
  const bytes = await source.read(path);
  return bytes && decodeText(bytes);
}
