import fs from "node:fs";
import path from "node:path";
import { type Environment, unwritable } from "@proofmark/core";
import type { RepositoryOptions } from "../comparison";
import { arrivals, cleanEdits } from "./arrivals";
import type { Backend } from "./backend";
import { captureIndex, captureWorktree } from "./capture";
import { diffTrees, treesOnly } from "./diff-tree";
import { commonDirectory } from "./discover";
import { quietEnvironment, readSettings, type Settings, withoutFilters } from "./environment";
import { grepTree } from "./grep";
import { inheritedPath, type Location, locate, notARepository } from "./locate";
import { ObjectReader } from "./object-reader";
import { objectsOf } from "./objects";
import { borrowing, createPrivateStore, keepIndex, type PrivateStore, quotePath } from "./private-store";
import { settingsStamp, unseenStamp } from "./probe";
import { type Git, runGit } from "./process";
import { retain } from "./retain";
import { stampOf } from "./survey";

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
  const configured = { files: settings.files, stamp: settingsStamp(location, settings.files) };
  const reader = new ObjectReader(git);
  const read: Backend["read"] = (name) => reader.read(name);

  let store: PrivateStore | undefined;
  function openStore(): PrivateStore {
    if (store) return store;
    store = createPrivateStore(ownObjects, options.env.TMPDIR || undefined);
    git = using(git, { GIT_OBJECT_DIRECTORY: store.objects });
    reader.restart(git);
    return store;
  }
  // A snapshot must write what only a borrowed store has, or it could not be retained without that store.
  const unborrowed = { GIT_ALTERNATE_OBJECT_DIRECTORIES: git.env.GIT_ALTERNATE_OBJECT_DIRECTORIES };

  const nullId = "0".repeat(location.emptyTree.length);
  const backend: Backend = {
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
    async capture(of, keptIndex, known) {
      const { copyIndex, writeObject } = openStore();
      const stamp = stampOf(index);
      const copy = copyIndex(index);
      const bench = {
        git: using(git, { GIT_INDEX_FILE: copy, ...unborrowed }),
        original: using(git, { GIT_INDEX_FILE: index }),
        unbound,
        settings,
        read,
        nullId,
        // Stamps that differ match nothing, now or later.
        indexStamp: stampOf(index) === stamp ? stamp : copy,
        keepsIndex: keptIndex !== undefined,
        indexBytes: fs.statSync(copy, { throwIfNoEntry: false })?.size ?? 0,
        grafting: {
          git: using(git, { GIT_INDEX_FILE: copyIndex(""), ...unborrowed }),
          treeOf: async (commit?: string) => (commit ? (await read(`${commit}^{tree}`))?.id : location.emptyTree),
          read: objectsOf(backend).tree,
          write: writeObject,
        },
      };
      try {
        const { survey, ...captured } = await (of === "index" ? captureIndex(bench) : captureWorktree(bench, known));
        if (keptIndex === undefined || !fs.existsSync(copy)) return captured;
        keepIndex(copy, keptIndex);
        const unseen = captured.notMeasured.map(({ what }): [string, string] => [what, unseenStamp(root, what)]);
        return {
          ...captured,
          probe: {
            tree: captured.tree,
            index: keptIndex,
            filters: settings.filters,
            settings: configured,
            indexStamp: bench.indexStamp,
            unseen,
            survey,
          },
        };
      } finally {
        fs.rmSync(copy, { force: true });
      }
    },
    async retain(tree, kept) {
      const stores = { own: ownObjects, snapshots: openStore().objects, kept };
      await retain(git, tree, stores, settings.partial).catch((error) => {
        throw error.syscall ? unwritable(kept, error) : error;
      });
    },
    borrow(kept) {
      git = borrowing(git, kept);
      reader.restart(git);
    },
    async checkout(tree, directory, paths) {
      const copy = openStore().copyIndex("");
      const bench = { ...using(git, { GIT_INDEX_FILE: copy, GIT_WORK_TREE: directory }), cwd: directory };
      await runGit(bench, ["read-tree", "--no-sparse-checkout", tree]);
      await runGit(bench, ["checkout-index", "-f", "-q", ...(paths ? ["-z", "--stdin"] : ["-a"])], { input: paths });
      fs.rmSync(copy, { force: true });
    },
    arrivals: (commit, since) => arrivals(git, backend, commit, since),
    async absorb(tree, { from, to }) {
      const [span, own] = await Promise.all([backend.diffTrees(from, to), backend.diffTrees(from, tree)]);
      const { edits, isWhole } = span && own ? cleanEdits(span, own, nullId) : { edits: [], isWhole: false };
      if (edits.length === 0) return { tree, isWhole };
      const copy = openStore().copyIndex("");
      const bench = using(git, { GIT_INDEX_FILE: copy });
      await runGit(bench, ["read-tree", "--no-sparse-checkout", tree]);
      await runGit(bench, ["update-index", "-z", "--replace", "--index-info"], { input: edits });
      const { records } = await runGit(using(bench, unborrowed), ["write-tree", "--missing-ok"]);
      return { tree: (records[0] ?? "").trim(), isWhole };
    },
    async hooksDirectory() {
      const ask = ["config", "-z", "--type=path", "--get-all", "core.hooksPath"];
      // The last value is ours, which keeps hooks from running.
      const named = (await runGit(git, ask)).records.at(-2);
      return named ? path.resolve(root, named) : path.join(commonDirectory(gitDirectory), "hooks");
    },
    async ignoreRule(file) {
      const ask = ["check-ignore", "-z", "-v", "--no-index", "--stdin"];
      const { records } = await runGit(git, ask, { input: [`./${file}`], accept: [0, 1] });
      const [source, line, pattern] = records;
      return pattern && !pattern.startsWith("!") ? `"${pattern}" in ${source}:${line}` : undefined;
    },
    async close() {
      await reader.close();
      store?.remove();
    },
  };
  return backend;
}

function using({ cwd, env }: Git, variables: Environment): Git {
  return { cwd, env: { ...env, ...variables } };
}
