import { ProofmarkError } from "@proofmark/core";
import { type Comparison, comparePatch, openRepository, type Repository } from "@proofmark/diff-census";

export interface RepositoryOptions {
  /** The repository, or any folder in it. Default: the current folder. */
  repo?: string;
  /** On abort, the call rejects once its git processes and temporary files are gone. */
  signal?: AbortSignal;
}

export interface ChangeOptions extends RepositoryOptions {
  /** The target. The base is its merge base with the head. Default: the default branch. */
  base?: string;
  /** A commit. Default: the worktree. */
  head?: string;
  staged?: boolean;
  patch?: Uint8Array;
  /** Today, as YYYY-MM-DD. Default: today in UTC. */
  asOf?: string;
}

export async function withRepository<T>(
  { repo = ".", signal }: RepositoryOptions,
  work: (repository: Repository) => Promise<T>,
): Promise<T> {
  const repository = await openRepository(repo);
  let onAbort = () => {};
  try {
    signal?.throwIfAborted();
    return await new Promise<T>((resolve, reject) => {
      onAbort = () => reject(signal?.reason);
      signal?.addEventListener("abort", onAbort);
      work(repository).then(resolve, reject);
    });
  } finally {
    signal?.removeEventListener("abort", onAbort);
    await repository.close();
  }
}

/** `root` is undefined where there is no worktree: in a bare repository, and for a patch outside any. */
export async function withComparison<T>(
  options: ChangeOptions,
  work: (comparison: Comparison, root: string | undefined) => Promise<T>,
): Promise<T> {
  const { base, head, staged, patch } = options;
  try {
    return await withRepository(options, async (repository) =>
      work(await repository.compare({ base, head, staged, patch }), worktreeOf(repository)),
    );
  } catch (error) {
    const noRepository = error instanceof ProofmarkError && error.code === "NOT_A_REPOSITORY";
    if (!noRepository || !patch || base !== undefined) throw error;
    return work(await comparePatch(patch), undefined);
  }
}

export function worktreeOf({ root, bare }: Repository): string | undefined {
  return bare ? undefined : root;
}
