import { type Environment, type NotMeasured, ProofmarkError, withLock } from "@proofmark/core";
import { record } from "../audit/record";
import { type RepositoryOptions, withRepository } from "../open";
import { damaged, Homes, sessionFlag } from "./homes";
import { currentSession } from "./session-key";

export interface SessionOptions {
  /** Default: the session of the agent host in `env`, else `standalone`. */
  session?: string | undefined;
  /** Default: this process's environment. */
  env?: Environment;
}

export interface Begun {
  schemaVersion: 1;
  session: string;
  tree: string;
  commit: string | null;
  takenAt: string;
  /** The file that records it. */
  statePath: string;
  notMeasured: NotMeasured[];
}

export interface Cleared {
  schemaVersion: 1;
  session: string;
  /** False when there was none. */
  cleared: boolean;
}

/** Takes the worktree, with its uncommitted and untracked files, as the base of this session's checks. */
export function begin(options: RepositoryOptions & SessionOptions = {}): Promise<Begun> {
  const session = currentSession(options.session, options.env);
  return withRepository(options, async (repository) => {
    const homes = new Homes(repository);
    const { tree, commit = null, notMeasured } = await repository.snapshot("worktree");
    const store = homes.writable();
    return withLock(store.lock, async () => {
      const active = await homes.find(session);
      if (active)
        throw active.baseline ? alreadyActive(session, active.baseline.takenAt) : damaged(session, "is damaged");
      const { takenAt } = await store.keep(repository, { session, tree, commit });
      store.dropUnusedObjects();
      await record(repository.gitDirectory, "baseline", { session, action: "taken", tree });
      return { schemaVersion: 1, session, tree, commit, takenAt, statePath: store.fileOf(session), notMeasured };
    });
  });
}

/** Drops this session's baseline, whatever state it is in. The last report stays. */
export function clear(options: RepositoryOptions & SessionOptions = {}): Promise<Cleared> {
  const session = currentSession(options.session, options.env);
  return withRepository(options, async (repository) => {
    const homes = new Homes(repository);
    let cleared = false;
    // One in the git directory may stand in front of one in the cache.
    for (let active = await homes.find(session); active; active = await homes.find(session)) {
      const { store } = active;
      const writable = homes.writable();
      await withLock(writable.lock, async () => {
        if (store === homes.main && writable !== homes.main) return homes.hide(session);
        // The hooks' sessions share one baseline, and each holds a copy.
        const sharers = store.read(session)?.follows ? store.sessions().filter((one) => store.read(one)?.follows) : [];
        for (const one of [session, ...sharers]) store.remove(one);
        store.dropUnusedObjects();
      });
      cleared = true;
    }
    if (cleared) await record(repository.gitDirectory, "baseline", { session, action: "cleared" });
    return { schemaVersion: 1, session, cleared };
  });
}

function alreadyActive(session: string, takenAt: string): ProofmarkError {
  return new ProofmarkError("BASELINE_ACTIVE", `Session ${session} already has a baseline, taken at ${takenAt}.`, {
    help: `Run \`proofmark check\` to judge the work since then, or \`proofmark clear${sessionFlag(session)}\` to abandon it.`,
  });
}
