import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { type Environment, isBehindLink, readStored, shorten, withoutProjectPrograms } from "@proofmark/core";
import type { Project } from "@proofmark/gate";
import {
  activeEntries,
  entriesFor,
  HOOK_POINTER,
  type HostId,
  LAUNCHER,
  LAUNCHER_SOURCE,
  launchCommand,
  type Scope,
  SETTINGS,
  settingsFault,
  switchesHooksOff,
} from "@proofmark/hosts";
import { settingsFile } from "../draft";
import { textIn } from "../project-file";
import { type Diagnosis, ok, problem, type Verdict, warning } from "./diagnosis";

const START_TIMEOUT_MS = 15_000;
const INSTALLED_HOOKS = ["proofmark", "proofmark-workspace/apps/cli"].map(
  (name) => `node_modules/${name}/dist/hook.cjs`,
);
const PLUGIN = /"proofmark@[\w-]+"(\s*:\s*true|\])/;

export function examineHost(
  host: HostId,
  project: Project,
  env: Environment,
  isFound: boolean,
  hookFile?: string,
): Diagnosis[] {
  const settings = SETTINGS[host];
  const files = (["project", "user"] as const).map((scope) => {
    const file = settingsFile(host, scope, project.root, env);
    return { scope, file, text: textIn(project.root, file) };
  });
  const others = [
    ...(settings.otherFiles ?? []).map((file) => path.join(project.root, file)),
    path.join(path.dirname(settings.userFile(env)), "config.toml"),
  ];
  const all = [...files, ...others.map((file) => ({ file, text: textIn(project.root, file) }))];
  const installed = files.find(({ text }) => text.includes("proofmark-hook"));
  const listed = (verdicts: Record<string, Verdict>): Diagnosis[] =>
    Object.entries(verdicts).map(([topic, verdict]) => ({ subject: host, topic, ...verdict }));
  const install = `Run \`proofmark init --host ${host}\`.`;
  if (!installed) {
    if (all.some(({ text }) => PLUGIN.test(text)))
      return listed({ installed: ok("as a plugin"), fired: lastFired(host, project) });
    return isFound ? listed({ installed: warning(`${settings.name} is in use, and has no hook`, install) }) : [];
  }

  const { scope, file, text } = installed;
  const present = activeEntries(text).map(({ event }) => event);
  const missing = entriesFor(host, scope)
    .map(([event]) => event)
    .filter((event) => !present.includes(event));
  const [fault, off] = [
    encodingFault(file) ?? settingsFault(text, file, host),
    all.find((one) => switchesHooksOff(one.text)),
  ];
  const { trusted, fix } = settings.trust(project.root, file, env);
  const fired = lastFired(host, project);
  return listed({
    installed: fault
      ? problem(fault, "Correct that file; the host passes over it as it is.")
      : off
        ? problem(`${off.file} switches all hooks off`, "Remove that setting.")
        : missing.length > 0
          ? problem(`no hook for ${missing.join(", ")}`, install)
          : ok(
              `in ${scope === "project" ? settings.projectFile : file}${settings.experimental ? " (experimental)" : ""}`,
            ),
    trusted: trusted
      ? ok("the host has a record of trust")
      : fired.status === "ok" && trusted === undefined
        ? ok("it has fired")
        : (trusted === false ? problem : warning)("the host has no record of trust", fix),
    starts: strangersCode(scope, project, hookFile) ?? starts(host, scope, project.root, env),
    fired,
  });
}

/** Proofmark reads UTF-16, but the hosts read their settings as UTF-8. */
function encodingFault(file: string): string | undefined {
  return fs.readFileSync(file).includes(0) ? `${file} is saved as UTF-16, and not as UTF-8.` : undefined;
}

/** The launcher, and a hook in `node_modules`, may have come with the repository. Only our own are started. */
function strangersCode(scope: Scope, { root, sharedStateDirectory }: Project, hookFile?: string): Verdict | undefined {
  if (scope === "user") return undefined;
  if (textIn(root, LAUNCHER).replaceAll("\r\n", "\n") !== LAUNCHER_SOURCE) {
    return problem(`${LAUNCHER} is missing, or is not as this version writes it`, "Run `proofmark init` again.");
  }
  const pointers = [sharedStateDirectory, path.join(root, path.dirname(LAUNCHER))];
  const found = [
    ...INSTALLED_HOOKS.map((name) => path.join(root, name)),
    ...pointers.map((folder) => textIn(root, path.join(folder, HOOK_POINTER)).trim()),
  ].find((file) => path.isAbsolute(file) && fs.existsSync(file));
  if (found === undefined || (hookFile && fs.realpathSync(found) === fs.realpathSync(hookFile))) return undefined;
  return warning(
    `not tried, since ${found} is another copy of Proofmark than this one`,
    "If you trust it, run that copy's `doctor`, as with `npx proofmark doctor`.",
  );
}

/** Runs the very command that `init` installs, and never one that was read from a file. */
function starts(host: HostId, scope: Scope, root: string, env: Environment): Verdict {
  const { stdout, stderr } = spawnSync(launchCommand(host, scope), {
    shell: true,
    cwd: root,
    env: { ...withoutProjectPrograms(env), CLAUDE_PROJECT_DIR: root, PROOFMARK_NESTED: undefined },
    input: JSON.stringify({ hook_event_name: "ProofmarkDoctor" }),
    encoding: "utf8",
    timeout: START_TIMEOUT_MS,
  });
  const found = /^\{"proofmarkHook":(".*")\}$/m.exec(stdout ?? "")?.[1];
  if (found) return ok(`from ${JSON.parse(found)}`);
  const said = shorten(`${stdout ?? ""} ${stderr ?? ""}`.trim(), 200);
  return problem(
    said ? `the hook fails: ${said}` : "its command finds no installed hook, so every turn goes unchecked",
    "Put `node` on the PATH, install Proofmark in the project or globally, then run `proofmark init` again.",
  );
}

function lastFired(host: HostId, { stateDirectory }: Project): Verdict {
  const file = path.join(stateDirectory, "fired", `${host}.json`);
  const when = isBehindLink(path.dirname(stateDirectory), file) ? undefined : readStored(file);
  if (typeof when === "string") return ok(`last at ${when.slice(0, 19)}Z`);
  return warning(
    "never, in this worktree",
    `Start a new ${SETTINGS[host].name} session at the repository's root, then run this again.`,
  );
}
