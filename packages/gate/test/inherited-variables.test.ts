import fs from "node:fs";
import path from "node:path";
import { check } from "@proofmark/gate";
import { createReviewer, reviewerSchema } from "@proofmark/hosts";
import { PROJECT, SOURCE } from "@test/project";
import { cleanEnv, repoWith, tempDir, write } from "@test/sandbox";
import { expect, it } from "vitest";
import { judge } from "./judge";

const env = { ...cleanEnv, CI_JOB_JWT: "not-a-real-token", COPY: "not-a-real-token", PROOFMARK_SIGNING_KEY: "no-key" };
const SHOW = 'echo "[$(printenv CI_JOB_JWT COPY PROOFMARK_SIGNING_KEY | wc -l | tr -d " ")]"';
const policy = (config) => ({ "proofmark.yml": JSON.stringify(config) });

it("keeps tokens from checks and analyzers, apart from what a check names", async () => {
  const bin = tempDir();
  fs.writeFileSync(path.join(bin, "lizard"), `#!/bin/sh\n${SHOW}; exit 3`, { mode: 0o755 });
  const checks = [
    { id: "plain", command: `${SHOW}; false`, shell: true },
    { id: "given", command: `${SHOW} $CI_JOB_JWT; false`, shell: true, passEnv: ["CI_JOB_JWT"] },
  ];
  const repo = repoWith({ ...PROJECT, ...policy({ checks }) });
  write(repo, { "src/add.ts": `${SOURCE}export const one = 1;\n` });
  const report = await check({ repo, env: { ...env, PATH: `${bin}:${cleanEnv.PATH}` } });
  expect(report.checks.map(({ output }) => output?.slice(0, 3))).toEqual(["[0]", "[1]"]);
  expect(JSON.stringify(report.analyzers)).toContain("[0]");
  expect(JSON.stringify(report)).not.toContain(env.CI_JOB_JWT);
});

it("says so when a command fails for want of a withheld variable", async () => {
  const checks = [{ id: "c", command: "echo CI_JOB_JWT is not on the PATH; false", shell: true }];
  const report = await check({ repo: repoWith(policy({ checks })), env, measure: false });
  expect(report.checks[0].detail).toBe(
    "it exited with 1; it mentions CI_JOB_JWT, which it did not inherit (see `passEnv`)",
  );
});

it("lets a change's first policy give itself no token, until that is accepted", async () => {
  const repo = repoWith(PROJECT);
  write(repo, policy({ checks: [{ id: "c", command: `${SHOW}; false`, shell: true, passEnv: ["CI_JOB_JWT"] }] }));
  const shown = async (options) => (await check({ repo, env, measure: false, ...options })).checks[0].output;
  expect([await shown({}), await shown({ acceptPolicyChange: "it needs the registry" })]).toEqual(["[0]", "[1]"]);
});

it.each([
  [undefined, "[0]"],
  [["COPY"], "[1]"],
])("gives a reviewer's program only %j", async (passEnv, text) => {
  const reviewer = createReviewer(reviewerSchema.parse({ use: "command", command: ["sh", "-c", SHOW], passEnv }), env);
  expect(JSON.stringify(await reviewer.ask({ prompt: "", cwd: tempDir(), timeoutMs: 10_000 }))).toContain(text);
});

const one = (more) => ({ checks: [{ id: "c", command: ["true"], ...more }] });
const asked = (passEnv) => ({ use: "command", command: ["true"], passEnv });
const api = (keyVariable) => ({ review: { reviewers: [{ use: "openai", model: "m", keyVariable }] } });

it.each([
  [{}, api("GH_TOKEN"), "blocking", "is given GH_TOKEN"],
  [{}, api("REVIEW_KEY"), "important", "a reviewer was added"],
  [one({}), one({ passEnv: ["GH_TOKEN"] }), "blocking", "is now given GH_TOKEN"],
  [{}, one({ passEnv: ["GH_TOKEN"] }), "blocking", "was added, and is given GH_TOKEN"],
  [one({ passEnv: ["GH_TOKEN"] }), one({}), "important", "is given fewer variables"],
  [{}, { review: { reviewers: [asked(["GH_TOKEN"])] } }, "blocking", "is given GH_TOKEN"],
  [{}, { tribunal: { model: asked(["GH_TOKEN"]) } }, "blocking", "tribunal"],
  [one({ resultFiles: 3 }), one({ resultFiles: 2 }), "blocking", "expects 2 result files in place of 3"],
  [one({ resultFiles: 3 }), one({}), "blocking", "expects 1 result file in place of 3"],
  [one({ resultFiles: 3 }), one({ resultFiles: 4 }), "important", "expects 4"],
  [one({ resultFiles: 3 }), one({ resultFiles: 3, command: undefined }), "blocking", "was edited"],
])("judges the edit from %j to %j", async (before, after, severity, words) => {
  const { findings } = await judge(policy(before), policy(after));
  expect(findings).toMatchObject([{ kind: "policy-changed", severity, message: expect.stringContaining(words) }]);
});

it.each([
  one({ passEnv: ["proofmark_signing_key"] }),
  one({ passEnv: ["PROOFMARK_*"] }),
  { review: { reviewers: [asked(["PROOFMARK_SIGNING_KEY"])] } },
])("refuses %j", async (config) => {
  await expect(judge({}, policy(config))).rejects.toThrow(/passEnv/);
});
