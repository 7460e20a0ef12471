import { counted } from "@proofmark/core";
import { describeProject, type Project } from "@proofmark/gate";
import { HOST_IDS, type HostId, SETTINGS } from "@proofmark/hosts";
import { detectHosts } from "../detect";
import type { InitOptions } from "../init";
import { textIn } from "../project-file";
import { examineCi } from "./ci";
import { type Diagnosis, ok, problem, type Verdict, warning } from "./diagnosis";
import { examineIgnored, examinePaths } from "./files";
import { examineHost } from "./hosts";
import { examineOwners } from "./owners";

export interface Examination {
  schemaVersion: 1;
  /** False when there is a problem. Warnings do not count. */
  healthy: boolean;
  results: Diagnosis[];
}

/** Is it installed, and does it work? It starts the hook, and no host and no project command. */
export async function doctor(options: Pick<InitOptions, "repo" | "env" | "hookFile"> = {}): Promise<Examination> {
  const { env = process.env } = options;
  const project = await describeProject(options);
  const found = detectHosts(project.root, env);
  const hosts = HOST_IDS.flatMap((host) => examineHost(host, project, env, found.includes(host), options.hookFile));
  const about = (subject: string, topic: string, verdicts: Verdict[]) =>
    verdicts.map((verdict) => ({ subject, topic, ...verdict }));
  const hasHook = hosts.some(({ topic }) => topic === "fired");
  const results = [
    ...hosts,
    ...about("hooks", "installed", hasHook ? [] : [problem("no agent host has Proofmark's hook", wayToHooks(found))]),
    ...about("policy", "valid", examinePolicy(project)),
    ...about("checks", "found", project.problems.length > 0 ? [] : examineChecks(project)),
    ...about("checks", "paths", await examinePaths(project)),
    ...about("ci", "job", examineCi(project)),
    ...about("git", "ignored", await examineIgnored(project)),
    ...about("owners", "covered", [examineOwners(project)]),
  ];
  return { schemaVersion: 1, healthy: results.every(({ status }) => status !== "problem"), results };
}

/** Plain `init` adds hooks only for a host that it finds, and that is not experimental. */
function wayToHooks(found: readonly HostId[]): string {
  if (found.some((host) => !SETTINGS[host].experimental)) return "Run `proofmark init`.";
  return `Run \`proofmark init --host NAME\`, with one of: ${HOST_IDS.join(", ")}.`;
}

function examinePolicy({ problems, policyFiles, unread }: Project): Verdict[] {
  const strays = unread.map(({ what, reason }) =>
    warning(`${what} is ${reason}`, "Move it to where it is read, or delete it."),
  );
  if (problems.length > 0) return [...problems.map(({ message, help }) => problem(message, help)), ...strays];
  return [
    ok(policyFiles.length > 0 ? policyFiles.join(", ") : "the defaults, since there is no proofmark.yml"),
    ...strays,
  ];
}

function examineChecks({ checks, root }: Project): Verdict[] {
  const faults = checks.flatMap(({ id, command, required, startable }) => {
    const lack = startable ? missingScript(command, root) : `${command[0]} is not on the PATH`;
    return lack
      ? (required ? problem : warning)(
          `the check "${id}" cannot run: ${lack}`,
          "Install it, or correct the check in the policy.",
        )
      : [];
  });
  if (!checks.some(({ required }) => required)) {
    return [
      ...faults,
      warning(
        "no check is required, so nothing shows that the tests pass",
        "Add one with `required: true` to proofmark.yml.",
      ),
    ];
  }
  return faults.length > 0 ? faults : [ok(`the programs of ${counted(checks.length, "check")}`)];
}

function missingScript(command: string | readonly string[], root: string): string | undefined {
  const [, run, test] =
    /^(?:npm|pnpm|yarn|bun) run ([\w:.-]+)|^(?:npm|pnpm|yarn) (test)\b/.exec([command].flat().join(" ")) ?? [];
  const script = run ?? test;
  return script && !textIn(root, "package.json").includes(`"${script}"`)
    ? `package.json has no script "${script}"`
    : undefined;
}
