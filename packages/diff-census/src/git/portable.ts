import fs from "node:fs";
import path from "node:path";
import { MAX_FILE_BYTES, ProofmarkError } from "@proofmark/core";
import * as isomorphic from "isomorphic-git";
import { START_BYTES } from "../census/delta";
import { type Backend, EMPTY_TREES, type GitObject } from "./backend";
import { commonDirectory, findCheckout, readTrimmed } from "./discover";
import { notARepository } from "./locate";

interface Store {
  fs: typeof fs;
  gitdir: string;
  cache: object;
}

const STEP = /\^\{commit\}|[~^]\d{0,6}/g;

/** Reads commits through isomorphic-git, for a machine that has no git. */
export async function openPortable(directory: string): Promise<Backend> {
  const checkout = findCheckout(directory);
  if (!checkout) throw notARepository(directory);
  const { root, gitDirectory } = checkout;
  const store: Store = { fs, gitdir: commonDirectory(gitDirectory), cache: {} };
  const config = readTrimmed(path.join(store.gitdir, "config"));
  if (/^\s{0,8}(?:objectformat ?= ?sha256|refstorage ?= ?reftable)/im.test(config)) {
    throw needsGit("a repository that uses SHA-256 or reftable");
  }
  if (readTrimmed(path.join(store.gitdir, "objects/info/alternates")))
    throw needsGit("a clone that borrows its objects");
  // A linked worktree has a HEAD of its own.
  const head = () => readTrimmed(path.join(gitDirectory, "HEAD")).replace(/^ref: /, "");

  return {
    root,
    gitDirectory,
    bare: root === gitDirectory,
    emptyTree: EMPTY_TREES.sha1,
    shallow: fs.existsSync(path.join(store.gitdir, "shallow")),
    partial: /promisor ?= ?true/.test(config),
    remotes: (await isomorphic.listRemotes(store).catch(() => [])).map(({ remote }) => remote),
    read: (name) => readRevision(store, name.replace(/^(?:HEAD|@)(?=$|[~^])/, head)).catch(() => undefined),
    mergeBase: (target, [first = target]) => mergeBase(store, target, first),
    diffTrees: async () => undefined,
    search: async () => undefined,
    capture: (of) => Promise.reject(needsGit(`the ${of}`)),
    retain: () => Promise.reject(needsGit("snapshots")),
    borrow() {},
    arrivals: async () => [],
    absorb: () => Promise.reject(needsGit("snapshots")),
    hooksDirectory: () => Promise.reject(needsGit("its settings")),
    checkout: () => Promise.reject(needsGit("snapshots")),
    ignoreRule: () => Promise.reject(needsGit("ignore rules")),
    close: async () => {},
  };
}

function needsGit(what: string): ProofmarkError {
  return new ProofmarkError("GIT_MISSING", `Git is not installed, and without it Proofmark cannot read ${what}.`, {
    help: "Install git. Without it, `--base REF --head REF` works in an ordinary clone, and `--diff FILE` anywhere.",
  });
}

/** A name or an id, then any number of `~N` and `^N`. */
async function readRevision(store: Store, revision: string): Promise<GitObject | undefined> {
  const [name = ""] = revision.split(/[~^]/, 1);
  const steps = revision.slice(name.length).match(STEP) ?? [];
  if (name === "" || name.includes("..") || name + steps.join("") !== revision) return undefined;
  let oid: string | undefined = await isomorphic
    .resolveRef({ ...store, ref: name })
    .catch((error) =>
      /^[0-9a-f]{4,39}$/.test(name) ? isomorphic.expandOid({ ...store, oid: name }) : Promise.reject(error),
    );
  for (const step of steps) oid &&= await follow(store, oid, step);
  if (!oid) return undefined;
  const { type, object } = await isomorphic.readObject({ ...store, oid, format: "content" });
  const whole = object as Uint8Array;
  const kept = type === "blob" && whole.length > MAX_FILE_BYTES ? whole.subarray(0, START_BYTES) : whole;
  return { id: oid, type, size: whole.length, bytes: Buffer.from(kept) };
}

async function follow(store: Store, oid: string, step: string): Promise<string | undefined> {
  const count = step === "^{commit}" ? 0 : Number(step.slice(1) || 1);
  const { oid: id, commit } = await isomorphic.readCommit({ ...store, oid });
  if (count === 0) return id;
  if (step.startsWith("^")) return commit.parent[count - 1];
  return commit.parent[0] && follow(store, commit.parent[0], `~${count - 1}`);
}

/**
 * The newest commit that both sides reach. isomorphic-git's own search stops at the first that it meets, which
 * after a merge from the target is often an older one.
 */
async function mergeBase(store: Store, target: string, head: string): Promise<string | undefined> {
  const sides = new Map<string, number>();
  const queue: { id: string; time: number; parents: string[] }[] = [];
  async function reach(id: string, side: number): Promise<void> {
    const known = sides.get(id) ?? 0;
    if ((known | side) === known) return;
    sides.set(id, known | side);
    const found = await isomorphic.readCommit({ ...store, oid: id }).catch(() => undefined);
    if (found) queue.push({ id, time: found.commit.committer.timestamp, parents: found.commit.parent });
    queue.sort((a, b) => b.time - a.time);
  }
  const [TARGET, HEAD, BOTH, SUPERSEDED] = [1, 2, 3, 4];
  await reach(target, TARGET);
  await reach(head, HEAD);
  const shared: string[] = [];
  const isLive = (id: string): boolean => ((sides.get(id) ?? 0) & SUPERSEDED) === 0;
  // Commits of one second come in no order, so the walk goes on until all that is left lies behind a shared one.
  while (queue.some(({ id }) => isLive(id)) || (shared.filter(isLive).length > 1 && queue.length > 0)) {
    const { id, parents } = queue.shift() as (typeof queue)[number];
    const side = sides.get(id) ?? 0;
    if (side === BOTH && !shared.includes(id)) shared.push(id);
    for (const parent of parents) await reach(parent, side === BOTH ? side | SUPERSEDED : side);
  }
  return shared.find(isLive);
}
