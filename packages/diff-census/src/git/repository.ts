import { ProofmarkError } from "@proofmark/core";
import type { Repository, RepositoryOptions } from "../comparison";
import type { Backend } from "./backend";
import { commitGraph } from "./base";
import { compare, snapshot } from "./compare";
import { treeWithout } from "./edit-tree";
import { history } from "./history";
import { filesContaining, listFiles } from "./listing";
import { realDirectory } from "./locate";
import { openNative } from "./native";
import { objectsOf } from "./objects";
import { quoted } from "./revisions";
import { changeOfTrees } from "./tree-change";

/** Opens the repository that holds `directory`. Throws `NOT_A_REPOSITORY` when there is none. */
export async function openRepository(directory: string, options: RepositoryOptions = {}): Promise<Repository> {
  const backend = await openBackend(realDirectory(directory), options);
  const objects = objectsOf(backend);
  return {
    root: backend.root,
    bare: backend.bare,
    gitDirectory: backend.gitDirectory,
    commits: commitGraph(backend),
    emptyTree: backend.emptyTree,
    async compare(request) {
      if (request.baseline) treeId(request.baseline.tree);
      return compare(backend, objects, request);
    },
    compareTrees: async (base, head) => changeOfTrees(backend, objects, { base: treeId(base), head: treeId(head) }),
    snapshot: (of, keptIndex, known) => snapshot(backend, objects, of, keptIndex, known),
    arrivals: async (commit, since) => backend.arrivals(treeId(commit), since),
    absorb: async (tree, { from, to }) => backend.absorb(treeId(tree), { from: treeId(from), to: treeId(to) }),
    hooksDirectory: () => backend.hooksDirectory(),
    retain: async (tree, store) => backend.retain(treeId(tree), store),
    borrow: (store) => backend.borrow(store),
    source: (tree) => objects.source(treeId(tree)),
    treeWithout: async (tree, paths) => treeWithout(objects, treeId(tree), paths),
    checkout: async (tree, directory, paths) => backend.checkout(treeId(tree), directory, paths),
    ignoreRule: (path) => backend.ignoreRule(path),
    history: (ref) => history(backend, ref),
    listFiles: (tree) => listFiles(objects, treeId(tree)),
    filesContaining: async (tree, literals) => filesContaining(backend, objects, treeId(tree), literals),
    close: () => backend.close(),
  };
}

async function openBackend(directory: string, options: RepositoryOptions): Promise<Backend> {
  try {
    return await openNative(directory, options);
  } catch (error) {
    if (!(error instanceof ProofmarkError) || error.code !== "GIT_MISSING") throw error;
    const { openPortable } = await import("./portable");
    return openPortable(directory);
  }
}

/** Only an id may reach git's command line, where other text could be an option. */
function treeId(text: string): string {
  if (/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/.test(text)) return text;
  throw new ProofmarkError("UNKNOWN_REF", `${quoted(text)} is not the id of a tree.`, {
    help: "Pass the `tree` of a snapshot or of a comparison.",
  });
}
