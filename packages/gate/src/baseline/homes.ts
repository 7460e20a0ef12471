import fs from "node:fs";
import path from "node:path";
import {
  CACHE_DIRECTORY,
  type Environment,
  isBehindLink,
  openCache,
  ProofmarkError,
  readCached,
  writeStored,
} from "@proofmark/core";
import type { Repository } from "@proofmark/diff-census";
import { isCi } from "../ci/environment";
import { type Baseline, BaselineStore, repairState, stateDirectory } from "./store";

export interface ActiveBaseline {
  /** Null when its record is damaged. */
  baseline: Baseline | null;
  store: BaselineStore;
}

const FALLBACK = "state";

/** Baselines live in the git directory. Where that is read-only, as in an agent's sandbox, they live in the cache. */
export class Homes {
  readonly main: BaselineStore;
  readonly fallback: BaselineStore;

  constructor(private readonly repository: Repository) {
    this.main = new BaselineStore(stateDirectory(repository.gitDirectory));
    this.fallback = new BaselineStore(path.join(repository.root, CACHE_DIRECTORY, FALLBACK));
  }

  async find(session: string): Promise<ActiveBaseline | undefined> {
    const [inMain, inFallback] = [this.readIn(this.main, session), this.readIn(this.fallback, session)];
    const isHidden =
      inMain !== undefined && readCached(this.repository.root, noteOf(session)) === this.stampOf(session);
    if ((isHidden || inFallback !== undefined) && (await this.cameWithRepository())) {
      return inMain === undefined ? undefined : { baseline: inMain, store: this.main };
    }
    if (inMain !== undefined && !isHidden) return { baseline: inMain, store: this.main };
    return inFallback === undefined ? undefined : { baseline: inFallback, store: this.fallback };
  }

  /** In CI the cache is part of what was checked out or restored, so only the git directory counts. */
  async findTrusted(session: string, env: Environment | undefined): Promise<ActiveBaseline | undefined> {
    if (!isCi(env)) return this.find(session);
    const baseline = this.readIn(this.main, session);
    return baseline === undefined ? undefined : { baseline, store: this.main };
  }

  writable(): BaselineStore {
    if (canWrite(this.main.directory)) return this.main;
    openCache(this.repository.root, FALLBACK);
    repairState(this.fallback.directory);
    return this.fallback;
  }

  /** For a baseline that cannot be removed. A hook, which can write there, takes no notice of this. */
  hide(session: string): void {
    writeStored(path.join(this.repository.root, CACHE_DIRECTORY, noteOf(session)), this.stampOf(session));
  }

  private readIn(store: BaselineStore, session: string): Baseline | null | undefined {
    const top = store === this.main ? this.repository.gitDirectory : this.repository.root;
    return isBehindLink(top, path.dirname(store.fileOf(session))) ? undefined : store.read(session);
  }

  private stampOf(session: string): number | undefined {
    return fs.lstatSync(this.main.fileOf(session), { throwIfNoEntry: false })?.mtimeMs;
  }

  /** A committed baseline would let a change choose its own base. */
  private async cameWithRepository(): Promise<boolean> {
    const head = await this.repository.snapshot({ ref: "HEAD" }).catch(() => undefined);
    const own = await head?.source.list(".proofmark");
    const top = await head?.source.list("");
    return Boolean(
      own?.some(({ name }) => name === "cache") || (!own && top?.some(({ name }) => name === ".proofmark")),
    );
  }
}

function noteOf(session: string): string {
  return path.join(FALLBACK, "cleared", `${session}.json`);
}

function canWrite(directory: string): boolean {
  try {
    repairState(directory);
    fs.mkdirSync(directory, { recursive: true });
    fs.rmdirSync(fs.mkdtempSync(path.join(directory, "probe-")));
    return true;
  } catch {
    return false;
  }
}

export function damaged(session: string, cause: string): ProofmarkError {
  return new ProofmarkError("BASELINE_CORRUPT", `The baseline of session ${session} ${cause}.`, {
    help: `Run \`proofmark clear${sessionFlag(session)}\`; the base is then the merge base again.`,
  });
}

export function sessionFlag(session: string): string {
  return session === "standalone" ? "" : ` --session ${session}`;
}
