import type { ShellCommand } from "@proofmark/core";
import type { Act, Surroundings } from "./act";
import { Checkouts } from "./checkouts";
import { actsOfContent } from "./content";
import { disablesHook, type FileUse, filesUsedBy } from "./files";
import { actsOfGit, readGitCall } from "./git";
import { commandsWithinLimits, tooComplex } from "./limits";
import { actsOfTool } from "./tools";
import { assign, expanded, type Variables } from "./variables";

interface Shell {
  directory: string;
  variables: Variables;
}

export interface Script {
  acts: Act[];
  /** The files that it writes, from the repository's root. */
  written: string[];
  isPublished: boolean;
  /** What it only searches for, or replaces. */
  searched: string[];
}

const MAX_PATH_LENGTH = 1024;

const HERE = /^\$(PWD\b|\{PWD\}|\(pwd\))/;
const SEARCHES = /^(grep|egrep|fgrep|rg|ag|ack|gitleaks|trufflehog|git (grep|log|filter-repo))( |$)/;
const PUBLISHES = /^(git (commit|tag|notes)|(gh|glab) (pr|mr|issue|release|gist) (create|comment|edit|note|review))\b/;

/** Follows a script through its `cd`, its variables and its changes of branch. Quoted text and here-documents are data. */
export function readScript(text: string, place: Pick<Surroundings, "directory" | "gitAt" | "resolve">): Script {
  const script: Script = { acts: [], written: [], isPublished: false, searched: [] };
  const shells = new Map<string, Shell>([["", { directory: place.directory, variables: {} }]]);
  const shellOf = (scope: string): Shell => {
    const shell = shells.get(scope) ?? subshellOf(shellOf(scope.slice(0, scope.lastIndexOf("/"))));
    shells.set(scope, shell);
    return shell;
  };
  const checkouts = new Checkouts(place);

  for (const command of commandsWithinLimits(text)) {
    const shell = shellOf(command.scope);
    const [first = "", ...args] = command.words.map((word) => expanded(word, shell.variables));
    const program = first.replace(/^.*\/|\.(exe|cmd)$/g, "");
    const words = [program, ...args];
    const match = spelled(command);
    assign(command, words, shell.variables);
    move(shell, words, place);

    const call = program === "git" ? readGitCall(args, checkouts.at(shell.directory)?.config ?? {}) : undefined;
    const directory = call?.folders.reduce(place.resolve, shell.directory) ?? shell.directory;
    const plain = call ? [program, call.verb, ...call.args] : words;
    const uses = [
      ...filesUsedBy(plain),
      ...command.reads.map((path): FileUse => ["read", path]),
      ...command.writes.map((path): FileUse => ["write", path]),
    ].map(([access, path]): FileUse => [access, place.resolve(directory, path)]);
    for (const [access, name] of uses) {
      if (access === "write") script.written.push(name);
      script.acts.push({ kind: "path", match, access, name });
    }
    script.isPublished ||= PUBLISHES.test(plain.join(" "));
    if (SEARCHES.test(plain.join(" "))) script.searched.push(...args);
    if (program === "sed") script.searched.push(...args.flatMap((word) => /^s?(\W)(.*?)\1/.exec(word)?.[2] ?? []));

    const git = checkouts.at(directory);
    if (!git) continue;
    const prefix = [...settingsOf(command), ...command.wrappers];
    for (const name of command.wrappers) script.acts.push({ kind: "command", match, words: [name, ...plain], prefix });
    if (program) script.acts.push({ kind: "command", match, words: plain, prefix });
    if (disablesHook(plain)) script.acts.push({ kind: "hook-bypass", match });
    if (call) script.acts.push(...actsOfGit(call, git, { ...shell.variables, ...command.variables }, match));
    else script.acts.push(...actsOfTool(words, match).map((act) => ({ ...act, words, prefix })));
    checkouts.follow(directory, plain, call);
  }
  return script;
}

/** `sought` are the kinds that some rule forbids; the costly detectors run only for those. */
export async function actsOfScript(text: string, place: Surroundings, sought: ReadonlySet<string>): Promise<Act[]> {
  const { acts, written, isPublished, searched } = readScript(text, place);
  const content = await actsOfContent({ text, paths: written, isPublished }, place, sought);
  return [...acts, ...content.filter(({ name = "" }) => !searched.some((word) => word.includes(name)))];
}

function subshellOf({ directory, variables }: Shell): Shell {
  return { directory, variables: { ...variables } };
}

function move(shell: Shell, [program, target]: readonly string[], place: Pick<Surroundings, "resolve">): void {
  if (program === "cd" || program === "pushd")
    shell.directory = target === "-" ? "" : place.resolve(shell.directory, target?.replace(HERE, ".") ?? "~");
  if (program === "popd") shell.directory = "";
  if (shell.directory.length > MAX_PATH_LENGTH) throw tooComplex(`enters a path of over ${MAX_PATH_LENGTH} characters`);
}

export function settingsOf({ variables }: ShellCommand): string[] {
  return Object.entries(variables).map((pair) => pair.join("="));
}

function spelled(command: ShellCommand): string {
  const { wrappers, words, reads, writes } = command;
  return [
    ...settingsOf(command),
    ...wrappers.filter((name) => name === "sudo"),
    ...words,
    ...reads.map((file) => `< ${file}`),
    ...writes.map((file) => `> ${file}`),
  ].join(" ");
}
