import path from "node:path";
import { ProofmarkError } from "@proofmark/core";
import type { Project } from "@proofmark/gate";
import { textOfFile } from "@proofmark/hosts";
import type { Draft } from "../draft";
import { readExactly } from "../plan";
import { detectForge, type ForgeId, findJobs, JOB_FILES } from "./forges";
import { PIPELINE_FILE, withInclude, withoutInclude } from "./include";
import { choosePackage, packageIn, UNRELEASED } from "./pin";
import { githubWorkflow, gitlabJob } from "./templates";

export interface CiOptions {
  /** Add a job for this forge. Default: the one that the repository shows, unless a job of its own runs Proofmark. */
  ci?: ForgeId | false | undefined;
  /** What the job installs: `proofmark@X.Y.Z`, `git+URL#COMMIT` or a tarball's URL. Default: `version`. */
  ciPackage?: string | undefined;
  /** The version of the `proofmark` package. With neither this nor `ciPackage`, the job is written for an unreleased one. */
  version?: string | undefined;
}

export function addCi(draft: Draft, project: Project, { ci, ciPackage, version }: CiOptions): void {
  if (ci === false) return;
  const jobs = findJobs(project.root);
  const earlier = jobs.find(({ forge, name }) => name === JOB_FILES[forge]);
  const forge = ci ?? earlier?.forge ?? detectForge(project);
  if (!forge && ciPackage !== undefined) {
    throw new ProofmarkError("SETTINGS_INVALID", "The repository does not show which forge it is on.", {
      help: "Add `--ci github` or `--ci gitlab`. Nothing was changed.",
    });
  }
  const hasOwnJob = !earlier && jobs.some((job) => job.forge === forge);
  if (!forge || (hasOwnJob && ci === undefined && ciPackage === undefined)) return;

  const file = path.join(project.root, JOB_FILES[forge]);
  const spec = choosePackage(ciPackage, packageIn(textOfFile(file)), version);
  const content =
    forge === "github" ? githubWorkflow(spec, defaultBranches(project)) : gitlabJob(spec, pipelineOf(project));
  draft.own(file, content, "judges each change in CI");
  if (forge === "gitlab") addInclude(draft, project);
  if (!draft.writes(file)) return;
  draft.notes.push("The CI job guards nothing until it is required for a merge, and its file has code owners.");
  if (spec === UNRELEASED)
    draft.notes.push(
      `${UNRELEASED} is not a release, so the job fails, and installs nothing, until you run \`proofmark init --ci-package git+URL#COMMIT\` with the address of your copy of Proofmark.`,
    );
}

/** Undefined where the project has none of its own. */
function pipelineOf({ root }: Project): string | undefined {
  return withoutInclude(textOfFile(path.join(root, PIPELINE_FILE))).trim() || undefined;
}

function addInclude(draft: Draft, { root }: Project): void {
  const file = path.join(root, PIPELINE_FILE);
  const before = readExactly(file);
  const text = withInclude(before ?? "", JOB_FILES.gitlab);
  if (text === undefined) draft.notes.push(`Add \`local: ${JOB_FILES.gitlab}\` to \`include\` in ${PIPELINE_FILE}.`);
  else draft.extend(file, text, "includes that job");
  if (before === undefined) draft.notes.push(`A ${PIPELINE_FILE} takes the place of Auto DevOps, if you use that.`);
}

function defaultBranches({ sharedStateDirectory }: Project): string[] {
  const head = textOfFile(path.join(sharedStateDirectory, "../refs/remotes/origin/HEAD"));
  const name = /^ref: refs\/remotes\/origin\/([\w./-]+)$/m.exec(head)?.[1];
  return [...new Set(["main", "master", name ?? "main"])];
}
