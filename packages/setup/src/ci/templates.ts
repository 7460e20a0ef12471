import { ProofmarkError, parseYaml } from "@proofmark/core";
import { PIPELINE_FILE } from "./include";
import { UNRELEASED } from "./pin";

const HEADER = `# Written by \`proofmark init\`. Make this job required, and give this file code owners: a change can edit it.
# It runs none of the change's code. To have it run the policy's checks, install what they need and drop --static.`;

const INSTALL = 'npm install --prefix . --no-audit --no-fund "$PROOFMARK_PACKAGE"';

/** Whoever owns the name on npm could publish that version. It tests the variable, so setting that by hand is enough. */
function guardOf(spec: string, indent: string): string {
  if (spec !== UNRELEASED) return "";
  return [
    `if [ "$PROOFMARK_PACKAGE" = ${UNRELEASED} ]; then`,
    `  echo '${UNRELEASED} is not a release, so nothing was installed or judged. Run: proofmark init --ci-package git+URL#COMMIT' >&2`,
    "  exit 2",
    "fi",
  ]
    .map((line) => `${indent}${line}\n`)
    .join("");
}

export function githubWorkflow(spec: string, branches: readonly string[]): string {
  return `${HEADER}
name: Proofmark

on:
  pull_request:
  merge_group:
  push:
    branches: [${branches.map((name) => JSON.stringify(name)).join(", ")}]

permissions:
  contents: read

jobs:
  proofmark:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      # Before the checkout, so that the change has no say in what is installed.
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install Proofmark
        env:
          PROOFMARK_PACKAGE: "${spec}"
        run: |
${guardOf(spec, " ".repeat(10))}          mkdir "$RUNNER_TEMP/proofmark"
          cd "$RUNNER_TEMP/proofmark"
          ${INSTALL}
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Judge the change
        run: |
          "$RUNNER_TEMP/proofmark/node_modules/.bin/proofmark" check --static --format github
`;
}

const GITLAB_RULES = `  rules:
    - if: $CI_MERGE_REQUEST_IID
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
`;

/**
 * `pipeline` is the project's own. Where that has no merge request pipelines, ours must not start one: it would hold
 * this job alone, and GitLab would let it stand for the project's tests.
 */
export function gitlabJob(spec: string, pipeline: string | undefined): string {
  const hasRequests = pipeline === undefined || /^[^#\n]*merge_?request/im.test(pipeline);
  return `${HEADER}
proofmark:
  stage: ${JSON.stringify(stageIn(pipeline ?? ""))}
  needs: []
  image: node:22
  # No default script, cache or variable, so that the change has no say in what is installed.
  inherit:
    default: [tags]
    variables: false
  variables:
    GIT_DEPTH: "0"
    PROOFMARK_PACKAGE: "${spec}"
${hasRequests ? GITLAB_RULES : ""}  script:
    - |
${guardOf(spec, " ".repeat(6))}      tool="$(mktemp -d)"
      (cd "$tool" && ${INSTALL})
      "$tool/node_modules/.bin/proofmark" check --static --output gitlab=gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
`;
}

const ALWAYS_DECLARED = ".pre";

/** A job in a stage that is not declared spoils the whole pipeline. */
function stageIn(pipeline: string): string {
  try {
    const { stages, include } = Object(
      parseYaml(pipeline.split(/^---\s*$/m).at(-1) ?? "", PIPELINE_FILE, "SETTINGS_INVALID").value,
    );
    // An included file may declare them.
    if (stages === undefined && include !== undefined) return ALWAYS_DECLARED;
    const declared = [stages].flat(2).filter((stage) => typeof stage === "string" && !/^\.(pre|post)$/.test(stage));
    return declared.includes("test") ? "test" : (declared[0] ?? "test");
  } catch (error) {
    if (error instanceof ProofmarkError) return ALWAYS_DECLARED;
    throw error;
  }
}
