import fs from "node:fs";
import path from "node:path";
import { decodeText, ProofmarkError, unwritable, writeFileAtomic } from "@proofmark/core";

export interface FileChange {
  path: string;
  action: "create" | "update" | "delete";
  /** What it is for, as a phrase. */
  purpose: string;
  /** Undefined for a deletion. */
  content?: string;
  executable?: boolean;
}

/** All that a command would do. Making one changes nothing. */
export interface Plan {
  root: string;
  changes: FileChange[];
  /** Folders to remove afterwards, with all that is in them; and folders to remove if they are empty. */
  purge: string[];
  tidy: string[];
  /** What the user should know or do. */
  notes: string[];
}

const MAX_EDITED_BYTES = 1024 * 1024;

/** Exactly as it is on disk, so that an edit can leave the rest alone. Undefined when there is no such file. */
export function readExactly(file: string): string | undefined {
  if (!fs.existsSync(file)) return undefined;
  const stats = fs.statSync(file);
  const bytes = stats.isFile() && stats.size <= MAX_EDITED_BYTES ? fs.readFileSync(file) : undefined;
  const text = bytes?.toString();
  if (bytes && text !== undefined && !text.includes("\0") && Buffer.from(text).equals(bytes)) return text;
  const cause = !bytes
    ? "it is not a file of up to 1 MiB"
    : decodeText(bytes) === undefined
      ? "it is not text"
      : "it is not saved as UTF-8";
  throw new ProofmarkError("SETTINGS_INVALID", `Cannot edit ${file}: ${cause}.`, {
    help: "Save it as a UTF-8 file, then run the command again. Nothing was changed.",
  });
}

/** Undefined when the file holds that already. */
export function writing(file: string, content: string, purpose: string): FileChange | undefined {
  const before = readExactly(file);
  return before === content
    ? undefined
    : { path: file, action: before === undefined ? "create" : "update", purpose, content };
}

/** Carries a plan out. If one write fails, those before it are undone. */
export async function applyPlan({ changes, purge, tidy }: Plan): Promise<void> {
  const undo: (() => unknown)[] = [];
  try {
    for (const { path: file, content, executable } of changes) {
      const before = readExactly(file);
      const [firstMade] = missingFolders(file).slice(-1);
      undo.push(() =>
        before === undefined
          ? fs.rmSync(firstMade ?? file, { recursive: true, force: true })
          : writeFileAtomic(file, before),
      );
      if (content === undefined) remove(file, false);
      else await writeFileAtomic(file, content);
      if (executable) fs.chmodSync(file, 0o755);
    }
  } catch (error) {
    for (const step of undo.reverse())
      await Promise.resolve()
        .then(step)
        .catch(() => {});
    throw error;
  }
  for (const folder of purge) remove(folder, true);
  for (const folder of tidy.toSorted((a, b) => b.length - a.length)) {
    if (fs.existsSync(folder) && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
  }
}

function remove(file: string, recursive: boolean): void {
  try {
    fs.rmSync(file, { recursive, force: true });
  } catch (error) {
    throw unwritable(file, error);
  }
}

/** The folders that writing a file would make, innermost first. */
export function missingFolders(file: string): string[] {
  const parent = path.dirname(file);
  return fs.existsSync(parent) ? [] : [parent, ...missingFolders(parent)];
}
