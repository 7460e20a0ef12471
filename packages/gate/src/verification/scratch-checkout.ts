import fs from "node:fs";
import path from "node:path";
import { createScratch, ProofmarkError } from "@proofmark/core";
import { commonDirectory } from "@proofmark/diff-census";
import { type RepositoryOptions, withRepository } from "../open";
import { pathWithin } from "../path-within";

/**
 * Lends `use` a throw-away folder with a commit's files, and nothing that leads to the repository's history or
 * worktree. It is removed when `use` ends, which on an abort it should do at once.
 */
export async function withScratchCheckout<T>(
  options: RepositoryOptions & { ref: string },
  use: (folder: string) => Promise<T>,
): Promise<T> {
  const scratch = createScratch();
  try {
    const folder = await withRepository(options, async (repository) => {
      const homes = [repository.root, commonDirectory(repository.gitDirectory)];
      if (homes.some((home) => pathWithin(home, scratch.path))) throw insideRepository();
      const { tree } = await repository.snapshot({ ref: options.ref });
      const checkout = path.join(scratch.path, "checkout");
      fs.mkdirSync(checkout);
      await repository.checkout(tree, checkout);
      removeLinksTo(homes, checkout);
      return checkout;
    });
    return await use(folder);
  } finally {
    scratch.remove();
  }
}

/** A commit may hold a link to the worktree by its absolute path, or to a folder above it. */
function removeLinksTo(homes: readonly string[], folder: string): void {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) removeLinksTo(homes, file);
    if (!entry.isSymbolicLink() || !fs.existsSync(file)) continue;
    const target = fs.realpathSync(file);
    if (homes.some((home) => home === target || pathWithin(home, target) || pathWithin(target, home))) fs.rmSync(file);
  }
}

function insideRepository(): ProofmarkError {
  const message = "The folder for temporary files is inside the repository, where git would find its history.";
  return new ProofmarkError("SNAPSHOT_FAILED", message, { help: "Set TMPDIR to a folder outside the repository." });
}
