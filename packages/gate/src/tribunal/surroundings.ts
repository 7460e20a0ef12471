import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { diskSource, type Environment, listDirectory, readText } from "@proofmark/core";
import { type Checkout, commonDirectory, findCheckout, type Repository, readCheckout } from "@proofmark/diff-census";
import type { GitView, Surroundings } from "@proofmark/tribunal";

const MAX_SPECS = 500;

/** It starts no process, apart from what `asksGit` does. */
export function surroundingsOf(
  checkout: Checkout,
  cwd: string,
  env: Environment,
  asksGit: Surroundings["isIgnored"],
): Surroundings {
  const { root } = checkout;
  const views = new Map<string, GitView>();
  const resolve = (directory: string, written: string): string => {
    const known = written
      .replace(/^(~|\$\{?HOME\}?)(?=\/|$)/, () => env.HOME ?? os.homedir())
      .replace(/^\$\{?CLAUDE_PROJECT_DIR\}?|^\$\(git rev-parse --show-toplevel\)/, () => root);
    const relative = path.relative(root, path.resolve(root, directory, known)).replaceAll(path.sep, "/");
    return relative === ".." ? "../" : relative;
  };
  const read = (file: string) => readText(diskSource(root), file).catch(() => undefined);
  return {
    directory: resolve("", fs.existsSync(cwd) ? fs.realpathSync(cwd) : cwd),
    resolve,
    isIgnored: asksGit,
    read,
    gitAt(directory) {
      const found = findCheckout(path.resolve(root, directory));
      if (!found || commonDirectory(found.gitDirectory) !== commonDirectory(checkout.gitDirectory)) return undefined;
      if (!views.has(found.root)) views.set(found.root, readCheckout(found, env));
      return views.get(found.root);
    },
    async documentsIn(folder) {
      const below = (name: string) => listDirectory(path.join(root, name)).map((entry) => `${name}/${entry}`);
      const files = below(folder)
        .flatMap((entry) => [entry, ...below(entry)])
        .filter((file) => /\.md$/i.test(file));
      return (await Promise.all(files.slice(-MAX_SPECS).map(read))).filter((text) => text !== undefined);
    },
  };
}

export async function isIgnored(repository: Repository, file: string): Promise<boolean> {
  return file.startsWith(".git/") || (await repository.ignoreRule(file)) !== undefined;
}
