import path from "node:path";
import type { Environment } from "@proofmark/core";
import { describeProject, type Project } from "@proofmark/gate";
import { HOOK_POINTER, type HostId, homeOf, LAUNCHER, LAUNCHER_SOURCE, type Scope, SETTINGS } from "@proofmark/hosts";
import { addCi, type CiOptions } from "./ci/add";
import { detectHosts } from "./detect";
import { Draft } from "./draft";
import { ignoredFiles } from "./ignored";
import { type Plan, writing } from "./plan";
import { refuseLinksOut } from "./project-file";
import type { StarterName } from "./starters";
import { VERIFICATION_FILE } from "./verification";

export interface SetupOptions {
  /** The repository, or any folder in it. Default: the current folder. */
  repo?: string | undefined;
  /** `user` is for every repository on this machine, and writes only under the home. Default: `project`. */
  scope?: Scope | undefined;
  env?: Environment;
}

export interface InitOptions extends SetupOptions, CiOptions {
  /** Default: those that are found, apart from the experimental ones. */
  hosts?: readonly HostId[] | undefined;
  /** Also check each commit, in git's pre-commit hook. */
  gitHook?: boolean | undefined;
  /** Starter registries to write in the project. */
  starters?: readonly StarterName[] | undefined;
  /** Add the verification layer's skill, Critics and settings. Default: only where its settings exist. */
  verification?: boolean | undefined;
  /** The installed hook's file, for a machine on which it is neither in the project nor on the PATH. */
  hookFile?: string | undefined;
}

/** What setting up would write. Throws, with nothing written, when any file is malformed or ambiguous. */
export async function planInit(options: InitOptions = {}): Promise<Plan> {
  const { scope = "project", env = process.env, hookFile } = options;
  const project = scope === "project" ? await describeProject(options) : undefined;
  if (project?.problems[0]) throw project.problems[0];
  const base = project?.root ?? homeOf(env);
  const draft = new Draft(base);
  const detected = detectHosts(project?.root, env);
  const hosts = [...new Set(options.hosts ?? detected.filter((host) => !SETTINGS[host].experimental))];

  if (project) draft.addPolicy(project);
  if (project) draft.addRules(project, options.starters ?? [], hosts);
  for (const host of hosts) draft.addHost(host, scope, env);
  if (project) await offerVerification(draft, project, hosts, options.verification);
  if (project && options.gitHook) draft.addGitHook(project);
  if (project) addCi(draft, project, options);
  if (hosts.length > 0 || options.gitHook) {
    draft.own(path.join(base, LAUNCHER), LAUNCHER_SOURCE, "starts the hook, where it is installed", true);
    const pointer = path.join(project?.sharedStateDirectory ?? path.dirname(path.join(base, LAUNCHER)), HOOK_POINTER);
    if (hookFile) draft.add(writing(pointer, `${hookFile}\n`, "where the hook is on this machine"));
  }
  for (const host of options.hosts ? [] : detected.filter((one) => !hosts.includes(one))) {
    draft.notes.push(`${SETTINGS[host].name} was found. Its hooks are experimental; \`--host ${host}\` adds them.`);
  }
  if (hosts.length === 0)
    draft.notes.push(
      "No agent host was found, so no hooks were added. Name one with `--host claude`, `codex` or `gemini`.",
    );
  if (!project) return draft.finish();
  const ignored = await ignoredFiles(project, draft.sharedFiles());
  draft.notes.push(
    ...project.unread.map(({ what, reason }) => `${what} is ${reason}.`),
    ...ignored.map(({ message, fix }) => `${message}. ${fix}`),
  );
  const plan = draft.finish();
  refuseLinksOut(project, plan.changes);
  return plan;
}

async function offerVerification(
  draft: Draft,
  project: Project,
  hosts: readonly HostId[],
  wanted: boolean | undefined,
): Promise<void> {
  const isConfigured = project.policyFiles.includes(VERIFICATION_FILE);
  if (wanted ?? isConfigured) draft.addVerification(project, hosts.length > 0 ? hosts : ["claude"], wanted === true);
  else if (wanted === undefined && (await project.hasAdrs()))
    draft.notes.push(
      "This project has ADRs. `proofmark init --verification` adds Critics that challenge designs, research and implementations.",
    );
}
