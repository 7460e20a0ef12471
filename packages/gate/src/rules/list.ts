import { diskSource, groupBy, type NotMeasured, type ProofmarkError } from "@proofmark/core";
import type { Repository, Snapshot } from "@proofmark/diff-census";
import type { Discovery, Registry, RegistryWarning } from "@proofmark/registry-discovery";
import { type Ban, loadRulebook, type Rulebook, type WrittenRule } from "@proofmark/tribunal";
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
  /** The rules in guides, and registries' titles, with what the tribunal refuses because of each. */
  written: (WrittenRule & { enforcedBy: { act: Ban["act"]; names: string[]; force: Ban["force"] }[] })[];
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
  const { discovery, problems, notMeasured, rulebook } = await currentPolicy(options);
  if (problems[0]) throw problems[0];
  const bans = groupBy(
    rulebook.bans.filter(({ act }) => act !== "use"),
    ({ rule }) => rule,
  );
  const isDeclared = new Set(discovery.registries.map(({ path }) => path));
  const written = rulebook.rules
    .filter((rule) => bans.has(rule) || !isDeclared.has(rule.file))
    .map((rule) => ({
      ...rule,
      enforcedBy: (bans.get(rule) ?? []).map(({ act, force, branches, names, words }) => ({
        act,
        names: branches ?? names ?? words ?? [],
        force,
      })),
    }));
  return {
    schemaVersion: 1,
    skillsRootsSearched: discovery.rootsSearched,
    registries: discovery.registries,
    written,
    notMeasured: [...notMeasured, ...discovery.notMeasured, ...rulebook.notMeasured],
  };
}

/** Everything that is wrong with the worktree's config and registries. */
export async function lintRules(options: RulesOptions = {}): Promise<RuleLint> {
  const { discovery, problems, notMeasured, rulebook } = await currentPolicy(options);
  const { registries } = discovery;
  return {
    schemaVersion: 1,
    counts: { registries: registries.length, rules: registries.flatMap(({ rules }) => rules).length },
    problems: problems.map(({ code, message, help }) => ({ code, message, help })),
    warnings: registries.flatMap(({ warnings }) => warnings),
    notMeasured: [...notMeasured, ...discovery.notMeasured, ...rulebook.notMeasured],
  };
}

/** The worktree; or, where there is none, the last commit. */
export function currentSnapshot(repository: Repository): Promise<Snapshot> {
  return repository.snapshot(repository.bare ? { ref: "HEAD" } : "worktree");
}

function currentPolicy(options: RulesOptions): Promise<Policy & { rulebook: Rulebook }> {
  return withRepository(options, async (repository) => {
    const root = worktreeOf(repository);
    const source = root === undefined ? (await currentSnapshot(repository)).source : diskSource(root);
    const before = await explicitRoots(options.skillsRoots ?? [], root);
    const policy = await readPolicy(source, { root, trees: [source], before });
    const { bind: bindings, specs } = policy.config.tribunal;
    return {
      ...policy,
      rulebook: await loadRulebook(source, { registries: policy.discovery.registries, bindings, specs }),
    };
  });
}
