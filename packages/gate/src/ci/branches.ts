import { ProofmarkError } from "@proofmark/core";
import type { Commit } from "@proofmark/diff-census";
import type { PushEvent, RunEvent } from "./event";
import type { Job, Sides } from "./job";

/**
 * Only the default branch is judged push by push. Elsewhere one push could loosen the policy and the next make use
 * of that, so the whole branch is judged each time.
 */
export async function pushSides(job: Job, event: PushEvent): Promise<Sides> {
  const head = await job.head();
  const { name, tip } = await defaultBranch(job, event);
  const isDefault = event.branch !== undefined && event.branch === name;
  if (!isDefault) {
    const sides = await branchSides(job, event, head, name, tip);
    if (sides.base?.id !== head.id) return sides;
  }
  const before = await job.find(event.before);
  if (before && before.id !== head.id)
    return { head, base: before, ref: event.branch, reason: `${event.branch ?? "the ref"} before the push` };
  if (!isDefault) return lastCommit(job, head, `the push adds nothing to ${name}`);
  if (event.before === undefined) return { head, base: undefined, reason: `nothing, since the push made ${name}` };
  if (job.commits.shallow) throw job.lacks(`the tip of ${name} before the push`);
  return forcedSides(job, event, head, event.before);
}

/** No branch leads to the old tip any more, so not even a whole clone has it. */
async function forcedSides(job: Job, { branch, oldest }: PushEvent, head: Commit, before: string): Promise<Sides> {
  const gone = `the checkout does not hold ${before.slice(0, 8)}, the tip of ${branch} before the force push`;
  const first = await job.find(oldest);
  if (!first || !(await job.contains(head, first))) {
    throw new ProofmarkError("NO_MERGE_BASE", `Cannot tell what was pushed: ${gone}.`, {
      help: `Run \`git fetch origin ${before}\` first, or name the last commit that you trust with \`--base REF\`.`,
    });
  }
  const base = await job.parentOf(first, "the commit before the pushed ones");
  const reason = base ? "the commit before the pushed ones" : "nothing, since the push replaced every commit";
  return { head, base, reason, gap: { what: "the commits that the push dropped", reason: gone } };
}

/** The base is the head where the checkout is on the default branch. */
export async function runSides(job: Job, event: RunEvent): Promise<Sides> {
  const { name, tip } = await defaultBranch(job, event);
  return branchSides(job, event, job.checkedOut, name, tip);
}

export async function lastCommit(job: Job, head: Commit, why: string): Promise<Sides> {
  const base = await job.parentOf(head, "the commit before the head");
  return { head, base, reason: `${base ? "the commit before the head" : "nothing"}, since ${why}` };
}

async function branchSides(
  job: Job,
  { title }: PushEvent | RunEvent,
  head: Commit,
  name: string | undefined,
  tip: Commit | undefined,
): Promise<Sides> {
  const base = tip && (await job.commits.mergeBase(tip, head));
  const shared = `the merge base with ${name ?? "the default branch"}`;
  if (!base) throw job.lacks(shared);
  return { head, base, target: tip, ref: name, reason: `${shared}, for ${title}` };
}

/** A scheduled run's payload may not name it. */
async function defaultBranch(job: Job, { defaultBranch: name }: PushEvent | RunEvent) {
  if (name !== undefined) return { name, tip: (await job.remoteTip(name)) ?? (await job.find(`refs/heads/${name}`)) };
  const found = await job.commits.defaultBranch();
  return { name: found?.ref.replace(/^origin\//, ""), tip: found?.commit };
}
