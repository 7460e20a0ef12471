import { ProofmarkError } from "@proofmark/core";
import { openRepository, type Repository, type Snapshot, type Survey } from "@proofmark/diff-census";
import { absorbAll, type Baseline, isIgnored, record } from "@proofmark/gate";
import type { SessionStore } from "../store";

/** The part of an event's work that needs an open repository. Most events are answered without it. */
export class Bench {
  private taken: Promise<Snapshot> | undefined;

  constructor(
    protected readonly repository: Repository,
    protected readonly store: SessionStore,
    private readonly session: string,
  ) {}

  /** Taken once, so that what is judged is what is recorded. */
  snapshot(known?: Survey): Promise<Snapshot> {
    this.taken ??= this.repository.snapshot("worktree", this.store.newIndexFile(), known);
    return this.taken;
  }

  async advance(): Promise<Baseline> {
    return this.keep((await this.snapshot()).tree);
  }

  /** From the merge base; where a shallow clone lacks that, from the last commit. */
  async rebuild(): Promise<Baseline> {
    const base = await this.repository.compare({ staged: true }).then(
      (comparison) => comparison.base.tree ?? "",
      async (error) => {
        if (!(error instanceof ProofmarkError)) throw error;
        return (await this.repository.snapshot({ ref: "HEAD" })).tree;
      },
    );
    return this.keep(base);
  }

  /** Makes the edits since `from` part of the baseline. */
  async absorb(baseline: Baseline, from: string): Promise<Baseline> {
    const { tree: to } = await this.snapshot();
    this.repository.borrow(this.store.baselines.objectsOf(baseline));
    const absorbed = await absorbAll(this.repository, baseline, [{ from, to }]);
    for (const tree of [absorbed.tree, to]) await this.hold(baseline, tree);
    return absorbed;
  }

  /** Keeps a tree for as long as the baseline. */
  hold(baseline: Baseline, tree: string): Promise<void> {
    return this.repository.retain(tree, this.store.baselines.objectsOf(baseline));
  }

  async note(kind: "baseline" | "verdict", facts: Record<string, unknown>): Promise<void> {
    await record(this.repository.gitDirectory, kind, { ...facts, session: this.session });
  }

  close(): Promise<void> {
    return this.repository.close();
  }

  private async keep(tree: string): Promise<Baseline> {
    const { commit = null } = await this.snapshot();
    return this.store.baselines.keep(this.repository, { session: this.session, tree, commit, follows: true });
  }
}

export async function openBench(root: string, store: SessionStore, session: string): Promise<Bench> {
  return new Bench(await openRepository(root), store, session);
}

export async function isIgnoredIn(root: string, file: string): Promise<boolean> {
  const repository = await openRepository(root);
  return isIgnored(repository, file).finally(() => repository.close());
}

export { record };
