import type { Commit } from "@proofmark/diff-census";
import type { QueueEvent, RequestEvent } from "./event";
import type { Job, Sides } from "./job";

export async function requestSides(job: Job, event: RequestEvent): Promise<Sides> {
  const { checkedOut } = job;
  const [, merged, third] = checkedOut.parents;
  const isForges = checkedOut.id === event.merge;
  // The payload's tip may be older than the one that was merged into, so only the merge itself says what it adds.
  if (merged && !third && (event.head ? merged === event.head : isForges)) return mergeSides(job, event, checkedOut);
  if (event.startsOnTarget && event.head === undefined) throw job.nothingToJudge();

  const head = await job.head();
  const [tip, forkPoint] = [await job.find(event.tip), await job.find(event.forkPoint)];
  let isMerged = false;
  for (const target of [await currentTip(job, event, tip ?? forkPoint), tip, forkPoint]) {
    const base = target && (await job.commits.mergeBase(target, head));
    isMerged ||= base?.id === head.id;
    if (!base || base.id === head.id) continue;
    const sides = { head, base, target, ref: event.branch, reason: `the merge base with ${targetOf(event)}` };
    if (target !== forkPoint) return sides;
    const what = `the policy at the tip of ${event.branch ?? "the target"}`;
    const why = event.isFork ? "a fork's pipeline lacks it" : "it was not fetched";
    return { ...sides, gap: { what, reason: `${why}, so that of the merge base applies` } };
  }
  throw isMerged ? job.nothingToJudge() : job.lacks(`the merge base with ${event.branch ?? "the target"}`);
}

export async function queueSides(job: Job, event: QueueEvent): Promise<Sides> {
  const head = await job.head();
  const built = (await job.find(event.head)) ?? head;
  if (event.isOwnMerge && built.parents.length === 2) return { ...(await mergeSides(job, event, built)), head };
  const onto = await job.find(event.onto);
  const base = onto && (await job.commits.mergeBase(onto, head));
  const reason = `the commit that ${event.title} is built on`;
  if (!base) throw job.lacks(reason);
  if (base.id === head.id) throw job.nothingToJudge();
  return { head, base, target: await policyTip(job, event, base, head), ref: event.branch, reason };
}

async function mergeSides(job: Job, event: RequestEvent | QueueEvent, head: Commit): Promise<Sides> {
  const reason = `${targetOf(event)}, as the merge's first parent`;
  const base = await job.parentOf(head, `the first parent of the merge for ${event.title}`);
  return { head, base, target: base && (await policyTip(job, event, base, head)), ref: event.branch, reason };
}

/** The target as it was fetched, unless that is older than `known`, as on a runner that keeps its clones. */
async function currentTip(job: Job, event: RequestEvent | QueueEvent, known: Commit | undefined) {
  const tip = event.isFork ? undefined : await job.remoteTip(event.branch);
  return tip && (!known || (await job.contains(tip, known))) ? tip : undefined;
}

/** In a queue the base is ahead of the tip, by entries that may yet be refused. A whole clone's tip is fresh. */
async function policyTip(job: Job, event: RequestEvent | QueueEvent, base: Commit, head: Commit): Promise<Commit> {
  const tip = await currentTip(job, event, event.kind === "queue" && !job.commits.shallow ? undefined : base);
  // Once the change is merged, the tip's policy is the change's own.
  const own = await job.find(event.head);
  return tip && !(await job.contains(tip, own ?? head)) ? tip : base;
}

function targetOf({ branch, title }: RequestEvent | QueueEvent): string {
  return `${branch ? `${branch}, ` : ""}the target of ${title}`;
}
