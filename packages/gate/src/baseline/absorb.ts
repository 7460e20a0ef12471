import type { Repository, Span } from "@proofmark/diff-census";
import type { Baseline } from "./store";

/** Each costs a comparison in every check. */
const MAX_OTHERS = 10;

/** The baseline with other people's edits made part of it. The store that holds it must be borrowed. */
export async function absorbAll(repository: Repository, baseline: Baseline, spans: readonly Span[]): Promise<Baseline> {
  let { tree, others = [] } = baseline;
  for (const span of spans) {
    const absorbed = await repository.absorb(tree, span);
    tree = absorbed.tree;
    if (!absorbed.isWhole) others = [...others, span].slice(-MAX_OTHERS);
  }
  return { ...baseline, tree, others };
}
