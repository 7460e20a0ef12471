import fs from "node:fs";
import path from "node:path";
import type { RepositoryOptions } from "../comparison";
import type { Backend } from "./backend";
import { captureIndex, captureWorktree } from "./capture";
import { diffTrees, treesOnly } from "./diff-tree";
import { quietEnvironment, readSettings, type Settings, withoutFilters } from "./environment";
import { grepTree } from "./grep";
import { commonDirectory, inheritedPath, type Location, locate, notARepository } from "./locate";
import { ObjectReader } from "./object-reader";
import { createPrivateStore, type PrivateStore, quotePath } from "./private-store";
import { type Environment, type Git, runGit } from "./process";

export async function openNative(directory: string, options: RepositoryOptions): Promise<Backend> {
  const inherited = options.env ?? process.env;
  const env = quietEnvironment(inherited);
  // The directory decides which repository this is. GIT_DIR counts only where the directory is in none.
  const { GIT_DIR, GIT_WORK_TREE } = inherited;
  const attempts = GIT_DIR && GIT_WORK_TREE ? [env, { ...env, GIT_DIR, GIT_WORK_TREE }] : [env];
  for (const attempt of attempts) {
    const asked = readSettings({ cwd: directory, env: attempt });
    // When both fail, the other one has the better message.
    asked.catch(() => {});
    const location = await locate(directory, attempt);
    const isInside = location && (attempt === env || !location.bare);
    if (isInside) return nativeBackend(location, await asked, { ...options, env: inherited });
  }
  throw notARepository(directory);
}

function nativeBackend(
  location: Location,
  settings: Settings,
  options: RepositoryOptions & { env: Environment },
): Backend {
  const { root, gitDirectory, bare } = location;
  const unbound = { cwd: root, env: quietEnvironment(options.env) };
  const index = inheritedPath(options.env.GIT_INDEX_FILE, root, gitDirectory) ?? path.join(gitDirectory, "index");
  const ownObjects = path.join(commonDirectory(gitDirectory), "objects");
  // A server's pre-receive hook sees the pushed commits in a quarantine.
  const quarantine = inheritedPath(options.env.GIT_OBJECT_DIRECTORY, root, ownObjects);
  let git: Git = using(
    { cwd: root, env: withoutFilters(unbound.env, settings.filters) },
    {
      GIT_DIR: gitDirectory,
      GIT_WORK_TREE: bare ? undefined : root,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: quarantine && quotePath(quarantine),
    },
  );
  const reader = new ObjectReader(git);
  const read: Backend["read"] = (name) => reader.read(name);

  let store: PrivateStore | undefined;
  function openStore(): PrivateStore {
    if (store) return store;
    store = createPrivateStore(ownObjects, options.env.TMPDIR || undefined, options.objectStore);
    git = using(git, { GIT_OBJECT_DIRECTORY: store.objects });
    reader.restart(git);
    return store;
  }
  if (options.objectStore) openStore();

  return {
    ...location,
    partial: settings.partial,
    remotes: settings.remotes,
    read,
    diffTrees: (base, head) => diffTrees(treesOnly(git, gitDirectory), base, head),
    search: (tree, literals) => grepTree(treesOnly(git, gitDirectory), tree, literals),
    async mergeBase(target, heads) {
      const { records } = await runGit(git, ["merge-base", target, ...heads], { accept: [0, 1] });
      return records[0]?.trim();
    },
    async capture(of) {
      const copy = openStore().copyIndex(index);
      const bench = {
        git: using(git, { GIT_INDEX_FILE: copy }),
        original: using(git, { GIT_INDEX_FILE: index }),
        unbound,
        settings,
        read,
        nullId: "0".repeat(location.emptyTree.length),
      };
      try {
        return await (of === "index" ? captureIndex(bench) : captureWorktree(bench));
      } finally {
        fs.rmSync(copy, { force: true });
      }
    },
    async retain(tree) {
      const pack = path.join(openStore().objects, "pack", "pack");
      const missing = settings.partial ? ["--missing=allow-any"] : [];
      await runGit(git, ["pack-objects", "-q", "--revs", "--window=0", ...missing, pack], { input: `${tree}\n` });
    },
    async close() {
      await reader.close();
      store?.remove();
    },
  };
}

function using({ cwd, env }: Git, variables: Environment): Git {
  return { cwd, env: { ...env, ...variables } };
}
