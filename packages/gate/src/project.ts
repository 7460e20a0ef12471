import { type Check, isStartable } from "@proofmark/checks";
import { diskSource, ProofmarkError } from "@proofmark/core";
import { commonDirectory } from "@proofmark/diff-census";
import { stateDirectory } from "./baseline/store";
import { type RepositoryOptions, withRepository } from "./open";
import { readPolicy } from "./policy/read";

/** What a tool that sets Proofmark up must know about a checkout. */
export interface Project {
  root: string;
  /** This worktree's state, and the state that all worktrees share. */
  stateDirectory: string;
  sharedStateDirectory: string;
  gitHooksDirectory: string;
  /** The files of the worktree's policy that could be read, and why the others could not. */
  policyFiles: string[];
  problems: ProofmarkError[];
  checks: (Check & { startable: boolean })[];
}

export function describeProject(options: RepositoryOptions = {}): Promise<Project> {
  return withRepository(options, async (repository) => {
    const { root, gitDirectory, bare } = repository;
    if (bare) {
      throw new ProofmarkError("BARE_REPOSITORY", "This is a bare repository, so no agent works in it.", {
        help: "Run the command in a checkout.",
      });
    }
    const source = diskSource(root);
    const { files, discovery, problems, config } = await readPolicy(source, { root, trees: [source] });
    return {
      root,
      stateDirectory: stateDirectory(gitDirectory),
      sharedStateDirectory: stateDirectory(commonDirectory(gitDirectory)),
      gitHooksDirectory: await repository.hooksDirectory(),
      policyFiles: [...files, ...discovery.registries].map(({ path }) => path),
      problems,
      checks: config.checks.map((check) => ({ ...check, startable: isStartable(check, root) })),
    };
  });
}
