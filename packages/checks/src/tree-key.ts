import { globMatcher } from "@proofmark/core";
import { pathOf, type Repository, type WorktreeState } from "@proofmark/diff-census";
import type { Check } from "./definition";
import { isGlob } from "./reports";

export interface TreeState {
  tree: string;
  worktree?: WorktreeState | undefined;
}

const OWN_OUTPUTS = [".proofmark", ".pipeline/criteria-manifest.json", "criteria-manifest.json"];

/** What tools leave behind in a project that has not ignored it. Only untracked files count as such. */
const BY_PRODUCT =
  /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache|\.nyc_output|\.turbo|htmlcov|node_modules\/\.(cache|vite[\w-]*))\/|^coverage\/|(\.pyc|\.tsbuildinfo|\.log|(^|\/)\.(eslintcache|coverage))$/;

export function isByProduct(path: string): boolean {
  return BY_PRODUCT.test(path);
}

/** The tree that results are bound to: the snapshot without Proofmark's outputs, the checks' reports and by-products. */
export function treeKey(repository: Repository, state: TreeState, checks: readonly Check[]): Promise<string> {
  return repository.treeWithout(state.tree, outputsIn(state, checks));
}

/** What differs between two snapshots, outputs aside. */
export async function movedPaths(
  repository: Repository,
  [before, after]: readonly [TreeState, TreeState],
  checks: readonly Check[],
  downloads: readonly string[] = [],
): Promise<string[]> {
  const outputs = new Set([before, after].flatMap((state) => outputsIn(state, checks)));
  const { files } = await repository.compareTrees(before.tree, after.tree);
  const isAside = (path: string) => [".proofmark", ...downloads].some((one) => `${path}/`.startsWith(`${one}/`));
  return files.map(pathOf).filter((path) => !outputs.has(path) && !isAside(path));
}

function outputsIn({ worktree }: TreeState, checks: readonly Check[]): string[] {
  const reports = checks.flatMap(({ junit }) => junit ?? []);
  const isReport = globMatcher(reports.filter(isGlob));
  const untracked = worktree?.untracked.filter((path) => isByProduct(path) || isReport(path)) ?? [];
  return [...OWN_OUTPUTS, ...reports.filter((report) => !isGlob(report)), ...untracked];
}
