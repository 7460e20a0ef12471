import fs from "node:fs";
import path from "node:path";
import { ProofmarkError } from "./error";
import { ageOf, ownerHasEnded, ownerTag, removeQuietly } from "./owner";
import { listDirectory, unwritable } from "./stored-json";

interface LockOptions {
  /** Default: 10 seconds. */
  waitMs?: number;
  signal?: AbortSignal | undefined;
  onWait?: () => void;
}

const HEARTBEAT_MS = 2000;
/** A holder that cannot be asked about, being in another sandbox, is taken for dead after this long without a beat. */
const SILENCE_MS = 15_000;
const FOREIGN_MS = 2000;
const POLL_MS = 15;

let taken = 0;

/**
 * Runs `work` while no other process holds `lock`, a folder with one file that names its holder. The lock of a process
 * that was killed is taken over.
 */
export async function withLock<T>(lock: string, work: () => Promise<T>, options: LockOptions = {}): Promise<T> {
  const { waitMs = 10_000, signal, onWait } = options;
  const holder = `${ownerTag()}${Date.now()}-${taken++}`;
  const deadline = Date.now() + waitMs;
  while (!tryLock(lock, holder)) {
    signal?.throwIfAborted();
    if (evictDead(lock)) continue;
    if (Date.now() > deadline) {
      throw new ProofmarkError("LOCKED", `Another Proofmark process holds ${lock}.`, {
        help: "Wait for it to finish, then run the command again.",
      });
    }
    onWait?.();
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  const file = path.join(lock, holder);
  const heartbeat = setInterval(() => fs.utimes(file, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    remove(file);
    removeIfEmpty(lock);
  }
}

/** A folder can be renamed over an empty one, and never over one that holds a file. */
function tryLock(lock: string, holder: string): boolean {
  const draft = `${lock}-${holder}`;
  try {
    fs.mkdirSync(draft, { recursive: true });
    fs.writeFileSync(path.join(draft, holder), "");
  } catch (error) {
    removeQuietly(draft);
    throw unwritable(lock, error);
  }
  try {
    fs.renameSync(draft, lock);
    return true;
  } catch (error) {
    fs.rmSync(draft, { recursive: true, force: true });
    if (!/ENOTEMPTY|EEXIST|EPERM|ENOTDIR/.test(String((error as NodeJS.ErrnoException).code)))
      throw unwritable(lock, error);
    return false;
  }
}

function evictDead(lock: string): boolean {
  if (fs.lstatSync(lock, { throwIfNoEntry: false })?.isDirectory() === false) {
    // Another program's lock, a plain file, names no holder.
    if (Math.abs(ageOf(lock)) > FOREIGN_MS) remove(lock);
    return false;
  }
  const [holder] = listDirectory(lock);
  // Windows renames over no folder at all.
  if (holder === undefined) return removeIfEmpty(lock);
  const file = path.join(lock, holder);
  // A date far ahead is from before the clock was set back.
  if (!ownerHasEnded(holder) && Math.abs(ageOf(file)) < SILENCE_MS) return false;
  fs.rmSync(file, { recursive: true, force: true });
  const drafts = listDirectory(path.dirname(lock)).filter(
    (name) => name.startsWith(`${path.basename(lock)}-p`) && ownerHasEnded(name),
  );
  for (const name of drafts) fs.rmSync(path.join(path.dirname(lock), name), { recursive: true, force: true });
  return true;
}

function remove(file: string): void {
  try {
    fs.unlinkSync(file);
  } catch {
    // It was taken over, or the work removed its folder.
  }
}

function removeIfEmpty(folder: string): boolean {
  try {
    fs.rmdirSync(folder);
    return true;
  } catch {
    return false;
  }
}
