import path from "node:path";
import { ProofmarkError, printable } from "@proofmark/core";
import { HOST_IDS, SETTINGS } from "@proofmark/hosts";
import {
  applyPlan,
  doctor,
  FORGE_IDS,
  formatExamination,
  formatPlan,
  type Plan,
  planInit,
  planUninstall,
  STARTER_NAMES,
} from "@proofmark/setup";
import { version } from "../../package.json";
import { oneOf, usageError } from "../arguments";
import { type Arguments, COMMON_FLAGS, type Command, type Context } from "../command";
import { confirm } from "../confirm";

const SCOPES = ["project", "user"] as const;
const PROJECT_FLAGS = ["git-hook", "starter", "verification", "ci", "ci-package"];
const OPPOSITES = [
  ["verification", "no-verification"],
  ["ci", "no-ci"],
  ["ci-package", "no-ci"],
] as const;

const PLAN_FLAGS = {
  scope: { value: "NAME", help: "project, or user for every repository on this machine. Default: project" },
  yes: { short: "y", help: "Do not ask" },
  "dry-run": { help: "Show the plan, and change nothing" },
  ...COMMON_FLAGS,
} satisfies Command["flags"];

export const initCommand: Command = {
  name: "init",
  summary: "Set up the policy, the agents' hooks, their skill and a CI job",
  flags: {
    host: { value: "NAME", help: `${HOST_IDS.join(", ")}. May be repeated. Default: those that are found` },
    "git-hook": { help: "Also run `check --staged --static` before each commit" },
    starter: { value: "NAME", help: `Add starter rules: ${STARTER_NAMES.join(", ")}. May be repeated` },
    verification: { help: "Add the verification layer. Default: only where .claude/verification.yml exists" },
    "no-verification": { help: "Leave the verification layer out" },
    ci: {
      value: "NAME",
      help: `Add a CI job: ${FORGE_IDS.join(" or ")}. Default: the forge that the repository shows`,
    },
    "ci-package": {
      value: "SPEC",
      help: "What that job installs: proofmark@X.Y.Z, git+URL#COMMIT or a tarball's URL. Default: this version",
    },
    "no-ci": { help: "Add no CI job" },
    ...PLAN_FLAGS,
  },
  exitCodes: "0 done or declined, 2 nothing was changed because of a fault",
  examples: [
    ["proofmark init", "Show the plan, and ask"],
    ["proofmark init --yes --host claude --host codex", "For two hosts, without asking"],
  ],
  async run(args, context) {
    const scope = oneOf(args.get("scope"), SCOPES, "scope");
    const local = PROJECT_FLAGS.find((flag) => args.has(flag));
    if (scope === "user" && local) throw usageError(`--${local} is for one project.`, "Leave out --scope user.");
    for (const [one, other] of OPPOSITES) {
      if (args.has(one) && args.has(other))
        throw usageError(`--${one} and --${other} contradict each other.`, "Give one of them.");
    }
    const named = args
      .all("host")
      .flatMap((list) => list.split(",").flatMap((name) => oneOf(name, HOST_IDS, "host") ?? []));
    const starters = args
      .all("starter")
      .flatMap((list) => list.split(",").flatMap((name) => oneOf(name, STARTER_NAMES, "starter") ?? []));
    const hookFile = path.join(__dirname, "hook.cjs");
    const plan = await planInit({
      repo: args.get("repo"),
      scope,
      hosts: args.has("host") ? named : undefined,
      gitHook: args.has("git-hook"),
      starters,
      verification: args.has("no-verification") ? false : args.has("verification") || undefined,
      ci: args.has("no-ci") ? false : oneOf(args.get("ci"), FORGE_IDS, "forge"),
      ciPackage: args.get("ci-package"),
      version,
      hookFile,
    });
    return carryOut(plan, args, context, `Done. ${stepsAfter(plan, scope)}`);
  },
};

export const uninstallCommand: Command = {
  name: "uninstall",
  summary: "Remove what `init` added, and nothing else",
  flags: PLAN_FLAGS,
  exitCodes: initCommand.exitCodes,
  examples: [["proofmark uninstall --dry-run", "Show what would go"]],
  async run(args, context) {
    const plan = await planUninstall({ repo: args.get("repo"), scope: oneOf(args.get("scope"), SCOPES, "scope") });
    return carryOut(plan, args, context, "Done.");
  },
};

export const doctorCommand: Command = {
  name: "doctor",
  summary: "Show whether the hooks and the policy work, and how to fix them",
  flags: COMMON_FLAGS,
  exitCodes: "0 no problem, warnings aside; 1 a problem; 2 could not look",
  examples: [["proofmark doctor", "After `init`, or when a turn went unchecked"]],
  async run(args) {
    const result = await doctor({ repo: args.get("repo"), hookFile: path.join(__dirname, "hook.cjs") });
    return { exitCode: result.healthy ? 0 : 1, json: result, text: () => formatExamination(result) };
  },
};

/** A host reads its hooks and skills when a session starts. Nothing else that `init` writes needs a new one. */
function stepsAfter({ root, changes }: Plan, scope: string | undefined): string {
  if (scope === "user") return "Start a new agent session, then run `proofmark doctor`.";
  const hostFiles = HOST_IDS.flatMap((host) => [SETTINGS[host].projectFile, `${SETTINGS[host].skillsRoot}/`]);
  const concernsHost = changes.some((change) =>
    hostFiles.some((name) => change.path.startsWith(path.join(root, name))),
  );
  return `Commit these files, ${concernsHost ? "start a new agent session, " : ""}then run \`proofmark doctor\`.`;
}

async function carryOut(plan: Plan, args: Arguments, { signal }: Context, done: string): ReturnType<Command["run"]> {
  const hasWork = plan.changes.length > 0;
  const asks = hasWork && !args.has("dry-run") && !args.has("yes");
  // The notes come before the question, since one may be a reason to say no.
  const shown = [...(hasWork ? [formatPlan(plan)] : []), ...plan.notes.map(printable)];
  const agreed = asks ? await confirm([...shown, "Go ahead?"].join("\n"), signal) : !args.has("dry-run");
  if (agreed === undefined) {
    throw new ProofmarkError("NOT_CONFIRMED", "Nobody answered, so nothing was changed.", {
      help: "Run it again with --yes.",
    });
  }
  const applied = hasWork && agreed;
  if (applied) await applyPlan(plan);
  const ending = !hasWork ? "Nothing to change." : applied ? done : "Nothing was changed.";
  const changes = plan.changes.map(({ path, action, purpose }) => ({ path, action, purpose }));
  return {
    exitCode: 0,
    json: { schemaVersion: 1, applied, changes, notes: plan.notes },
    text: () => `${[...(asks ? [] : shown), ending].join("\n")}\n`,
  };
}
