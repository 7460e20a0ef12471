import { diskSource, type NotMeasured, type ProofmarkError } from "@proofmark/core";
import type { Repository, Snapshot } from "@proofmark/diff-census";
import type { Discovery, Registry, RegistryWarning } from "@proofmark/registry-discovery";
import { type RepositoryOptions, withRepository, worktreeOf } from "../open";
import { type Policy, readPolicy } from "../policy/read";
import { explicitRoots } from "./roots";

export interface RulesOptions extends RepositoryOptions {
  /** More folders to search, relative to the current one. */
  skillsRoots?: readonly string[];
}

export interface RuleList {
  schemaVersion: 1;
  skillsRootsSearched: Discovery["rootsSearched"];
  registries: Registry[];
  notMeasured: NotMeasured[];
}

export interface RuleLint {
  schemaVersion: 1;
  counts: { registries: number; rules: number };
  problems: Pick<ProofmarkError, "code" | "message" | "help">[];
  warnings: RegistryWarning[];
  notMeasured: NotMeasured[];
}

/** The worktree's registries. Throws when one of them cannot be read. */
export async function listRules(options: RulesOptions = {}): Promise<RuleList> {
  const { discovery, problems, notMeasured } = await currentPolicy(options);
  if (problems[0]) throw problems[0];
  return {
    schemaVersion: 1,
    skillsRootsSearched: discovery.rootsSearched,
    registries: discovery.registries,
    notMeasured: [...notMeasured, ...discovery.notMeasured],
  };
}

/** Everything that is wrong with the worktree's config and registries. */
export async function lintRules(options: RulesOptions = {}): Promise<RuleLint> {
  const { discovery, problems, notMeasured } = await currentPolicy(options);
  const { registries } = discovery;
  return {
    schemaVersion: 1,
    counts: { registries: registries.length, rules: registries.flatMap(({ rules }) => rules).length },
    problems: problems.map(({ code, message, help }) => ({ code, message, help })),
    warnings: registries.flatMap(({ warnings }) => warnings),
    notMeasured: [...notMeasured, ...discovery.notMeasured],
  };
}

/** The worktree; or, where there is none, the last commit. */
export function currentSnapshot(repository: Repository): Promise<Snapshot> {
  return repository.snapshot(repository.bare ? { ref: "HEAD" } : "worktree");
}

function currentPolicy(options: RulesOptions): Promise<Policy> {
  return withRepository(options, async (repository) => {
    const root = worktreeOf(repository);
    const source = root === undefined ? (await currentSnapshot(repository)).source : diskSource(root);
    return readPolicy(source, { root, trees: [source], before: await explicitRoots(options.skillsRoots ?? [], root) });
  });
}
