import type { NotMeasured, ProofmarkError } from "@proofmark/core";
import { loadDeclared } from "./declaration";
import { settleDuplicates } from "./duplicates";
import type { Registry } from "./registry";
import { findSkills } from "./skills";
import type { SkillsRoot } from "./skills-root";

export interface Discovery {
  rootsSearched: { path: string; existed: boolean }[];
  registries: Registry[];
  /** A declared registry that could not be loaded. Callers fail closed on these. */
  problems: ProofmarkError[];
  notMeasured: NotMeasured[];
}

/** Where one skill is installed in several roots, the earliest wins: put the repository's roots before the home's. */
export async function discoverRegistries(roots: readonly SkillsRoot[]): Promise<Discovery> {
  const searches = await Promise.all(roots.map(searchRoot));
  const settled = settleDuplicates(searches.map(({ registries }) => registries));
  const parts = [...searches, settled];
  return {
    rootsSearched: searches.flatMap(({ rootsSearched }) => rootsSearched),
    registries: settled.registries,
    problems: distinct(
      parts.flatMap(({ problems }) => problems),
      ({ message }) => message,
    ),
    notMeasured: distinct(
      parts.flatMap(({ notMeasured }) => notMeasured),
      ({ what, reason }) => what + reason,
    ),
  };
}

async function searchRoot(root: SkillsRoot): Promise<Discovery> {
  const { existed, skills, notMeasured } = await findSkills(root);
  const found: Discovery = {
    rootsSearched: [{ path: root.label, existed }],
    registries: [],
    problems: [],
    notMeasured,
  };
  for (const skill of skills) {
    const loaded = await loadDeclared(skill);
    found.registries.push(...loaded.registries);
    found.problems.push(...loaded.problems);
    found.notMeasured.push(...loaded.notMeasured);
  }
  return found;
}

/** Roots that link to each other say everything twice. */
function distinct<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}
