import type { Environment } from "@proofmark/core";
import { branchName, commitId, type Forge, type ForgeEvent } from "./event";

export function gitlab(env: Environment): Forge | undefined {
  if (env.GITLAB_CI !== "true") return undefined;
  return {
    name: "GitLab",
    workspace: env.CI_PROJECT_DIR,
    commit: env.CI_COMMIT_SHA,
    deepen: "Set `GIT_DEPTH: 0` in the job's variables.",
    event: () => eventOf(env),
  };
}

function eventOf(env: Environment): ForgeEvent {
  const id = (name: string) => commitId(env[name], name);
  const named = (name: string) => branchName(env[name], name);
  const head = id("CI_COMMIT_SHA");
  const branch = named("CI_MERGE_REQUEST_TARGET_BRANCH_NAME");
  const [tip, forkPoint] = [id("CI_MERGE_REQUEST_TARGET_BRANCH_SHA"), id("CI_MERGE_REQUEST_DIFF_BASE_SHA")];

  // Not by CI_PIPELINE_SOURCE, which a child pipeline has its own of.
  if (branch ?? tip ?? forkPoint) {
    const isFork = (env.CI_MERGE_REQUEST_PROJECT_ID ?? env.CI_PROJECT_ID) !== env.CI_PROJECT_ID;
    const type = env.CI_MERGE_REQUEST_EVENT_TYPE;
    if (type !== "merge_train" && type !== "merged_result")
      return { kind: "request", title: "the merge request", head, branch, isFork, tip, forkPoint };
    const title = type === "merge_train" ? "the merge train's entry" : "the merged result";
    const isOwnMerge = head !== id("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA");
    return { kind: "queue", title, head, branch, isFork, onto: tip, isOwnMerge };
  }
  const defaultBranch = named("CI_DEFAULT_BRANCH");
  const before = id("CI_COMMIT_BEFORE_SHA");
  return env.CI_PIPELINE_SOURCE === "push" || before !== undefined
    ? { kind: "push", title: "the push", head, branch: named("CI_COMMIT_BRANCH"), defaultBranch, before }
    : { kind: "run", title: "the pipeline", head, defaultBranch };
}
