import type { ShellCommand } from "@proofmark/core";
import type { Act, GitView, Surroundings } from "./act";
import { actsOfContent } from "./content";
import { disablesHook, type FileUse, filesUsedBy } from "./files";
import { actsOfGit, afterGit, readGitCall } from "./git";
import { commandsWithinLimits, tooComplex } from "./limits";
import { actsOfTool } from "./tools";

interface Shell {
  directory: string;
  variables: Record<string, string>;
}

export interface Script {
  acts: Act[];
  /** The files that it writes, from the repository's root. */
  written: string[];
  isPublished: boolean;
  /** What it only searches for, or replaces. */
  searched: string[];
}

const MAX_DIRECTORIES = 500;
const MAX_PATH_LENGTH = 1024;
const MAX_VARIABLES = 1000;
/** No word that an act depends on is longer. A variable that doubles itself stops growing here. */
const MAX_VALUE_LENGTH = 4096;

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
    remember(command, words, shell, place);

    const call = program === "git" ? readGitCall(args, checkouts.at(shell.directory)?.config ?? {}) : undefined;
    const directory = call?.folders.reduce(place.resolve, shell.directory) ?? shell.directory;
    const plain = call ? [program, call.verb, ...call.args] : words;
    const uses = [...filesUsedBy(plain), ...command.writes.map((path): FileUse => ["write", path])].map(
      ([access, path]): FileUse => [access, place.resolve(directory, path)],
    );
    for (const [access, name] of uses) {
      if (access === "write") script.written.push(name);
      script.acts.push({ kind: "path", match, access, name });
    }
    script.isPublished ||= PUBLISHES.test(plain.join(" "));
    if (SEARCHES.test(plain.join(" "))) script.searched.push(...args);
    if (program === "sed") script.searched.push(...args.flatMap((word) => /^s?(\W)(.*?)\1/.exec(word)?.[2] ?? []));

    const git = checkouts.at(directory);
    if (!git) continue;
    for (const name of command.wrappers) script.acts.push({ kind: "command", match, words: [name, ...plain] });
    if (program) script.acts.push({ kind: "command", match, words: plain });
    if (disablesHook(plain)) script.acts.push({ kind: "hook-bypass", match });
    if (!call) script.acts.push(...actsOfTool(words, match));
    else {
      script.acts.push(...actsOfGit(call, git, { ...shell.variables, ...command.variables }, match));
      checkouts.update(directory, afterGit(call, git, checkouts.previousBranch));
    }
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

/** Each checkout that a script visits, as its earlier commands leave it. */
class Checkouts {
  previousBranch: string | undefined;
  private readonly changed = new Map<GitView, GitView>();
  private readonly found = new Map<string, GitView | undefined>();

  constructor(private readonly place: Pick<Surroundings, "gitAt">) {}

  at(directory: string): GitView | undefined {
    if (!this.found.has(directory)) this.found.set(directory, this.place.gitAt(directory));
    if (this.found.size > MAX_DIRECTORIES) throw tooComplex(`enters more than ${MAX_DIRECTORIES} directories`);
    const found = this.found.get(directory);
    return found && (this.changed.get(found) ?? found);
  }

  update(directory: string, next: GitView): void {
    const [now, found] = [this.at(directory), this.found.get(directory)];
    if (now?.branch !== next.branch) this.previousBranch = now?.branch;
    if (found) this.changed.set(found, next);
  }
}

function remember(
  { variables }: ShellCommand,
  [program, ...args]: readonly string[],
  shell: Shell,
  place: Pick<Surroundings, "resolve">,
): void {
  if (program === "") Object.assign(shell.variables, variables);
  if (program === "cd" || program === "pushd")
    shell.directory = args[0] === "-" ? "" : place.resolve(shell.directory, args[0] ?? "~");
  if (program === "popd") shell.directory = "";
  if (program === "unset") for (const name of args) delete shell.variables[name];
  for (const word of program === "export" ? args : []) {
    const [, name, value = ""] = /^(\w+)=["']?(.*?)["']?$/s.exec(word) ?? [];
    if (name) shell.variables[name] = value;
  }
  if (shell.directory.length > MAX_PATH_LENGTH) throw tooComplex(`enters a path of over ${MAX_PATH_LENGTH} characters`);
  if ((program === "" || program === "export") && Object.keys(shell.variables).length > MAX_VARIABLES)
    throw tooComplex(`sets more than ${MAX_VARIABLES} variables`);
}

function expanded(word: string, variables: Shell["variables"]): string {
  let room = MAX_VALUE_LENGTH;
  return word.replace(/\$\{?(\w+)\}?/g, (written, name: string) => {
    const value = Object.hasOwn(variables, name) ? (variables[name] ?? "") : written;
    room -= value.length;
    return room < 0 ? written : value;
  });
}

function spelled({ variables, wrappers, words, writes }: ShellCommand): string {
  const settings = Object.entries(variables).map((pair) => pair.join("="));
  return [
    ...settings,
    ...wrappers.filter((name) => name === "sudo"),
    ...words,
    ...writes.map((file) => `> ${file}`),
  ].join(" ");
}
