import { diskSource, memorySource, ProofmarkError } from "@proofmark/core";
import type { Comparison } from "@proofmark/diff-census";
import type { Discovery } from "@proofmark/registry-discovery";
import { choosePolicy, type PolicyInForce } from "../policy/choose";
import { readPolicy } from "../policy/read";
import { explicitRoots, homeRoots } from "../rules/roots";

/** A rule set could not be loaded, so a review would look complete without it. */
export class CriteriaError extends ProofmarkError {}

/**
 * The policy for a manifest: the target's, plus the registries that only this machine or this change has.
 * `current` is the policy without the target's overriding, whose rule IDs markers may name too.
 */
export async function readCriteria(
  { change, head, target = memorySource({}) }: Comparison,
  root: string | undefined,
  skillsRoots: readonly string[],
): Promise<{ policy: PolicyInForce; current: { discovery: Discovery } }> {
  // From disk where that is the head, since skills are often installed in a folder that git ignores.
  const isOnDisk = root !== undefined && (head.source === "worktree" || head.source === "patch");
  const source = isOnDisk ? diskSource(root) : (change.trees?.head ?? memorySource({}));
  const before = await explicitRoots(skillsRoots, root);
  const [trusted, current] = await Promise.all([
    readPolicy(target, { root, trees: [target] }),
    readPolicy(source, { root, trees: [source], before, after: homeRoots() }),
  ]);
  const [problem] = current.problems;
  if (problem) throw new CriteriaError(problem.code, problem.message, { help: problem.help, cause: problem });

  const discovery = trusted.problems.length > 0 ? current.discovery : merged(trusted.discovery, current.discovery);
  if (!discovery.rootsSearched.some(({ existed }) => existed)) throw noRoot(discovery);
  return { policy: { ...choosePolicy({ target: trusted, base: trusted, head: current }), discovery }, current };
}

function merged(trusted: Discovery, current: Discovery): Discovery {
  const paths = new Set(trusted.registries.map(({ path }) => path));
  const ids = new Set(trusted.registries.flatMap(({ rules }) => rules.map(({ id }) => id)));
  const others = current.registries
    .filter(({ path }) => !paths.has(path))
    .map((registry) => ({ ...registry, rules: registry.rules.filter(({ id }) => !ids.has(id)) }));
  const roots = new Map<string, boolean>();
  for (const { path, existed } of [...current.rootsSearched, ...trusted.rootsSearched]) {
    roots.set(path, existed || roots.get(path) === true);
  }
  return {
    ...current,
    rootsSearched: [...roots].map(([path, existed]) => ({ path, existed })),
    registries: [...trusted.registries, ...others],
  };
}

function noRoot({ rootsSearched }: Discovery): CriteriaError {
  const searched = rootsSearched.map(({ path }) => path).join(", ");
  return new CriteriaError("NO_SKILLS_ROOT", `No skills root exists, so no rules were loaded. Searched: ${searched}.`, {
    help: "Draft rules from your guides with `proofmark rules import`, put a skill that declares a `standards-registry` in one of those folders, or pass --skills-root DIR.",
  });
}
