import type { NotMeasured } from "@proofmark/core";
import { assembleChange } from "../census/assemble";
import { type Delta, deltaAt, kindOfMode, type Version } from "../census/delta";
import { detectRenames } from "../census/renames";
import type { Change } from "../change";
import { roleOf } from "../classify/role";
import type { Backend, TreeDifference, TreeEntry } from "./backend";
import { isPastRenameLimit } from "./diff-tree";
import { isMissing, isTree, missingObject, type Objects } from "./objects";

export async function changeOfTrees(
  backend: Backend,
  objects: Objects,
  trees: { base: string; head: string },
  notMeasured: readonly NotMeasured[] = [],
): Promise<Change> {
  const versionAt = (path: string, { mode, id }: TreeEntry): Version => ({
    path,
    id,
    kind: kindOfMode(mode),
    executable: mode === "100755",
    async load() {
      const content = await objects.blob(id);
      // Listing the very files under judgement as not measured would pass every change in a blobless clone.
      const isJudged = backend.partial && isMissing(content) && ["source", "test", "config"].includes(roleOf(path));
      if (isJudged) throw missingObject(backend, path);
      return content;
    },
  });

  const toDelta = ({ status, base, head, counts }: TreeDifference): Delta => ({
    status,
    base: base && versionAt(base.path, base),
    head: head && versionAt(head.path, head),
    counts: counts && { ...counts, binary: false },
  });

  async function walk(path: string, base: TreeEntry | undefined, head: TreeEntry | undefined): Promise<Delta[]> {
    if (base?.id === head?.id && base?.mode === head?.mode) return [];
    const leaf = (entry?: TreeEntry) => (entry && !isTree(entry) ? versionAt(path, entry) : undefined);
    const children = (entry?: TreeEntry) => (entry && isTree(entry) ? objects.tree(entry.id) : undefined);
    const [before, after] = await Promise.all([children(base), children(head)]);
    const names = [...new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])])];
    const below = names.map((name) => walk(path ? `${path}/${name}` : name, before?.get(name), after?.get(name)));
    return [...deltaAt(leaf(base), leaf(head)), ...(await Promise.all(below)).flat()];
  }

  const differences = trees.base === trees.head ? [] : await backend.diffTrees(trees.base, trees.head);
  const listed =
    differences?.map(toDelta) ?? (await walk("", { mode: "40000", id: trees.base }, { mode: "40000", id: trees.head }));
  const deltas = !differences || isPastRenameLimit(differences) ? await detectRenames(listed) : listed;
  return assembleChange(deltas, { base: objects.source(trees.base), head: objects.source(trees.head) }, notMeasured);
}
