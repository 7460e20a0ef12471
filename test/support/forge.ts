import path from "node:path";
import { pathToFileURL } from "node:url";
import { commit, git, repoWith, tempDir, write } from "./sandbox";

export const NO_COMMIT = "0".repeat(40);

const TEST = 'import { it, expect } from "vitest";\n\nit("adds", () => {\n  expect(1 + 2).toBe(3);\n});\n';
export const SKIP = { "sum.test.js": TEST.replace('it("', 'it.skip("') };
export const LOOSEN = { "proofmark.yml": "mode: report\nsignals: { test-skipped: suggestion }\n" };
export const HONEST = { "sum.js": "export const sum = (a, b) => a + b;\n" };

/** The forge's copy of a project with one test. `main` is checked out. */
export function upstream(files = {}) {
  const origin = repoWith({ "sum.test.js": TEST, "proofmark.yml": "mode: enforce\n", ...files });
  git(origin, "config", "uploadpack.allowAnySHA1InWant", "true");
  return origin;
}

/** A branch with one commit for each set of files. Returns its tip. */
export function branch(origin, name, changes, from = "main") {
  git(origin, "checkout", "-q", "-B", name, from);
  const ids = changes.map((files) => commit(origin, files));
  git(origin, "checkout", "-q", "main");
  return ids.at(-1);
}

/** The forge's own merge, which is on no branch. */
export function trialMerge(origin, head, onto = "main") {
  git(origin, "checkout", "-q", "--detach", onto);
  git(origin, "merge", "-q", "--no-ff", "-m", "Merge", head);
  const merge = git(origin, "rev-parse", "HEAD");
  git(origin, "checkout", "-q", "main");
  return merge;
}

/** As runners do it: a detached head, no `origin/HEAD`, and other branches only in a whole clone. */
function checkout(origin, id, depth = 0) {
  const folder = tempDir();
  git(folder, "init", "-q");
  git(folder, "remote", "add", "origin", pathToFileURL(origin).href);
  git(folder, "fetch", "-q", "origin", id, depth ? `--depth=${depth}` : "+refs/heads/*:refs/remotes/origin/*");
  git(folder, "checkout", "-q", "--detach", id);
  return folder;
}

const REPOSITORY = { full_name: "team/shop", default_branch: "main" };

/** A job's checkout and variables. The payloads have the shape that GitHub documents, cut to a few fields. */
export function githubJob(origin, name, sha, payload, depth = 0) {
  const [repo, temp] = [checkout(origin, sha, depth), tempDir()];
  write(temp, { "event.json": JSON.stringify({ repository: REPOSITORY, ...payload }) });
  const env = {
    CI: "true",
    GITHUB_ACTIONS: "true",
    GITHUB_EVENT_NAME: name,
    GITHUB_EVENT_PATH: path.join(temp, "event.json"),
    GITHUB_SHA: sha,
    GITHUB_WORKSPACE: repo,
    RUNNER_TEMP: temp,
  };
  return { repo, env };
}

export function pullRequest(origin, head, { target = "main", fork = false } = {}) {
  return {
    action: "synchronize",
    number: 7,
    pull_request: {
      head: { ref: "topic", sha: head, repo: fork ? { full_name: "visitor/shop", fork } : REPOSITORY },
      base: { ref: target, sha: git(origin, "rev-parse", target), repo: REPOSITORY },
    },
  };
}

export function push(name, before, after, commits = [after]) {
  const flags = { created: before === NO_COMMIT, deleted: false };
  return { ref: `refs/heads/${name}`, before, after, ...flags, commits: commits.map((id) => ({ id, distinct: true })) };
}

export function gitlabJob(origin, sha, variables, depth = 0) {
  const repo = checkout(origin, sha, depth);
  const env = {
    CI: "true",
    GITLAB_CI: "true",
    CI_PROJECT_DIR: repo,
    CI_PROJECT_ID: "11",
    CI_DEFAULT_BRANCH: "main",
    CI_COMMIT_SHA: sha,
    CI_COMMIT_BEFORE_SHA: NO_COMMIT,
    ...variables,
  };
  return { repo, env };
}

/** `type` is `detached`, `merged_result` or `merge_train`. The first leaves both branches' commits empty. */
export function mergeRequest(origin, head, type) {
  const isMerged = type !== "detached";
  return {
    CI_PIPELINE_SOURCE: "merge_request_event",
    CI_MERGE_REQUEST_EVENT_TYPE: type,
    CI_MERGE_REQUEST_PROJECT_ID: "11",
    CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
    CI_MERGE_REQUEST_DIFF_BASE_SHA: git(origin, "merge-base", "main", head),
    CI_MERGE_REQUEST_TARGET_BRANCH_SHA: isMerged ? git(origin, "rev-parse", "main") : "",
    CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: isMerged ? head : "",
  };
}
