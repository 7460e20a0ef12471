import fs from "node:fs";
import path from "node:path";
import { begin, check } from "@proofmark/gate";
import {
  branch,
  githubJob,
  gitlabJob,
  HONEST,
  LOOSEN,
  mergeRequest,
  NO_COMMIT,
  pullRequest,
  push,
  SKIP,
  trialMerge,
  upstream,
} from "@test/forge";
import { cleanEnv, commit, git, repoWith, write } from "@test/sandbox";
import { beforeAll, describe, expect, it } from "vitest";
import { isCi } from "../src/ci/environment";

const AGENT = { CLAUDE_CODE_SESSION_ID: "s1" };
const judge = ({ repo, env }, options = {}, more = {}) =>
  check({ repo, env: { ...cleanEnv, ...env, ...more }, static: true, measure: false, ...options });
const outline = ({ verdict, base, files, policy }) => ({
  verdict,
  base: base.commit,
  files: files.map(({ newPath, oldPath }) => newPath ?? oldPath),
  mode: policy.mode,
});
const caught = (base) => ({ verdict: "blocked", base, files: ["proofmark.yml", "sum.test.js"], mode: "enforce" });
const gaps = ({ notMeasured }) => notMeasured.map(({ what }) => what);

/** `topic` loosens the policy and then skips a test, while `main` moves on from `start` to `tip`. */
let origin, start, tip, head, merge;
beforeAll(() => {
  origin = upstream();
  start = git(origin, "rev-parse", "HEAD");
  head = branch(origin, "topic", [LOOSEN, SKIP]);
  tip = commit(origin, { "other.js": "export {};\n" });
  merge = trialMerge(origin, head);
});
const request = (sha, depth, options) =>
  githubJob(origin, "pull_request", sha, pullRequest(origin, head, options), depth);
const pushed = (before, depth) => githubJob(origin, "push", head, push("topic", before, head), depth);
const queued = (depth) => {
  const group = { head_sha: merge, base_sha: tip, base_ref: "refs/heads/main" };
  return githubJob(origin, "merge_group", merge, { action: "checks_requested", merge_group: group }, depth);
};
const onGitlab = (type, depth, more = {}) =>
  gitlabJob(origin, type === "detached" ? head : merge, { ...mergeRequest(origin, head, type), ...more }, depth);
const GITLAB_PUSH = { CI_PIPELINE_SOURCE: "push", CI_COMMIT_BRANCH: "topic" };

describe("a change that allows its own skipped test", () => {
  it.each([
    ["a pull request's merge", () => [request(merge), tip]],
    ["that merge, two commits deep", () => [request(merge, 2), tip]],
    ["a fork's merge", () => [request(merge, 0, { fork: true }), tip]],
    ["a pull request's own head", () => [request(head), start]],
    ["a merge queue", () => [queued(), tip]],
    ["a new branch", () => [pushed(NO_COMMIT), start]],
    ["a branch's second push", () => [pushed(git(origin, "rev-parse", "topic^")), start]],
    ["a branch's force push", () => [pushed("f".repeat(40)), start]],
    ["a run by hand", () => [githubJob(origin, "workflow_dispatch", head, {}), start]],
    ["a merge request", () => [onGitlab("detached"), start]],
    ["a merged result", () => [onGitlab("merged_result"), tip]],
    ["a merge train, two commits deep", () => [onGitlab("merge_train", 2), tip]],
    ["a child pipeline", () => [onGitlab("detached", 0, { CI_PIPELINE_SOURCE: "parent_pipeline" }), start]],
    ["a branch's pipeline", () => [gitlabJob(origin, head, GITLAB_PUSH), start]],
  ])("is blocked in %s", async (_, make) => {
    const [job, base] = make();
    const report = await judge(job);
    expect(outline(report)).toEqual(caught(base));
    expect(report.findings.filter(({ severity }) => severity === "blocking").map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(["policy-changed", "test-skipped"]),
    );
  });

  it.each([
    ["a pull request's merge", () => request(merge, 1), "fetch-depth: 0"],
    ["a pull request's own head", () => request(head, 2), "fetch-depth: 0"],
    ["a merge queue", () => queued(1), "fetch-depth: 0"],
    ["a branch", () => pushed(git(origin, "rev-parse", "topic^"), 2), "fetch-depth: 0"],
    ["the default branch", () => githubJob(origin, "push", tip, push("main", start, tip), 1), "fetch-depth: 0"],
    ["a merge request", () => onGitlab("detached", 2), "GIT_DEPTH: 0"],
    ["a merged result", () => onGitlab("merged_result", 1), "GIT_DEPTH: 0"],
  ])("cannot be judged in a shallow checkout of %s", async (_, make, fix) => {
    await expect(judge(make())).rejects.toMatchObject({ code: "SHALLOW_CLONE", help: expect.stringContaining(fix) });
  });

  it("is not passed by a job that checked out the target", async () => {
    const job = githubJob(origin, "pull_request_target", tip, pullRequest(origin, head), 1);
    await expect(judge(job)).rejects.toMatchObject({
      code: "CI_HEAD_MISSING",
      help: expect.stringContaining("`pull_request`"),
    });
    await expect(judge(request(tip), { base: "origin/main" })).rejects.toMatchObject({ code: "CI_NO_CHANGE" });
    expect(outline(await judge(request(tip)))).toEqual(caught(start));
  });

  it("is not hidden by an earlier step's edit", async () => {
    const job = request(merge);
    git(job.repo, "checkout", tip, "--", ".");
    const report = await judge(job);
    expect(outline(report)).toEqual(caught(tip));
    expect(gaps(report)).toContain("2 uncommitted files (proofmark.yml, sum.test.js)");
  });
});

describe("the policy", () => {
  it("is that of the target's tip, which need not be the default branch", async () => {
    const forge = upstream(LOOSEN);
    const topic = branch(forge, "topic", [SKIP]);
    branch(forge, "release", [{ "proofmark.yml": "mode: enforce\n" }]);
    const job = githubJob(forge, "pull_request", topic, pullRequest(forge, topic, { target: "release" }));
    expect(outline(await judge(job))).toMatchObject({ verdict: "blocked", files: ["sum.test.js"], mode: "enforce" });
  });

  it("is not that of an entry ahead in the queue", async () => {
    const forge = upstream();
    const ahead = trialMerge(forge, branch(forge, "first", [LOOSEN]));
    const topic = branch(forge, "topic", [SKIP]);
    const entry = trialMerge(forge, topic, ahead);
    const merge_group = { head_sha: entry, base_sha: ahead, base_ref: "refs/heads/main" };
    for (const job of [
      githubJob(forge, "merge_group", entry, { merge_group }),
      gitlabJob(forge, entry, mergeRequest(forge, topic, "merge_train")),
    ])
      expect(outline(await judge(job))).toEqual({ ...caught(ahead), files: ["sum.test.js"] });
  });

  it("is not that of a fork's branch with the target's name", async () => {
    const fork = upstream();
    const topic = branch(fork, "topic", [SKIP]);
    const variables = { ...mergeRequest(fork, topic, "detached"), CI_PROJECT_ID: "12" };
    commit(fork, LOOSEN);
    const report = await judge(gitlabJob(fork, topic, variables));
    expect(outline(report)).toMatchObject({ verdict: "blocked", mode: "enforce" });
    expect(gaps(report)).toContain("the policy at the tip of main");
  });
});

describe("the default branch", () => {
  const twoCommits = () => {
    const forge = upstream();
    return [forge, git(forge, "rev-parse", "HEAD"), commit(forge, LOOSEN), commit(forge, SKIP)];
  };

  it("is judged from its tip before the push, also when only the head is named", async () => {
    const [forge, before, , after] = twoCommits();
    const job = githubJob(forge, "push", after, push("main", before, after));
    const variables = { ...GITLAB_PUSH, CI_COMMIT_BRANCH: "main", CI_COMMIT_BEFORE_SHA: before };
    for (const report of [
      await judge(job),
      await judge(job, { head: "HEAD" }),
      await judge(gitlabJob(forge, after, variables)),
    ])
      expect(outline(report)).toEqual(caught(before));
  });

  it("has every force-pushed commit judged, or none", async () => {
    const [forge, kept, first, after] = twoCommits();
    const gone = "f".repeat(40);
    const report = await judge(githubJob(forge, "push", after, push("main", gone, after, [first, after])));
    expect(outline(report)).toEqual(caught(kept));
    expect(gaps(report)).toContain("the commits that the push dropped");
    const variables = { ...GITLAB_PUSH, CI_COMMIT_BRANCH: "main", CI_COMMIT_BEFORE_SHA: gone };
    await expect(judge(gitlabJob(forge, after, variables))).rejects.toMatchObject({
      code: "NO_MERGE_BASE",
      help: expect.stringContaining(`git fetch origin ${gone}`),
    });
  });

  it("is all new in its first push, and has its last commit judged on a schedule", async () => {
    const first = await judge(githubJob(origin, "push", tip, push("main", NO_COMMIT, tip)));
    expect(outline(first).files).toEqual(["other.js", "proofmark.yml", "sum.test.js"]);
    const scheduled = await judge(githubJob(origin, "schedule", tip, { repository: undefined }));
    expect(outline(scheduled)).toMatchObject({ base: start, files: ["other.js"] });
  });
});

describe("the job's word", () => {
  it("gives way to flags", async () => {
    const job = request(merge);
    expect(outline(await judge(job, { head }))).toEqual(caught(start));
    expect(outline(await judge(job, { base: `${head}^`, head })).files).toEqual(["sum.test.js"]);
    fs.writeFileSync(job.env.GITHUB_EVENT_PATH, "{");
    expect(outline(await judge(job, { base: start, head: tip })).files).toEqual(["other.js"]);
  });

  it("says nothing of another repository", async () => {
    const repo = repoWith({ "a.txt": "unrelated" });
    write(repo, HONEST);
    expect(outline(await judge({ ...request(merge), repo })).files).toEqual(["sum.js"]);
  });

  it.each([
    ["{", "it is not JSON"],
    ['{"pull_request":{"head":{"sha":"--all"}}}', 'pull_request.head.sha is "--all"'],
    ['{"pull_request":{"base":{"ref":"main~1"}}}', 'pull_request.base.ref is "main~1"'],
  ])("is refused when the payload is %s", async (text, cause) => {
    const job = request(merge);
    fs.writeFileSync(job.env.GITHUB_EVENT_PATH, text);
    await expect(judge(job)).rejects.toMatchObject({
      code: "CI_EVENT_INVALID",
      message: expect.stringContaining(cause),
    });
  });

  it("holds in a container that lacks the payload's file", async () => {
    const job = request(merge);
    fs.rmSync(job.env.GITHUB_EVENT_PATH);
    expect(outline(await judge(job, {}, { GITHUB_BASE_REF: "main" }))).toEqual(caught(tip));
  });
});

describe("what a local run left", () => {
  it("is not the base, unless the session is named", async () => {
    const job = request(merge);
    await begin({ repo: job.repo, env: cleanEnv });
    write(job.repo, HONEST);
    expect(outline(await judge(job))).toEqual(caught(tip));
    expect(outline(await judge(job, { session: "standalone" })).files).toEqual(["sum.js"]);
  });

  it("counts for nothing when it is committed", async () => {
    const policy =
      "checks: [{ id: test, command: [git, config, ok.here], required: true, cache: { kind: static, toolInputs: [sum.test.js] } }]\n";
    const forge = upstream({ "proofmark.yml": policy });
    git(forge, "checkout", "-q", "-b", "topic");
    git(forge, "config", "ok.here", "yes");
    write(forge, SKIP);
    expect((await check({ repo: forge, env: cleanEnv })).checks[0].status).toBe("passed");
    await begin({ repo: forge, env: cleanEnv });
    fs.cpSync(path.join(forge, ".git/proofmark"), path.join(forge, ".proofmark/cache/state"), { recursive: true });
    git(forge, "add", "-f", ".proofmark");
    const topic = commit(forge);
    const job = githubJob(forge, "pull_request", trialMerge(forge, topic), pullRequest(forge, topic));

    const report = await judge(job, { static: false });
    expect(report.checks[0].status).toBe("failed");
    expect(report.findings.map(({ kind }) => kind)).toContain("test-skipped");
    await expect(judge(job, { session: "standalone" })).rejects.toMatchObject({ code: "BASELINE_MISSING" });
  });
});

it("runs the checks beside a job's downloads", async () => {
  const forge = upstream({ "proofmark.yml": "checks: [{ id: lint, command: [git, version], required: true }]\n" });
  const topic = branch(forge, "topic", [HONEST]);
  const job = githubJob(forge, "pull_request", trialMerge(forge, topic), pullRequest(forge, topic));
  write(job.repo, { "download.txt": "from another job", "out/a/b.js": "export {};" });
  const report = await judge(job, { static: false });
  expect(outline(report)).toMatchObject({ verdict: "pass", files: ["sum.js"] });
  expect(report.checks[0].status).toBe("passed");
});

it("shows an agent its uncommitted work, also after it has left the job's commit", async () => {
  const job = request(merge);
  write(job.repo, HONEST);
  expect(outline(await judge(job, {}, AGENT)).files).toEqual(["proofmark.yml", "sum.js", "sum.test.js"]);
  git(job.repo, "checkout", "-q", "-b", "fix", "origin/main");
  expect(outline(await judge(job, {}, AGENT)).files).toEqual(["sum.js"]);
});

it("knows CI by any value that does not say no", () => {
  expect(["true", "1", "woodpecker", "", "0", "False"].map((CI) => isCi({ CI }))).toEqual([
    true,
    true,
    true,
    false,
    false,
    false,
  ]);
  expect(isCi({ CI: "false", GITHUB_ACTIONS: "true" })).toBe(true);
});
