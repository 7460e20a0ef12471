import type { GitView, Surroundings } from "./act";
import type { GitCall } from "./git";
import { tooComplex } from "./limits";
import { hasFlag, parseOptions } from "./options";

const MAX_DIRECTORIES = 500;
const CREATES_WITH_VALUE =
  /^(-[bBoujc]|--(initial-branch|branch|template|separate-git-dir|object-format|ref-format|origin|depth|reference|filter|config|jobs|reason))$/;
export const REBASE_WITH_VALUE = /^(-[sXx]|--(onto|strategy|strategy-option|exec))$/;
/** Other programs that leave the checkout on a branch whose name the command does not tell. */
const SWITCHES_BRANCH =
  /^(gh|glab|hub|tea|az) (\S+ ){0,2}((pr|mr) (checkout|co)|co|issue develop .*(-c|--checkout))( |$)|^gt (create|checkout|co|up|down)( |$)|^git (flow \w+ start|town (hack|append)|hack|bisect)( |$)/;

/** Each checkout that a script visits, as its earlier commands leave it. */
export class Checkouts {
  private previousBranch: string | undefined;
  private readonly changed = new Map<GitView, GitView>();
  private readonly found = new Map<string, GitView | undefined>();
  /** The worktrees that the script adds, and as undefined the other repositories that it creates. */
  private readonly created = new Map<string, GitView | undefined>();

  constructor(private readonly place: Pick<Surroundings, "gitAt" | "resolve">) {}

  at(directory: string): GitView | undefined {
    const first = this.firstAt(directory);
    return first && (this.changed.get(first) ?? first);
  }

  /** Takes note of a command that ran in `directory`. */
  follow(directory: string, words: readonly string[], call: GitCall | undefined): void {
    const [first, now] = [this.firstAt(directory), this.at(directory)];
    if (!first || !now) return;
    const made = folderMadeBy(words, now);
    const folder = made && this.place.resolve(directory, made.folder);
    // At the root, `git init` changes nothing.
    if (made && folder && folder !== ".") this.created.set(folder, made.git);
    const switches = SWITCHES_BRANCH.test(words.slice(0, 12).join(" "));
    const next = switches ? { ...now, branch: undefined } : call ? afterGit(call, now, this.previousBranch) : now;
    if (now.branch !== next.branch) this.previousBranch = now.branch;
    this.changed.set(first, next);
  }

  private firstAt(directory: string): GitView | undefined {
    for (let end = directory.length; end > 0; end = directory.lastIndexOf("/", end - 1)) {
      if (this.created.has(directory.slice(0, end))) return this.created.get(directory.slice(0, end));
    }
    if (!this.found.has(directory)) {
      const git = this.place.gitAt(directory);
      // A folder that is known only when the script runs may be any checkout.
      this.found.set(directory, git && /[$`]/.test(directory) ? { ...git, branch: undefined } : git);
    }
    if (this.found.size > MAX_DIRECTORIES) throw tooComplex(`enters more than ${MAX_DIRECTORIES} directories`);
    return this.found.get(directory);
  }
}

function folderMadeBy(words: readonly string[], git: GitView): { folder: string; git?: GitView } | undefined {
  const [command] =
    /^(git (init|clone|(worktree|submodule) add)|(gh|glab) repo clone)(?= |$)/.exec(words.slice(0, 3).join(" ")) ?? [];
  if (!command) return undefined;
  const options = parseOptions(words.slice(command.split(" ").length), CREATES_WITH_VALUE);
  const [first = ".", second] = options.operands;
  const name = first.split(/[/:]/).findLast(Boolean) ?? "";
  if (command === "git init") return { folder: first };
  if (command !== "git worktree add") return { folder: second ?? name.replace(/\.git$/, "") };
  const [created] = options.values.get("-b") ?? options.values.get("-B") ?? [];
  const branch = hasFlag(options, "-d", "--detach") ? undefined : (created ?? second ?? name);
  return { folder: first, git: { ...git, branch } };
}

/** The checkout after a call, as far as the next command of the same script cares. */
function afterGit({ verb, args }: GitCall, git: GitView, previous: string | undefined): GitView {
  const on = (branch: string | undefined): GitView => ({ ...git, branch });
  if (verb === "rebase") return on(rebasedBranch(args, git));
  const { values, operands } = parseOptions(args, /^(-[bBcC]|--(create|force-create|orphan))$/);
  const [target = "", second] = operands;
  if (verb === "config" && operands.length === 2)
    return { ...git, config: { ...git.config, [target.toLowerCase()]: second ?? "" } };
  if (verb === "branch" && /^(-[mM]|--move)$/.test(args[0] ?? "") && (!second || target === git.branch))
    return on(second ?? target);
  if (verb === "stash" && target === "branch") return on(second);
  if (verb === "symbolic-ref" && target === "HEAD" && second) return on(second.replace(/^refs\/heads\//, ""));
  if (verb !== "switch" && verb !== "checkout") return git;
  const [created] = [...values.values()].flat();
  if (created !== undefined) return on(created);
  if (args.includes("--detach") || args.includes("-d")) return on(undefined);
  const isFile = /^\.|\.[a-z]{1,5}$|\/$/.test(target) && !(`branch.${target}.merge` in git.config);
  if (verb === "checkout" && (args.includes("--") || operands.length !== 1 || isFile)) return git;
  if (target === "-") return on(previous);
  return on(target.replace(/^origin\//, args.some((word) => /^(-t|--track)/.test(word)) ? "" : "$&"));
}

/** The one that a `git rebase` moves, and leaves checked out. */
export function rebasedBranch(args: readonly string[], git: GitView): string | undefined {
  const options = parseOptions(args, REBASE_WITH_VALUE);
  return options.operands[hasFlag(options, "--root") ? 0 : 1] ?? git.branch;
}
