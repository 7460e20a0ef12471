import { diskSource, type NotMeasured, ProofmarkError, together } from "@proofmark/core";
import type { CompareRequest, Comparison, ComparisonHead, Snapshot } from "../comparison";
import { patchComparison } from "../patch/compare";
import type { Backend, Captured } from "./backend";
import { type ChosenBase, checkedOutCommits, chooseBase, isCutOff } from "./base";
import { hiddenByNewRules } from "./ignored";
import type { Objects } from "./objects";
import { type Commit, defaultBranch, findCommit, requireCommit, shallowClone } from "./revisions";
import type { Survey } from "./survey";
import { changeOfTrees } from "./tree-change";

export async function compare(backend: Backend, objects: Objects, request: CompareRequest): Promise<Comparison> {
  if ([request.head !== undefined, request.staged, request.patch].filter(Boolean).length > 1) {
    throw new ProofmarkError(
      "CONFLICTING_OPTIONS",
      "`--head`, `--staged` and `--diff` each name the change to judge.",
      {
        help: "Give only one of them.",
      },
    );
  }
  if (request.patch) return comparePatchIn(backend, objects, request.patch, request.base);

  if (request.baseline) return compareWithBaseline(backend, objects, request.baseline);

  const { chosen, head, tip, captured } = await (request.head === undefined
    ? uncommittedSides(backend, request.staged ? "index" : "worktree", request)
    : committedSides(backend, request.head, request));
  const { base, target } = chosen;
  const isEmpty = tip && base.commit === tip.id && base.tree === captured.tree;
  if (isEmpty && (await isCutOff(backend, tip))) {
    throw shallowClone(backend, "the commits before the head were not fetched, so there is nothing to compare it with");
  }
  const notMeasured = await unseenIn(captured, objects, base.tree);
  if (isEmpty && head.source === "commit") notMeasured.push(alreadyMerged(tip, base.ref));
  const change = await changeOfTrees(backend, objects, { base: base.tree, head: captured.tree }, notMeasured);
  return { change, base, head, target: target && objects.source(target.tree), worktree: captured.worktree };
}

async function compareWithBaseline(
  backend: Backend,
  objects: Objects,
  { tree, reason, worktree }: NonNullable<CompareRequest["baseline"]>,
): Promise<Comparison> {
  const captured = worktree ? { ...worktree, ignored: [] } : await capture(backend, "worktree");
  const target = objects.source(tree);
  // Git would call a tree that it cannot read a damaged repository.
  await target.list("");
  const notMeasured = await unseenIn(captured, objects, tree);
  return {
    change: await changeOfTrees(backend, objects, { base: tree, head: captured.tree }, notMeasured),
    base: { source: "baseline", tree, reason },
    head: { source: "worktree", tree: captured.tree },
    target,
    worktree: captured.worktree,
  };
}

export async function snapshot(
  backend: Backend,
  objects: Objects,
  of: "worktree" | "index" | { ref: string },
  keptIndex?: string,
  known?: Survey,
): Promise<Snapshot> {
  if (typeof of === "object") {
    const { id, tree } = await requireCommit(backend, of.ref);
    return { tree, commit: id, source: objects.source(tree), notMeasured: [] };
  }
  const [captured, current] = await together([capture(backend, of, keptIndex, known), findCommit(backend, "HEAD")]);
  const notMeasured = await unseenIn(captured, objects, current?.tree ?? backend.emptyTree);
  const { tree, worktree, probe } = captured;
  return { tree, commit: current?.id, source: objects.source(tree), notMeasured, worktree, probe };
}

interface Sides {
  chosen: ChosenBase;
  head: ComparisonHead;
  /** The commit that the head is, or sits on. */
  tip: Commit | undefined;
  captured: Captured;
}

async function committedSides(backend: Backend, ref: string, request: CompareRequest): Promise<Sides> {
  const tip = await requireCommit(backend, ref);
  return {
    chosen: await chooseBase(backend, request, [tip]),
    head: { source: "commit", tree: tip.tree, commit: tip.id, ref },
    tip,
    captured: { tree: tip.tree, notMeasured: [], ignored: [] },
  };
}

async function uncommittedSides(
  backend: Backend,
  source: "worktree" | "index",
  request: CompareRequest,
): Promise<Sides> {
  const capturing = capture(backend, source);
  const history = checkedOutCommits(backend);
  const choosing = history.then((heads) => chooseBase(backend, request, heads));
  const [captured, chosen] = await together([capturing, choosing]);
  return { chosen, head: { source, tree: captured.tree }, tip: (await history)[0], captured };
}

async function capture(
  backend: Backend,
  of: "worktree" | "index",
  keptIndex?: string,
  known?: Survey,
): Promise<Captured> {
  if (!backend.bare) return backend.capture(of, keptIndex, known);
  throw new ProofmarkError("BARE_REPOSITORY", `This is a bare repository, so it has no ${of}.`, {
    help: "Name the commits to compare: `--base REF --head REF`.",
  });
}

async function unseenIn(captured: Captured, objects: Objects, baseTree: string): Promise<NotMeasured[]> {
  return [...captured.notMeasured, ...(await hiddenByNewRules(captured.ignored, objects.source(baseTree)))];
}

function alreadyMerged(tip: Commit, target = "the target"): NotMeasured {
  const id = tip.id.slice(0, 12);
  return { what: `commit ${id}`, reason: `it is already part of ${target}; to judge it alone, add --base ${id}^` };
}

async function comparePatchIn(
  backend: Backend,
  objects: Objects,
  patch: Uint8Array,
  base: string | undefined,
): Promise<Comparison> {
  const current = await findCommit(backend, "HEAD");
  const named = base === undefined ? undefined : await requireCommit(backend, base);
  const target = named ?? (await defaultBranch(backend))?.commit ?? current;
  const committed = [named, current].flatMap((commit) => (commit ? [objects.source(commit.tree)] : []));
  const comparison = await patchComparison(patch, {
    sources: backend.bare ? committed : [...committed, diskSource(backend.root)],
    async blob(id) {
      const content = await objects.blob(id);
      return content.status === "whole" ? content.bytes : undefined;
    },
  });
  return { ...comparison, target: target && objects.source(target.tree) };
}
