import fs from "node:fs";
import path from "node:path";
import { listDirectory, readStored, removeAbandoned, writeStored } from "@proofmark/core";
import type { Probe } from "@proofmark/diff-census";
import { type Baseline, BaselineStore, stateDirectory } from "@proofmark/gate";
import { forgetWrites } from "./activity";
import { isIntact, withChecksum } from "./checksum";
import { EMPTY_STATE, type State } from "./decide/state";

interface Stored extends State {
  schemaVersion: 1;
  probe?: Probe | undefined;
  checksum: string;
}

const MAX_SESSIONS = 20;
const MAX_AGE_MS = 14 * 24 * 60 * 60 * 1000;
const INDEX_PREFIX = "index-";

/** One worktree's sessions. The caller holds `baselines.lock` from `load` to `save`. */
export class SessionStore {
  readonly directory: string;
  readonly baselines: BaselineStore;
  private readonly file: string;

  constructor(gitDirectory: string) {
    this.directory = stateDirectory(gitDirectory);
    this.baselines = new BaselineStore(this.directory);
    this.file = path.join(this.directory, "sessions.json");
  }

  /** `sound` is false when the record is missing, damaged or of a later format. */
  load(): { state: State; probe: Probe | undefined; sound: boolean } {
    const stored = readStored(this.file) as Stored | null | undefined;
    if (!stored || !isSound(stored)) return { state: EMPTY_STATE, probe: undefined, sound: false };
    const { schemaVersion: _, checksum: __, probe, ...state } = stored;
    return {
      state,
      probe: probe && { ...probe, index: path.join(this.directory, path.basename(probe.index)) },
      sound: true,
    };
  }

  /** A session that is new to the worktree takes over the baseline of those before it. */
  baselineOf(session: string, { sessions }: State): Baseline | null | undefined {
    // `clear` leaves the folder, so without it the baselines were lost.
    if (Object.keys(sessions).length > 0 && !fs.existsSync(path.dirname(this.baselines.fileOf(session)))) return null;
    const own = this.baselines.read(session);
    if (own !== undefined || Object.hasOwn(sessions, session)) return own;
    const [latest] = Object.keys(sessions).sort((a, b) => (sessions[b]?.seenAt ?? 0) - (sessions[a]?.seenAt ?? 0));
    const other = latest === undefined ? this.orphan() : this.baselines.read(latest);
    return other && { ...other, session };
  }

  /** A hook's baseline that has outlived the record of its session. */
  private orphan(): Baseline | undefined {
    const all = this.baselines.sessions().map((session) => this.baselines.read(session));
    return all.find((baseline) => baseline?.follows) ?? undefined;
  }

  /** Each session has its own copy, which is what `check --session` reads. */
  share(baseline: Baseline, sessions: readonly string[]): void {
    for (const session of sessions) this.baselines.write({ ...baseline, session });
  }

  newIndexFile(): string {
    return path.join(this.directory, `${INDEX_PREFIX}${Date.now()}-${process.pid}`);
  }

  save(state: State, probe: Probe | undefined): void {
    const index = probe && path.basename(probe.index);
    writeStored(this.file, withChecksum({ schemaVersion: 1, ...state, probe: probe && { ...probe, index } }));
  }

  keepReport(session: string, report: unknown): void {
    writeStored(this.baselines.reportOf(session), report);
  }

  /** Which host's hook was last heard from, and when, for `proofmark doctor`. */
  noteFired(host: string): void {
    writeStored(path.join(this.directory, "fired", `${host}.json`), new Date().toISOString());
  }

  /** Drops the sessions that are old or too many. An edit of theirs that was never judged stays the agents'. */
  withoutOldSessions(state: State, now: number, wroteAt: Readonly<Record<string, number>>): State {
    const byAge = Object.entries(state.sessions).sort(([, a], [, b]) => b.seenAt - a.seenAt);
    const kept = byAge.filter(([, { seenAt }], rank) => rank < MAX_SESSIONS && now - seenAt < MAX_AGE_MS);
    const isOwed = byAge
      .slice(kept.length)
      .some(([key, { unjudged }]) => unjudged || (wroteAt[key] ?? 0) > state.judgedAt);
    return { ...state, sessions: Object.fromEntries(kept), judgedAt: isOwed ? -1 : state.judgedAt };
  }

  /** Removes what no session of the saved state needs. Baselines that were taken by hand stay. */
  sweep({ sessions }: State, probe: Probe | undefined, writers: readonly string[]): void {
    const isGone = (session: string) => !Object.hasOwn(sessions, session);
    for (const session of this.baselines.sessions().filter(isGone)) {
      const baseline = this.baselines.read(session);
      if (baseline === null || baseline?.follows) this.baselines.forget(session);
    }
    for (const name of listDirectory(path.join(this.directory, "visits"))) {
      if (isGone(path.parse(name).name))
        fs.rmSync(path.join(this.directory, "visits", name), { recursive: true, force: true });
    }
    for (const session of writers.filter(isGone)) forgetWrites(this.directory, session);
    for (const name of listDirectory(this.directory)) {
      if (name.startsWith(INDEX_PREFIX) && name !== path.basename(probe?.index ?? ""))
        fs.rmSync(path.join(this.directory, name), { recursive: true, force: true });
    }
    // Some drafts are written without the lock, so a live process's must stay.
    for (const folder of ["", "activity", "baselines", "reports"])
      removeAbandoned(path.join(this.directory, folder), /-draft$|^lock-p/);
    this.baselines.dropUnusedObjects();
  }
}

/** The keys become file names, and anyone can compute a checksum. */
function isSound(stored: Stored): boolean {
  return (
    stored.schemaVersion === 1 && isIntact(stored) && Object.keys(stored.sessions).every((key) => /^[\w-]+$/.test(key))
  );
}
