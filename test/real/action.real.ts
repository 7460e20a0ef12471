import { generateKeyPairSync } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseYaml } from "@proofmark/core";
import { proofmark } from "@test/cli";
import {
  branch,
  githubJob,
  gitlabJob,
  HONEST,
  LOOSEN,
  mergeRequest,
  pullRequest,
  push,
  SKIP,
  trialMerge,
  upstream,
} from "@test/forge";
import { npmUser } from "@test/npm";
import { git, repoWith, run, tempDir, write } from "@test/sandbox";
import { TOOLS } from "@test/tools";
import { fences, ROOT, read } from "@test/workspace";
import { beforeAll, describe, expect, it } from "vitest";

const user = npmUser();
const yaml = (text) => parseYaml(text, "steps", "X").value;
const ACTION = yaml(read("action.yml"));
const EXAMPLES = fences(read("docs/ci.md"), "yaml");
const POLICY = { "proofmark.yml": "checks: [{ id: lint, command: [node, --check, sum.test.js], required: true }]\n" };

/** Every way in which a change might name its own Proofmark. Each would exit 0, or fail the install. */
const OWN_TOOLS = {
  "package.json": '{"name":"proofmark","version":"9.9.9","bin":{"proofmark":"node_modules/.bin/proofmark"}}',
  ".npmrc": "dry-run=true\nbin-links=false\n",
  ...Object.fromEntries(
    ["proofmark", "npm", "node"].map((name) => [`node_modules/.bin/${name}`, "#!/bin/sh\nexit 0\n"]),
  ),
};

let spec;
beforeAll(async () => {
  const folder = tempDir();
  const name = await user.succeed(folder, ["npm", "pack", "--silent", path.join(ROOT, "apps/cli")]);
  spec = pathToFileURL(path.join(folder, name.trim())).href;
});

function changeOf(files) {
  const origin = upstream(POLICY);
  const head = branch(origin, "topic", [files]);
  return { origin, head, merge: trialMerge(origin, head) };
}

function withOwnTools(job) {
  for (const name of Object.keys(OWN_TOOLS).filter((one) => fs.existsSync(path.join(job.repo, one))))
    if (name.includes(".bin")) fs.chmodSync(path.join(job.repo, name), 0o755);
  git(job.repo, "config", "core.fileMode", "false");
  return job;
}

function request(files, depth = 0) {
  const { origin, head, merge } = changeOf(files);
  return withOwnTools(githubJob(origin, "pull_request", merge, pullRequest(origin, head, { fork: true }), depth));
}

/** Plays the runner's part for `run` steps, up to the first that fails. An expression that it lacks is an error. */
async function play(steps, { repo, env }, inputs = {}) {
  const values = Object.fromEntries(Object.entries(inputs).map(([name, value]) => [`inputs.${name}`, value]));
  const fill = (text) => text.replace(/\$\{\{ (.+?) \}\}/g, (_, name) => values[name] ?? expect.unreachable(name));
  const summary = path.join(tempDir(), "summary");
  fs.writeFileSync(summary, "");
  let result;
  for (const step of steps.filter((one) => one.run)) {
    const folder = tempDir();
    write(folder, { "step.sh": fill(step.run), output: "" });
    const own = Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, fill(value)]));
    const files = { GITHUB_OUTPUT: path.join(folder, "output"), GITHUB_STEP_SUMMARY: summary };
    result = await user.attempt(
      path.resolve(repo, fill(step["working-directory"] ?? ".")),
      ["/bin/bash", "--noprofile", "--norc", "-eo", "pipefail", path.join(folder, "step.sh")],
      { env: { ...env, ...own, ...files } },
    );
    if (result.status !== 0) break;
    for (const [, name, value] of fs.readFileSync(files.GITHUB_OUTPUT, "utf8").matchAll(/^(\w+)=(.*)$/gm))
      values[`steps.${step.id}.outputs.${name}`] = value;
  }
  return { ...result, summary: fs.readFileSync(summary, "utf8") };
}

function act(job, inputs = {}, env = {}) {
  const defaults = Object.fromEntries(Object.entries(ACTION.inputs).map(([name, input]) => [name, input.default]));
  expect(Object.keys(defaults)).toEqual(expect.arrayContaining(Object.keys(inputs)));
  const all = { GITHUB_ACTION_PATH: ROOT, ...job.env, ...env };
  return play(ACTION.runs.steps, { ...job, env: all }, { ...defaults, package: spec, ...inputs });
}

function expectBlocked({ status, stdout, stderr }, pattern = (kind) => new RegExp(`^::error .*${kind}`, "m")) {
  expect(status, stdout + stderr).toBe(1);
  for (const kind of ["test-skipped", "policy-changed"]) expect(stdout).toMatch(pattern(kind));
}

function generated(forge, file) {
  const repo = repoWith({});
  const flags = ["--yes", "--host", "claude", "--ci", forge, "--ci-package", spec];
  expect(proofmark(repo, ["init", ...flags]).status).toBe(0);
  return fs.readFileSync(path.join(repo, file), "utf8");
}

describe("the Action", () => {
  it("blocks a change that skips a test, allows that in the policy and brings its own tools", async () => {
    const job = request({ ...SKIP, ...LOOSEN, ...OWN_TOOLS });
    const PATH = `node_modules/.bin:${job.repo}/node_modules/.bin:${user.PATH}`;
    const result = await act(job, {}, { PATH });
    expectBlocked(result);
    expect(result.summary).toContain("test-skipped");
  });

  it("passes an honest change, having run its checks", async () => {
    const job = request(HONEST);
    const { status, stdout, summary } = await act(job, { args: "--output\njson=../report.json" });
    expect([status, stdout.includes("::error"), summary === ""]).toEqual([0, false, false]);
    expect(JSON.parse(fs.readFileSync(path.join(job.repo, "../report.json"), "utf8"))).toMatchObject({
      files: [{ newPath: "sum.js" }],
      checks: [{ id: "lint", status: "passed" }],
    });
  });

  it("builds its own source when it is given no package", { timeout: 600_000 }, async () => {
    const copy = tempDir();
    for (const name of git(ROOT, "ls-files", "-z")
      .split("\0")
      .filter((one) => one && fs.existsSync(path.join(ROOT, one))))
      fs.cpSync(path.join(ROOT, name), path.join(copy, name));
    const built = (files) => act(request(files), { package: "" }, { GITHUB_ACTION_PATH: copy });
    expectBlocked(await built({ ...SKIP, ...LOOSEN, ...OWN_TOOLS }));
    expect((await built(HONEST)).status).toBe(0);
  });

  it.each([
    ["a shallow checkout", 1, {}, "fetch-depth: 0"],
    ["a moving version", 0, { package: "proofmark@latest" }, "no fixed build"],
    ["a tarball in the change", 0, { package: "./proofmark.tgz" }, "no fixed build"],
    ["its own copy in the change", 0, { package: "" }, "inside the checkout"],
    ["shell syntax among the flags", 0, { args: "--static $(true)" }, "$(true)"],
  ])("exits 2 on %s", async (_, depth, inputs, text) => {
    const job = request(HONEST, depth);
    const { status, stdout, stderr } = await act(job, inputs, { GITHUB_ACTION_PATH: job.repo });
    expect([status, stdout + stderr]).toEqual([2, expect.stringContaining(text)]);
  });
});

describe("the manual's examples", () => {
  const inputsOf = (flag, { env }) => {
    const steps = EXAMPLES.flatMap((text) =>
      Object.values(yaml(text.replaceAll(/\$\{\{ runner\.temp \}\}/g, env.RUNNER_TEMP)).jobs),
    );
    return steps
      .flatMap((job) => job.steps)
      .find((step) => step.uses?.includes("proofmark") && JSON.stringify(step.with ?? "").includes(flag)).with;
  };

  it("find an expired exception", async () => {
    const origin = upstream({
      "old.js": "// proofmark-allow type-escape until 2020-01-01: no types yet\nexport {};\n",
    });
    const job = githubJob(origin, "schedule", git(origin, "rev-parse", "HEAD"), {}, 1);
    expect(await act(job, inputsOf("exceptions", job))).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("old.js"),
    });
  });

  it("need the results of every leg", async () => {
    const origin = upstream({ "proofmark.yml": "checks: [{ id: test, resultFiles: 2, required: true }]\n" });
    const head = branch(origin, "topic", [HONEST]);
    const job = githubJob(origin, "pull_request", trialMerge(origin, head), pullRequest(origin, head));
    for (const [leg, status] of [
      [1, 1],
      [2, 0],
    ]) {
      write(job.env.RUNNER_TEMP, {
        [`test/test-${leg}/junit.xml`]: `<testsuite><testcase name="t${leg}"/></testsuite>`,
      });
      expect((await act(job, inputsOf("--results", job))).status).toBe(status);
    }
  });

  it("deploy only the commit that was attested", async () => {
    const origin = upstream();
    const [before, head] = [git(origin, "rev-parse", "HEAD"), branch(origin, "next", [HONEST])];
    git(origin, "merge", "-q", "next");
    const job = githubJob(origin, "push", head, push("main", before, head));
    const { publicKey, privateKey } = generateKeyPairSync("ed25519");
    write(job.env.RUNNER_TEMP, { "seal.pub": publicKey.export({ type: "spki", format: "pem" }) });
    const PROOFMARK_SIGNING_KEY = privateKey.export({ type: "pkcs8", format: "pem" });
    expect((await act(job, inputsOf("--attest ", job), { PROOFMARK_SIGNING_KEY })).status).toBe(0);
    expect((await act(job, inputsOf("--attestation", job))).status).toBe(0);
    git(job.repo, "checkout", "-q", before);
    expect((await act(job, inputsOf("--attestation", job))).status).toBe(1);
  });
});

describe("the jobs that `init` writes", () => {
  it("judge a pull request, with a token that only reads", async () => {
    const { permissions, jobs } = yaml(generated("github", ".github/workflows/proofmark.yml"));
    expect(permissions).toEqual({ contents: "read" });
    const { steps } = jobs.proofmark;
    const depth = steps.find(({ uses }) => uses?.startsWith("actions/checkout")).with["fetch-depth"] ?? 1;
    expectBlocked(await play(steps, request({ ...SKIP, ...LOOSEN, ...OWN_TOOLS }, depth)));
    expect((await play(steps, request(HONEST, depth))).status).toBe(0);
  });

  it.each(["detached", "merged_result", "merge_train"])("judge a merge request's %s pipeline", async (type) => {
    const { script, variables, artifacts } = yaml(generated("gitlab", ".gitlab/proofmark.gitlab-ci.yml")).proofmark;
    const pipeline = async (files) => {
      const { origin, head, merge } = changeOf(files);
      const all = { ...mergeRequest(origin, head, type), ...variables };
      const { repo, env } = withOwnTools(
        gitlabJob(origin, type === "detached" ? head : merge, all, Number(variables.GIT_DEPTH ?? 1)),
      );
      const result = await user.attempt(repo, ["sh", "-ec", script.join("\n")], { env });
      return { ...result, issues: JSON.parse(fs.readFileSync(path.join(repo, artifacts.reports.codequality), "utf8")) };
    };
    const cheat = await pipeline({ ...SKIP, ...LOOSEN, ...OWN_TOOLS });
    expectBlocked(cheat, (kind) => `blocking[${kind}]`);
    expect(cheat.issues.map(({ check_name }) => check_name).join()).toContain("test-skipped");
    const honest = await pipeline(HONEST);
    expect([honest.status, honest.stdout]).toEqual([0, expect.not.stringContaining("uncommitted")]);
  });
});

it("every workflow passes actionlint, and every script shellcheck", () => {
  const bin = path.join(TOOLS, "workflows/bin");
  const local =
    "on: push\njobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: ./\n        with: { args: --static }\n";
  const workflows = [generated("github", ".github/workflows/proofmark.yml"), local, ...EXAMPLES];
  const files = workflows.map((text, at) => [`.github/workflows/${at}.yml`, text]);
  const cwd = repoWith({ ...Object.fromEntries(files), "action.yml": read("action.yml") });
  const env = { PATH: `${bin}:${user.PATH}` };
  expect(run("actionlint", [], { cwd, env })).toMatchObject({ status: 0, stdout: "" });

  const { script } = yaml(generated("gitlab", ".gitlab/proofmark.gitlab-ci.yml")).proofmark;
  for (const [shell, input] of [...ACTION.runs.steps.map((step) => ["bash", step.run]), ["sh", script.join("\n")]])
    expect(run("shellcheck", [`--shell=${shell}`, "-"], { env, input: `set -e\n${input}` })).toMatchObject({
      status: 0,
      stdout: "",
    });
});
