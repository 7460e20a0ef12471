import { counted, type Environment, type FileSource, type NotMeasured, ProofmarkError, shorten } from "@proofmark/core";
import { type CompareRequest, type Comparison, pathOf, type Repository } from "@proofmark/diff-census";
import { isAgent } from "../baseline/session-key";
import { lastCommit, pushSides, runSides } from "./branches";
import { Job, type Sides } from "./job";
import { queueSides, requestSides } from "./requests";

/** `repository.compare`, except that in a forge's CI the job gives the sides that the request leaves open. */
export async function compareInContext(
  repository: Repository,
  request: CompareRequest,
  env: Environment,
): Promise<Comparison> {
  if (request.staged || request.patch) return repository.compare(request);
  if (request.base !== undefined) return compareWithNamedBase(repository, request, env);
  const job = await Job.of(repository, env);
  if (!job) return repository.compare(request);
  if (request.head !== undefined) return compareNamedHead(repository, job, request.head);
  if (isAgent(env)) return compareAgentsWork(repository, job);
  // A run that names no change may have made one.
  if (job.event.kind === "run" && (await hasEdits(repository, job)))
    return compareSides(repository, job, await runSides(job, job.event), true);
  return compareCommit(repository, job, await sidesOf(job));
}

async function sidesOf(job: Job): Promise<Sides> {
  const { event } = job;
  if (event.kind === "request") return requestSides(job, event);
  if (event.kind === "queue") return queueSides(job, event);
  if (event.kind === "push") return pushSides(job, event);
  const sides = await runSides(job, event);
  return sides.base?.id === sides.head.id ? lastCommit(job, sides.head, `${event.title} names no change`) : sides;
}

async function hasEdits(repository: Repository, { checkedOut }: Job): Promise<boolean> {
  return !repository.bare && (await repository.snapshot("worktree")).tree !== checkedOut.tree;
}

async function compareWithNamedBase(repository: Repository, request: CompareRequest, env: Environment) {
  const comparison = await repository.compare(request);
  // An agent may well ask about a clean worktree with `--base HEAD`.
  const job = comparison.change.files.length === 0 && !isAgent(env) ? await Job.of(repository, env) : undefined;
  if (job?.event.kind === "request" && comparison.base.commit === (comparison.head.commit ?? job.checkedOut.id))
    throw job.nothingToJudge();
  return comparison;
}

/** The job says nothing of any commit but its own. */
async function compareNamedHead(repository: Repository, job: Job, head: string): Promise<Comparison> {
  const named = await job.find(head);
  if (!named || (named.id !== job.checkedOut.id && named.id !== job.event.head)) return repository.compare({ head });
  const sides = await sidesOf(job);
  if (named.id === sides.head.id) return compareCommit(repository, job, sides);
  const base = sides.base && (await job.commits.mergeBase(sides.base, named));
  if (!base) throw job.lacks(`the merge base of ${job.event.title}`);
  if (base.id === named.id) throw job.nothingToJudge();
  const reason = `the merge base with the target of ${job.event.title}`;
  return compareCommit(repository, job, { ...sides, head: named, base, target: sides.target ?? sides.base, reason });
}

/** An agent asks about the worktree. Where it has left the job's commit, it is answered as on a laptop. */
async function compareAgentsWork(repository: Repository, job: Job): Promise<Comparison> {
  const sides = await (job.event.kind === "run" ? runSides(job, job.event) : sidesOf(job)).catch((error) => {
    if (!(error instanceof ProofmarkError)) throw error;
  });
  return sides?.head.id === job.checkedOut.id && !repository.bare
    ? compareSides(repository, job, sides, true)
    : repository.compare({});
}

/** The commit and not the worktree, so that no earlier step can edit a fault away. */
async function compareCommit(repository: Repository, job: Job, sides: Sides): Promise<Comparison> {
  const comparison = await compareSides(repository, job, sides, false);
  const isCheckedOut = !repository.bare && sides.head.id === job.checkedOut.id;
  return isCheckedOut ? withLeftovers(repository, comparison, sides.head.tree) : comparison;
}

async function compareSides(repository: Repository, job: Job, sides: Sides, ofWorktree: boolean): Promise<Comparison> {
  const { base, target, ref, gap } = sides;
  const reason = `${sides.reason} (from ${job.forge.name})`;
  const head = ofWorktree ? undefined : sides.head.id === job.checkedOut.id ? "HEAD" : sides.head.id;
  const comparison = await repository.compare(
    base
      ? { head, settled: { commit: base.id, target: (target ?? base).id, ref, reason } }
      : { head, base: repository.emptyTree },
  );
  return noting({ ...comparison, base: { ...comparison.base, reason } }, gap);
}

/** Jobs leave reports and downloads about. Those are no part of the change, and do not keep its commands from running. */
async function withLeftovers(repository: Repository, comparison: Comparison, tree: string): Promise<Comparison> {
  const disk = await repository.snapshot("worktree");
  if (disk.tree === tree) return comparison;
  const { files } = await repository.compareTrees(tree, disk.tree);
  const what = `${counted(files.length, "uncommitted file")} (${shorten(files.map(pathOf).join(", "), 120)})`;
  const added = files.filter(({ status }) => status === "added" || status === "copied").map(pathOf);
  const leftovers = await outermost(added, repository.source(tree));
  const gap = { what, reason: "in CI the commit is judged, not what the job made of it" };
  return noting({ ...comparison, leftovers }, gap);
}

/** A folder that the commit lacks stands for all that is in it, which may be a whole `node_modules`. */
async function outermost(files: readonly string[], commit: FileSource): Promise<string[]> {
  const isCommitted = new Map<string, boolean>();
  const found = new Set<string>();
  for (const file of files) {
    let end = file.indexOf("/");
    for (; end !== -1; end = file.indexOf("/", end + 1)) {
      const folder = file.slice(0, end);
      if (!isCommitted.has(folder)) isCommitted.set(folder, (await commit.list(folder)) !== undefined);
      if (!isCommitted.get(folder)) break;
    }
    found.add(end === -1 ? file : file.slice(0, end));
  }
  return [...found];
}

function noting(comparison: Comparison, gap: NotMeasured | undefined): Comparison {
  const { change } = comparison;
  return gap ? { ...comparison, change: { ...change, notMeasured: [...change.notMeasured, gap] } } : comparison;
}
