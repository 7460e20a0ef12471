import { ProofmarkError, printable, shorten } from "@proofmark/core";
import type { Backend } from "./backend";

export interface Commit {
  id: string;
  tree: string;
  parents: string[];
}

export interface Target {
  ref: string;
  commit: Commit;
}

const USUAL_BRANCHES = ["main", "master", "trunk", "develop"];

export async function findCommit(backend: Backend, ref: string): Promise<Commit | undefined> {
  const named = await backend.read(ref);
  const object = named?.type === "tag" ? await backend.read(`${named.id}^{commit}`) : named;
  if (object?.type !== "commit") return undefined;
  const headers = object.bytes.toString("latin1", 0, object.bytes.indexOf("\nauthor ")).split("\n");
  const [tree = "", ...parents] = headers.map((header) => header.slice(header.indexOf(" ") + 1));
  return { id: object.id, tree, parents };
}

export async function requireCommit(backend: Backend, ref: string): Promise<Commit> {
  const commit = await findCommit(backend, ref);
  if (commit) return commit;
  const message = `${quoted(ref)} does not name a commit in this repository.`;
  for (const remote of backend.remotes) {
    if (!(await findCommit(backend, `refs/remotes/${remote}/${ref}`))) continue;
    throw new ProofmarkError("UNKNOWN_REF", message, { help: `Did you mean ${quoted(`${remote}/${ref}`)}?` });
  }
  if (backend.shallow) throw shallowClone(backend, `${quoted(ref)} is not among the commits that were fetched`);
  throw new ProofmarkError("UNKNOWN_REF", message, {
    help: "Check the spelling against `git branch --all`, or run `git fetch` first.",
  });
}

/** What the remote calls its default, then the usual names: on a remote first, since a local branch may lag. */
export async function defaultBranch(backend: Backend): Promise<Target | undefined> {
  const remotes = new Set(["origin", ...backend.remotes.filter((name) => name === "upstream"), ...backend.remotes]);
  const groups = [...remotes].map((remote) => ["HEAD", ...USUAL_BRANCHES].map((name) => `remotes/${remote}/${name}`));
  for (const refs of [...groups, USUAL_BRANCHES.map((name) => `heads/${name}`)]) {
    const commits = await Promise.all(refs.map((ref) => findCommit(backend, `refs/${ref}`)));
    const commit = commits.find(Boolean);
    if (!commit) continue;
    // `origin/main` tells a reader more than `origin/HEAD`.
    const names = refs.filter((_, index) => commits[index]?.id === commit.id);
    const name = names.find((ref) => !ref.endsWith("/HEAD")) ?? names[0] ?? "";
    return { ref: name.slice(name.indexOf("/") + 1), commit };
  }
  return undefined;
}

export function shallowClone(backend: Backend, consequence: string): ProofmarkError {
  const remote = backend.remotes.find((name) => name === "origin") ?? backend.remotes[0] ?? "origin";
  const safe = /^\w[\w.-]*$/.test(remote) ? remote : "REMOTE";
  const fetch = `git fetch --unshallow ${safe} '+refs/heads/*:refs/remotes/${safe}/*'`;
  return new ProofmarkError("SHALLOW_CLONE", `This is a shallow clone, and ${consequence}.`, {
    help: `Run \`${fetch}\`. In GitHub Actions, give actions/checkout \`fetch-depth: 0\`; in GitLab CI, set \`GIT_DEPTH: 0\`.`,
  });
}

export function quoted(ref: string): string {
  return `"${printable(shorten(ref, 100))}"`;
}
