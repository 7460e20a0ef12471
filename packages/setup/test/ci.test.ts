import fs from "node:fs";
import path from "node:path";
import { parseYaml } from "@proofmark/core";
import { check } from "@proofmark/gate";
import { applyPlan, doctor, planInit, planUninstall } from "@proofmark/setup";
import { cleanEnv, git, repoWith, run, tempDir, write } from "@test/sandbox";
import { describe, expect, it } from "vitest";

const env = { HOME: cleanEnv.HOME, PATH: tempDir() };
const [WORKFLOW, JOB, PIPELINE] = [
  ".github/workflows/proofmark.yml",
  ".gitlab/proofmark.gitlab-ci.yml",
  ".gitlab-ci.yml",
];
const AT_COMMIT = `git+https://forge.example/team/proofmark.git#${"a".repeat(40)}`;
const THEIRS = "test:\n  script: [make]\n";

const plan = (repo, options = {}) => planInit({ repo, env, hosts: [], version: "1.2.3", ...options });
const init = async (repo, options) => applyPlan(await plan(repo, options));
const uninstall = async (repo) => applyPlan(await planUninstall({ repo, env }));
const textOf = (repo, file) => fs.readFileSync(path.join(repo, file), "utf8");
const yamlOf = (repo, file) => parseYaml(textOf(repo, file), file, "X").value;
const ciFiles = ({ root, changes }) =>
  changes.map((one) => path.relative(root, one.path)).filter((name) => /^\.git(hub|lab)/.test(name));
const told = async (repo, subject = "ci") =>
  (await doctor({ repo, env })).results
    .filter((one) => one.subject === subject)
    .map(({ status, message }) => `${status}: ${message}`);

it.each([
  [{}, undefined, {}, []],
  [{ ".github/workflows/ci.yml": "" }, undefined, {}, [WORKFLOW]],
  [{ [PIPELINE]: THEIRS }, undefined, {}, [JOB, PIPELINE]],
  [{ [PIPELINE]: THEIRS, ".github/workflows/ci.yml": "" }, undefined, {}, []],
  [{}, "git@github.example:team/shop.git", {}, [WORKFLOW]],
  [{ ".github/workflows/ci.yml": "" }, "https://me@gitlab.corp.example/github/shop.git", {}, [JOB, PIPELINE]],
  [{}, "https://forge.example/github/gitlab.git", {}, []],
  [{ ".github/workflows/ci.yml": "" }, undefined, { ci: false }, []],
  [{ ".github/workflows/ci.yml": "- uses: team/proofmark@abc" }, undefined, {}, []],
  [{ ".github/workflows/ci.yml": "# proofmark check" }, undefined, {}, [WORKFLOW]],
  [{ [PIPELINE]: THEIRS }, undefined, { ci: "github" }, [WORKFLOW]],
])("in %j, from %s, with %j, writes %j", async (files, url, options, written) => {
  const repo = repoWith(files);
  if (url) git(repo, "remote", "add", "origin", url);
  expect(ciFiles(await plan(repo, options))).toEqual(written);
});

it.each(["github", "gitlab"])("the job for %s passes `check`, is written once, and goes again", async (ci) => {
  const repo = repoWith({ "a.txt": "" });
  await init(repo, { ci });
  const report = await check({ repo, env: cleanEnv, static: true });
  expect([report.verdict, report.notMeasured.filter(({ what }) => /^\.git(hub|lab)/.test(what))]).toEqual(["pass", []]);
  expect((await plan(repo)).changes).toEqual([]);
  expect(await told(repo)).toEqual([expect.stringMatching(/^ok: .* runs Proofmark/)]);
  expect((await told(repo, "owners"))[0]).toContain(ci === "github" ? WORKFLOW : `${PIPELINE}, ${JOB}`);
  await uninstall(repo);
  expect(fs.readdirSync(repo)).toEqual([".git", "a.txt"]);
});

describe("the pin", () => {
  it("follows an upgrade, unless an address was chosen", async () => {
    const repo = repoWith({});
    const pinAfter = async (options) => {
      await init(repo, { ci: "github", ...options });
      return yamlOf(repo, WORKFLOW).jobs.proofmark.steps[1].env.PROOFMARK_PACKAGE;
    };
    expect(await pinAfter({})).toBe("proofmark@1.2.3");
    expect(await pinAfter({ version: "1.3.0" })).toBe("proofmark@1.3.0");
    expect(await pinAfter({ ciPackage: AT_COMMIT })).toBe(AT_COMMIT);
    expect(await pinAfter({ version: "2.0.0" })).toBe(AT_COMMIT);
  });

  it.each([
    "proofmark",
    "proofmark@latest",
    "proofmark@^1.2.3",
    "./proofmark.tgz",
    "git+https://forge.example/a.git#main",
    "https://me:hunter2@forge.example/a.tgz",
    "https://forge.example/$(id).tgz",
    "proofmark@1.2.3\n",
  ])("cannot be %j", async (ciPackage) => {
    await expect(plan(repoWith({}), { ci: "github", ciPackage })).rejects.toThrow(
      /^The package for the CI job does not name one fixed build\.$/,
    );
  });

  it("is called out while it is no release", async () => {
    const repo = repoWith({});
    const planned = await plan(repo, { ci: "github", version: "0.0.0" });
    expect(planned.notes.join("\n")).toContain("proofmark@0.0.0 is not a release");
    await applyPlan(planned);
    expect(await told(repo)).toEqual([
      `warning: ${WORKFLOW} names proofmark@0.0.0, which is not a release, so it fails`,
    ]);
  });

  it.skipIf(process.platform === "win32").each([
    ["github", (repo) => yamlOf(repo, WORKFLOW).jobs.proofmark.steps[1].run],
    ["gitlab", (repo) => yamlOf(repo, JOB).proofmark.script[0]],
  ])("never reaches npm on %s while it is no release", async (ci, scriptOf) => {
    const [repo, bin] = [repoWith({}), tempDir()];
    await init(repo, { ci, version: "0.0.0" });
    fs.writeFileSync(path.join(bin, "npm"), "#!/bin/sh\necho npm ran\nexit 9\n", { mode: 0o755 });
    const job = (PROOFMARK_PACKAGE) =>
      run("sh", ["-ec", scriptOf(repo)], {
        cwd: repo,
        env: { PATH: `${bin}:${cleanEnv.PATH}`, RUNNER_TEMP: tempDir(), TMPDIR: tempDir(), PROOFMARK_PACKAGE },
      });
    expect(job("proofmark@0.0.0")).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("proofmark init --ci-package"),
    });
    expect(job(AT_COMMIT)).toMatchObject({ status: 9, stdout: "npm ran\n" });
  });
});

describe("GitLab's own pipeline", () => {
  const OURS = { local: JOB };
  it.each([
    [THEIRS, [OURS]],
    ["", [OURS]],
    ["\ufeff---\r\ntest:\r\n  script: !reference [.a, script]", [OURS]],
    [`include: # ours\n\n- a.yml\n${THEIRS}`, [OURS, "a.yml"]],
    [`${THEIRS}include:\r\n    - local: a.yml\r\n`.replace(/\r?\n/g, "\r\n"), [OURS, { local: "a.yml" }]],
  ])("%j includes the job, and is as it was after `uninstall`", async (text, include) => {
    const repo = repoWith({ [PIPELINE]: text });
    await init(repo);
    expect(yamlOf(repo, PIPELINE).include).toEqual(include);
    expect((await plan(repo)).changes).toEqual([]);
    await uninstall(repo);
    expect(textOf(repo, PIPELINE)).toBe(text);
  });

  it.each(["include: a.yml\n", "include: [a.yml]\n", "include:\n  local: a.yml\n", "{ test: { script: [make] } }\n"])(
    "%j is left for the user to edit",
    async (text) => {
      const repo = repoWith({ [PIPELINE]: text });
      const planned = await plan(repo);
      expect([ciFiles(planned), planned.notes]).toEqual([
        [JOB],
        expect.arrayContaining([expect.stringContaining("Add `local:")]),
      ]);
      await applyPlan(planned);
      expect(await told(repo)).toEqual([`warning: ${PIPELINE} does not include ${JOB}, so it never runs`]);
    },
  );

  it.each([
    [THEIRS, "test", false],
    ["stages: [.pre, build, ship]\n", "build", false],
    ["include:\n  - stages.yml\n", ".pre", false],
    ["stages: [build, test]\nworkflow:\n  rules: [{ if: $CI_MERGE_REQUEST_IID }]\n", "test", true],
  ])("%j gives the job stage %s, and merge request rules: %s", async (text, stage, hasRules) => {
    const repo = repoWith({ [PIPELINE]: text });
    await init(repo);
    const job = yamlOf(repo, JOB).proofmark;
    expect([job.stage, "rules" in job]).toEqual([stage, hasRules]);
  });

  it("keeps a user's later includes, and the include of a job that was edited", async () => {
    const repo = repoWith({ [PIPELINE]: THEIRS });
    await init(repo);
    write(repo, { [PIPELINE]: `${textOf(repo, PIPELINE)}  - a.yml\n` });
    await uninstall(repo);
    expect(textOf(repo, PIPELINE)).toBe(`${THEIRS}include:\n  - a.yml\n`);
    await init(repo);
    write(repo, { [JOB]: textOf(repo, JOB).replace("check --static", "check") });
    await uninstall(repo);
    expect(yamlOf(repo, PIPELINE).include).toEqual([OURS, "a.yml"]);
  });
});

it.each([
  ["on: push", ["no CI job runs"]],
  ["on: pull_request\nfetch-depth: 0\nuses: team/proofmark@abc", ["ok: "]],
  ["on: pull_request_target\nrun: npx --yes proofmark check", ["package manager", "`pull_request`", "one commit"]],
])("doctor reads the workflow %j", async (text, messages) => {
  expect(await told(repoWith({ ".github/workflows/ci.yml": text }))).toEqual(
    messages.map((one) => expect.stringContaining(one)),
  );
});
