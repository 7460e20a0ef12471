import fs from "node:fs";
import path from "node:path";
import { parseYaml } from "@proofmark/core";
import { proofmark } from "@test/cli";
import { branch, githubJob, HONEST, pullRequest, SKIP, trialMerge, upstream } from "@test/forge";
import { run, write } from "@test/sandbox";
import { sessionIn } from "@test/session";
import { expect, it } from "vitest";

it("lets an agent work in a job's shallow checkout, where the job's own check cannot judge", () => {
  const origin = upstream({ "proofmark.yml": "checks: [{ id: lint, command: [git, version], required: true }]\n" });
  const head = branch(origin, "topic", [{ "other.js": "export {};\n" }]);
  const { repo, env } = githubJob(origin, "pull_request", trialMerge(origin, head), pullRequest(origin, head), 1);
  const session = sessionIn(repo, { env });
  session.start();
  write(repo, SKIP);
  expect(session.stop()).toMatchObject({ decision: "block", reason: expect.stringContaining("test-skipped") });

  run("git", ["checkout", "."], { cwd: repo });
  write(repo, HONEST);
  for (const [flags, more] of [
    [["--session", session.key], {}],
    [[], { CLAUDE_CODE_SESSION_ID: "s1" }],
  ]) {
    const { json } = proofmark(repo, ["check", "--json", ...flags], { env: { ...env, ...more } });
    expect(json).toMatchObject({ verdict: "pass", base: { source: "baseline" }, files: [{ newPath: "sum.js" }] });
  }
  expect(session.stop({ stop_hook_active: true })).toBeUndefined();
  expect(proofmark(repo, ["check"], { env })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("fetch-depth: 0"),
  });
});

it("pins a job to its own version, and refuses flags that contradict each other", () => {
  const repo = upstream();
  const init = (...flags) => proofmark(repo, ["init", "--yes", "--host", "claude", ...flags]);
  expect(
    [init("--ci", "gitlab", "--no-ci"), init("--ci", "gitea"), init("--ci", "github", "--scope", "user")].map(
      ({ status }) => status,
    ),
  ).toEqual([2, 2, 2]);
  expect(init("--ci", "gitlab").status).toBe(0);
  const { value } = parseYaml(fs.readFileSync(path.join(repo, ".gitlab/proofmark.gitlab-ci.yml"), "utf8"), "job", "X");
  expect(value.proofmark.variables.PROOFMARK_PACKAGE).toBe(`proofmark@${proofmark(repo, ["--version"]).stdout.trim()}`);
});
