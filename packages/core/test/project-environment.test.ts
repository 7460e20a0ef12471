import { projectEnvironment, runProcess } from "@proofmark/core";
import { expect, it } from "vitest";

const SECRET = "not-a-real-secret";
const PEM = ["-----BEGIN KEY-----", "bm90IGEgcmVhbCBrZXkgYXQgYWxs", "-----END KEY-----"];

it.each(
  `PROOFMARK_SIGNING_KEY GITHUB_TOKEN GH_TOKEN gh_token GH_ENTERPRISE_TOKEN GITHUB_ENTERPRISE_TOKEN ACTIONS_RUNTIME_TOKEN
  ACTIONS_ID_TOKEN_REQUEST_URL ACTIONS_ID_TOKEN_REQUEST_TOKEN GITHUB_ENV GITHUB_PATH GITHUB_OUTPUT GITHUB_STATE
  GITHUB_STEP_SUMMARY INPUT_GITHUB-TOKEN CI_JOB_TOKEN CI_JOB_JWT CI_JOB_JWT_V2 CI_REGISTRY_PASSWORD CI_DEPLOY_PASSWORD
  CI_DEPENDENCY_PROXY_PASSWORD CI_REPOSITORY_URL GITLAB_TOKEN COSIGN_KEY COSIGN_PRIVATE_KEY COSIGN_PASSWORD
  SIGSTORE_ID_TOKEN GPG_PRIVATE_KEY MAVEN_GPG_PASSPHRASE ORG_GRADLE_PROJECT_signingKey GH_PAT
  GITHUB_PERSONAL_ACCESS_TOKEN HOMEBREW_GITHUB_API_TOKEN GITHUB_APP_PRIVATE_KEY GITLAB_PRIVATE_TOKEN GL_TOKEN GITEA_TOKEN
  BITBUCKET_STEP_OIDC_TOKEN SYSTEM_ACCESSTOKEN`.split(/\s+/),
)("withholds %s, and its copies", (name) => {
  const env = { [name]: SECRET, COPY: SECRET, URL: `https://x:${SECRET}@example.test`, PATH: "/bin" };
  expect(projectEnvironment(env)).toEqual({ PATH: "/bin" });
});

it.each([`ghp_${"a".repeat(36)}`, `https://x:glpat-${"a".repeat(20)}@example.test`])(
  "knows %s by its look",
  (RELEASE) => {
    expect(projectEnvironment({ RELEASE, BRANCH: "ghp_fix" })).toEqual({ BRANCH: "ghp_fix" });
    expect(projectEnvironment({ RELEASE }, ["RELEASE"])).toEqual({ RELEASE });
  },
);

it("keeps what a project needs", () => {
  const names = "GITHUB_SHA CI_JOB_ID NPM_TOKEN JWT_SIGNING_KEY COSIGN_PUBLIC_KEY GPG_TTY INPUT_DIR HIGH_TOKEN".split(
    " ",
  );
  const env = { ...Object.fromEntries(names.map((name) => [name, SECRET])), CI: "true", LOG: "/dev/null" };
  expect(projectEnvironment({ ...env, GH_TOKEN: "true", GITHUB_OUTPUT: "/dev/null" })).toEqual(env);
});

it("withholds an Action's inputs, without taking each for a secret", () => {
  const env = { GITHUB_ACTIONS: "true", PATH: "/home/runner/bin" };
  expect(projectEnvironment({ ...env, INPUT_FOLDER: "/home/runner" })).toEqual(env);
});

it("passes only the names given, and never the signing key in any spelling", () => {
  const env = { GH_TOKEN: SECRET, NPM: SECRET, PROOFMARK_SIGNING_KEY: PEM.join("\\n"), KEY: PEM.join("\r\n") };
  expect(projectEnvironment(env, ["NPM", "KEY", "PROOFMARK_SIGNING_KEY"])).toEqual({ NPM: SECRET });
});

it("leaves git able to start when one of its settings held the token", async () => {
  const env = projectEnvironment({
    PATH: process.env.PATH,
    GITHUB_TOKEN: SECRET,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "http.extraheader",
    GIT_CONFIG_VALUE_0: `AUTHORIZATION: basic ${btoa(`x-access-token:${SECRET}`)}`,
  });
  const { output } = await runProcess(["git", "config", "--list"], { cwd: "/", env, timeoutMs: 10_000 });
  expect(output).toBe("proofmark.withheld=true");
});
