import path from "node:path";
import { ProofmarkError, sha256 } from "@proofmark/core";
import type { Before } from "@proofmark/hosts";
import { readExactly } from "./plan";

const RECORD = ".proofmark/installed.json";

/** What `init` added, so that `uninstall` can take exactly that away. Paths count from the root, or from the home. */
export interface Installed {
  schemaVersion: 1;
  /** Files that it made, with a digest of what it wrote. */
  files: Record<string, string>;
  /** Settings that were there, and that it added to. */
  settings: Record<string, Before>;
  folders: string[];
}

export function recordFile(base: string): string {
  return path.join(base, RECORD);
}

export function readRecord(base: string): Installed {
  const text = readExactly(recordFile(base));
  if (text === undefined) return { schemaVersion: 1, files: {}, settings: {}, folders: [] };
  try {
    const { schemaVersion, files, settings, folders } = JSON.parse(text.replace(/^\ufeff/, ""));
    const isSound = schemaVersion === 1 && Object.values<Before>(settings).every(({ containers }) => containers);
    if (isSound) return { schemaVersion, files: { ...files }, settings, folders: folders.map(String) };
  } catch {
    // Reported below, like a wrong shape.
  }
  throw new ProofmarkError("SETTINGS_INVALID", `${recordFile(base)} is damaged, or was written by a later version.`, {
    help: "Restore it from git, or delete it, then run the command again. Nothing was changed.",
  });
}

/** The files that `init` wrote or added to, this record among them. */
export function namesIn({ files, settings }: Installed): string[] {
  const names = Object.keys({ ...settings, ...files });
  return names.length > 0 ? [...names, RECORD] : [];
}

export function nameIn(base: string, file: string): string {
  return path.relative(base, file).replaceAll("\\", "/");
}

/** A checkout may change the line ends. */
export function digestOf(text: string): string {
  return sha256(text.replaceAll("\r\n", "\n")).slice(0, 16);
}
