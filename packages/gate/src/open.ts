import { diskSource, type Environment, ProofmarkError } from "@proofmark/core";
import { type Comparison, comparePatch, openRepository, type Repository } from "@proofmark/diff-census";
import { compareInContext } from "./ci/compare";

export interface RepositoryOptions {
  /** The repository, or any folder in it. Default: the current folder. */
  repo?: string;
  /** On abort, the call rejects once its git processes and temporary files are gone. */
  signal?: AbortSignal;
}

export interface ChangeOptions extends RepositoryOptions {
  /** The target. The base is its merge base with the head. Default: what the CI job is for, else the default branch. */
  base?: string;
  /** A commit. Default: the worktree. */
  head?: string;
  staged?: boolean;
  patch?: Uint8Array;
  /** Today, as YYYY-MM-DD. Default: today in UTC. */
  asOf?: string;
  /** Default: this process's environment. */
  env?: Environment;
}

export async function withRepository<T>(
  { repo = ".", signal }: RepositoryOptions,
  work: (repository: Repository) => Promise<T>,
): Promise<T> {
  const repository = await openRepository(repo);
  // Closing makes the work fail at its next read. It is still awaited, since git may be writing temporary files.
  const cutShort = () => repository.close().catch(() => {});
  signal?.addEventListener("abort", cutShort);
  try {
    signal?.throwIfAborted();
    return await work(repository);
  } finally {
    signal?.removeEventListener("abort", cutShort);
    await repository.close();
    signal?.throwIfAborted();
  }
}

/** `root` is undefined in a bare repository, and `repository` for a patch that is judged outside one. `instead` may answer first. */
export async function withComparison<T>(
  options: ChangeOptions,
  work: (comparison: Comparison, root: string | undefined, repository?: Repository) => Promise<T>,
  instead?: (repository: Repository) => Promise<T | undefined>,
): Promise<T> {
  const { base, head, staged, patch, env = process.env } = options;
  try {
    return await withRepository(options, async (repository) => {
      const answer = await instead?.(repository);
      if (answer !== undefined) return answer;
      const comparison = await compareInContext(repository, { base, head, staged, patch }, env);
      return work(comparison, worktreeOf(repository), repository);
    });
  } catch (error) {
    const noRepository = error instanceof ProofmarkError && error.code === "NOT_A_REPOSITORY";
    if (!noRepository || !patch || base !== undefined) throw error;
    // The folder stands in for the repository, with the policy as it was before the patch.
    const folder = diskSource(options.repo ?? ".");
    const comparison = await comparePatch(patch, folder);
    return work({ ...comparison, target: comparison.change.trees?.base }, folder.directory);
  }
}

export function worktreeOf({ root, bare }: Repository): string | undefined {
  return bare ? undefined : root;
}
