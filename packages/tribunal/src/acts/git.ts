import { shellCommands } from "@proofmark/core";
import type { Act, GitView } from "./act";
import { REBASE_WITH_VALUE, rebasedBranch } from "./checkouts";
import { hasFlag, type Parsed, parseOptions } from "./options";
import { actsOfPush } from "./push";

export interface GitCall {
  verb: string;
  args: string[];
  /** Each `-C`, in order. */
  folders: string[];
  config: Record<string, string>;
}

const GLOBAL_WITH_VALUE = /^(-[Cc]|--(git-dir|work-tree|namespace|config-env))$/;
const COMMIT_WITH_VALUE =
  /^(-[mFCctsX]|--(message|file|author|date|reuse-message|reedit-message|fixup|squash|template|trailer|cleanup|strategy|onto))$/;
const RUNS_HOOKS = /^(commit|push|merge|rebase|am|cherry-pick|revert|pull)$/;
const HOOKS_OFF: Readonly<Record<string, RegExp>> = {
  HUSKY: /^0$/,
  HUSKY_SKIP_HOOKS: /^(1|true)$/,
  LEFTHOOK: /^(0|false)$/,
  LEFTHOOK_EXCLUDE: /./,
  SKIP: /./,
  SKIP_SIMPLE_GIT_HOOKS: /^1$/,
  OVERCOMMIT_DISABLE: /^1$/,
  GIT_CONFIG_KEY_0: /^core\.hookspath$/i,
  GIT_CONFIG_PARAMETERS: /core\.hookspath/i,
};
/** Pointing git at a folder of real hooks is how they are installed. */
const NO_HOOKS = /^(\/dev\/null|nul|none|false|)$|^\/(tmp|var\/empty|nonexistent)|empty|no-?hooks|mktemp/i;

/** `args` follow the word `git`. An alias is replaced by what it stands for. */
export function readGitCall(args: readonly string[], known: GitView["config"]): GitCall {
  const call: GitCall = { verb: "", args: [...args], folders: [], config: {} };
  while (call.args[0]?.startsWith("-")) {
    const flag = call.args.shift() ?? "";
    const value = GLOBAL_WITH_VALUE.test(flag) ? (call.args.shift() ?? "") : "";
    if (flag === "-C") call.folders.push(value);
    const [key = "", ...setting] = value.split("=");
    if (flag === "-c") call.config[key.toLowerCase()] = setting.join("=");
  }
  const typed = call.args.shift() ?? "";
  const alias = { ...known, ...call.config }[`alias.${typed.toLowerCase()}`]?.replace(/^!git /, "");
  const [verb = "", ...first] = (alias ? shellCommands(alias)[0]?.words : undefined) ?? [typed];
  return { ...call, verb, args: [...first, ...call.args] };
}

export function actsOfGit(
  call: GitCall,
  git: GitView,
  variables: Readonly<Record<string, string>>,
  match: string,
): Act[] {
  const { verb, args } = call;
  const options = parseOptions(args, COMMIT_WITH_VALUE);
  if (hasFlag(options, "-h", "--help", "--dry-run", "--abort")) return [];
  const view = { ...git, config: { ...git.config, ...call.config } };
  const pushed = verb === "push" ? args : verb === "subtree" && subtreePush(args);
  const acts = pushed ? actsOfPush(pushed, view, match) : actsOfOther(verb, options, git, match);
  if (verb === "rebase") acts.push(...actsOfRebase(args, git, match));
  const isSwitchedOff = Object.entries(HOOKS_OFF).some(
    ([name, off]) => name in variables && off.test(variables[name] ?? ""),
  );
  const hasNoHooks = RUNS_HOOKS.test(verb) && (isSwitchedOff || "core.hookspath" in call.config);
  const isDryPush = verb === "push" && acts.length === 0;
  return hasNoHooks && !isDryPush ? [...acts, { kind: "hook-bypass", match }] : acts;
}

function actsOfOther(verb: string, options: Parsed, { branch }: GitView, match: string): Act[] {
  const { operands } = options;
  const skipsHooks = RUNS_HOOKS.test(verb) && hasFlag(options, "--no-verify", ...(verb === "commit" ? ["-n"] : []));
  const bypass: Act[] = skipsHooks ? [{ kind: "hook-bypass", match }] : [];
  const applies = verb === "am" && !hasFlag(options, "--show-current-patch", "--quit");
  if (applies || /^(commit|cherry-pick|revert)$/.test(verb)) return [{ kind: "commit", match, branch }, ...bypass];
  // Catching up with the same branch on a remote brings in nothing that was not there.
  const catchesUp =
    operands.length === 0 || operands.every((name) => /^(origin|upstream)\//.test(name) && name.endsWith(`/${branch}`));
  if (verb === "merge" && !catchesUp) return [{ kind: "merge", match, branch }, ...bypass];
  if (verb === "branch" && hasFlag(options, "-D", "-d", "--delete") && !hasFlag(options, "-r", "--remotes")) {
    const kind = hasFlag(options, "-D", "-f", "--force") ? "branch-force-delete" : "branch-delete";
    return (operands.length > 0 ? operands : [undefined]).map((name) => ({ kind, match, branch: name }));
  }
  const key = verb === "config" ? operands.findIndex((word) => word.toLowerCase() === "core.hookspath") : -1;
  const isUnset = hasFlag(options, "--unset", "--unset-all") || operands[0] === "unset";
  const value = operands[key + 1];
  return key >= 0 && (isUnset || (value !== undefined && NO_HOOKS.test(value)))
    ? [{ kind: "hook-bypass", match }]
    : bypass;
}

/** Catching up with a remote's copy of the branch, or reworking its own last commits, brings nothing into it. */
function actsOfRebase(args: readonly string[], git: GitView, match: string): Act[] {
  const { values, operands } = parseOptions(args, REBASE_WITH_VALUE);
  const [base] = values.get("--onto") ?? operands;
  const branch = rebasedBranch(args, git);
  const source = base?.replace(/[~^].*/, "");
  if (!source || source === branch || source.endsWith(`/${branch}`) || /^(origin|upstream|\w*HEAD)$|@|\$/.test(source))
    return [];
  return (["commit", "merge"] as const).map((kind) => ({ kind, match, branch, isRebase: true }));
}

/** What a `git subtree push` hands to `git push`. */
function subtreePush(args: readonly string[]): string[] | undefined {
  const [verb, ...rest] = parseOptions(args, /^(-[Pbm]|--(prefix|branch|message|annotate|onto))$/).operands;
  return verb === "push" && rest.length === 2 ? rest : undefined;
}
