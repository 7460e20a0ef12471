import type { Project } from "@proofmark/gate";
import { type CiJob, detectForge, findJobs, JOB_FILES } from "../ci/forges";
import { includes, PIPELINE_FILE } from "../ci/include";
import { isPinned, packageIn, UNRELEASED } from "../ci/pin";
import { textIn } from "../project-file";
import { ok, type Verdict, warning } from "./diagnosis";

/** From the files alone: whether the forge requires the job cannot be seen from here. */
export function examineCi(project: Project): Verdict[] {
  const [jobs, forge] = [findJobs(project.root), detectForge(project)];
  if (jobs.length === 0 && forge)
    return [
      warning(
        "no CI job runs `proofmark check`, and an agent can get round hooks",
        `Run \`proofmark init --ci ${forge}\`.`,
      ),
    ];
  return jobs.flatMap((job) => {
    const faults = [...pinFaults(job), ...(job.forge === "github" ? githubFaults(job) : gitlabFaults(job, project))];
    return faults.length > 0
      ? faults
      : [ok(`${job.name} runs Proofmark; whether it is required shows only on the forge`)];
  });
}

const unless = (isSound: boolean, message: string, fix: string): Verdict[] => (isSound ? [] : [warning(message, fix)]);

function pinFaults({ name, text }: CiJob): Verdict[] {
  const spec = packageIn(text);
  const fix =
    "Run `proofmark init --ci-package SPEC` with a release or git+URL#COMMIT, or set PROOFMARK_PACKAGE there.";
  return [
    ...unless(spec !== UNRELEASED, `${name} names ${UNRELEASED}, which is not a release, so it fails`, fix),
    ...unless(spec === undefined || isPinned(spec), `${name} does not install one fixed build`, fix),
    ...unless(
      !/\b(npx|bunx|pnpm|yarn|npm exec)( +(exec|run|--?[\w-]*))* +proofmark(@\S+)? +check\b/.test(text),
      `${name} starts Proofmark through the project's package manager, so a change can choose what judges it`,
      "Install it outside the checkout, as the job from `proofmark init --ci` does.",
    ),
  ];
}

function githubFaults({ name, text }: CiJob): Verdict[] {
  return [
    ...unless(
      /\bpull_request\b|\bworkflow_call\b/.test(text),
      `${name} does not run on \`pull_request\``,
      "Add that event to its `on`.",
    ),
    ...unless(
      /fetch-depth: *["']?(?!1\b)[\d$]/.test(text),
      `${name} checks out one commit, so the base is missing`,
      "Give actions/checkout `fetch-depth: 0`.",
    ),
  ];
}

function gitlabFaults({ name }: CiJob, { root }: Project): Verdict[] {
  return unless(
    name !== JOB_FILES.gitlab || includes(textIn(root, PIPELINE_FILE), name),
    `${PIPELINE_FILE} does not include ${name}, so it never runs`,
    `Add \`local: ${name}\` to its \`include\`.`,
  );
}
