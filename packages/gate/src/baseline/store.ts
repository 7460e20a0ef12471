import fs from "node:fs";
import path from "node:path";
import { listDirectory, readStored, writeStored } from "@proofmark/core";
import type { Repository, Span } from "@proofmark/diff-census";

/** The worktree as a session found it. */
export interface Baseline {
  schemaVersion: 1;
  session: string;
  tree: string;
  /** What HEAD was; null before the first commit. */
  commit: string | null;
  takenAt: string;
  /** The folder of objects that holds the tree. */
  store: string;
  /** Set on a hook's baseline: what a pull, rebase or switch brings in later is not the session's work. */
  follows?: true;
  /** Other people's edits that the tree could not take in. Their findings are not the session's either. */
  others?: Span[];
}

const isObjectId = (value: unknown): boolean =>
  typeof value === "string" && /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(value);

/** Each linked worktree has a git directory, and so baselines, of its own. */
export function stateDirectory(gitDirectory: string): string {
  return path.join(gitDirectory, "proofmark");
}

const FOLDER_NAME = /^(activity|allowed|audit|baselines|cleared|fired|objects|reports|visits)$/;

/**
 * Removes from a state directory, down to `depth`, what we never put there and must not write or delete through: links,
 * and anything else in the place of a folder.
 */
export function repairState(directory: string, depth = 3): void {
  const stats = fs.lstatSync(directory, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory()) fs.rmSync(directory, { force: true });
  else if (stats && depth > 0) removeStrays(directory, depth);
}

function removeStrays(directory: string, depth: number): void {
  let entries: fs.Dirent[] = [];
  try {
    entries = fs.readdirSync(directory, { withFileTypes: true });
  } catch {
    // Another process has just removed it.
  }
  for (const entry of entries) {
    if (entry.isDirectory()) {
      if (depth > 1) removeStrays(path.join(directory, entry.name), depth - 1);
    } else if (!entry.isFile() || FOLDER_NAME.test(entry.name)) {
      fs.rmSync(path.join(directory, entry.name), { force: true });
    }
  }
}

/** One folder of baselines. Whoever writes must hold its `lock`. */
export class BaselineStore {
  readonly lock: string;

  constructor(readonly directory: string) {
    this.lock = path.join(directory, "lock");
  }

  fileOf(session: string): string {
    return path.join(this.directory, "baselines", `${session}.json`);
  }

  reportOf(session: string): string {
    return path.join(this.directory, "reports", `${session}.json`);
  }

  objectsOf({ store }: Pick<Baseline, "store">): string {
    return path.join(this.directory, "objects", store);
  }

  /** Undefined when there is none. Null when it is damaged, of a later format, or another session's. */
  read(session: string): Baseline | null | undefined {
    const value = readStored(this.fileOf(session)) as Partial<Baseline> | null | undefined;
    if (value === undefined) return undefined;
    const isSound =
      value?.schemaVersion === 1 &&
      value.session === session &&
      isObjectId(value.tree) &&
      (value.commit === null || isObjectId(value.commit)) &&
      typeof value.takenAt === "string" &&
      /^\d{4}-/.test(value.takenAt) &&
      !Number.isNaN(Date.parse(value.takenAt)) &&
      typeof value.store === "string" &&
      /^[\d-]+$/.test(value.store) &&
      (value.others === undefined || Array.isArray(value.others)) &&
      (value.others ?? []).every((span) => isObjectId(span?.from) && isObjectId(span.to));
    return isSound ? (value as Baseline) : null;
  }

  /** The record comes last, so that a kill at any moment leaves the old baseline or the new one. */
  async keep(
    repository: Repository,
    taken: Pick<Baseline, "session" | "tree" | "commit" | "follows">,
  ): Promise<Baseline> {
    const takenAt = new Date().toISOString();
    // One a day, so that links to packs which git has since replaced do not pile up.
    const baseline: Baseline = { schemaVersion: 1, ...taken, takenAt, store: takenAt.slice(0, 10) };
    await repository.retain(baseline.tree, this.objectsOf(baseline));
    this.write(baseline);
    return baseline;
  }

  write(baseline: Baseline): void {
    writeStored(this.fileOf(baseline.session), baseline);
  }

  /** With its last report. */
  forget(session: string): void {
    this.remove(session);
    fs.rmSync(this.reportOf(session), { force: true });
  }

  remove(session: string): void {
    fs.rmSync(this.fileOf(session), { recursive: true, force: true });
  }

  sessions(): string[] {
    const names = listDirectory(path.join(this.directory, "baselines"));
    return names.filter((name) => name.endsWith(".json")).map((name) => name.slice(0, -".json".length));
  }

  dropUnusedObjects(): void {
    const stores = new Set(listDirectory(path.join(this.directory, "objects")));
    for (const session of this.sessions()) if (stores.size > 0) stores.delete(this.read(session)?.store ?? "");
    for (const store of stores) fs.rmSync(this.objectsOf({ store }), { recursive: true, force: true, maxRetries: 3 });
  }
}
