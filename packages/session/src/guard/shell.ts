import path from "node:path";
import {
  type Environment,
  globMatcher,
  listDirectory,
  ProofmarkError,
  type ShellCommand,
  shellCommands,
} from "@proofmark/core";
import { editsOfPatch, homeOf, isHookFile, switchesHooksOff } from "@proofmark/hosts";
import { type Harm, harmOf, harmOfEdit } from "./protected";

const REMOVES = /^(rm|rmdir|unlink|shred|trash|mv|del|rd|remove-item|move-item)$/i;
const WRITES_ALL = /^(tee|truncate|touch|chmod|chown|set-content|add-content|out-file|sponge)$/i;
const WRITES_LAST = /^(cp|mv|ln|install|rsync|copy-item)$/i;
const EDITS_IN_PLACE = /^(g?sed|perl|ruby|yq)$/;
const INTERPRETER = /^(node|bun|deno|python[\d.]*|ruby|perl)$/;
const CODE_WRITES = /write|unlink|\brm|remove|rename|truncate|dump|open\([^)]*["'][wa]/i;
const LAUNCHERS = /^(npx|pnpx|bunx|pnpm|yarn|npm|bun|node)$/;
const OUR_PROGRAM =
  /(^|\/)(@proofmark\/hook|proofmark(-hook)?)(@[^/]*|\.cjs|\.cmd|\/dist\/\w+\.cjs)?$|\/apps\/(cli|hook)\/dist\/\w+\.cjs$|\/dist\/hook\.cjs$/;

/** The first harm in a script, the worst first. It follows `cd`, and takes quoted text and here-documents for data. */
export function harmsOfScript(script: string, start: string, env: Environment): Harm[] {
  let cwd = start;
  const resolve = (word: string): string => {
    const known = word
      .replace(/^(~|\$\{?HOME\}?)(?=\/|$)/, () => homeOf(env))
      .replace(/^\$\{?CLAUDE_PROJECT_DIR\}?/, () => env.CLAUDE_PROJECT_DIR ?? start)
      .replace(/^\$\(git rev-parse [^)]*git-(common-)?dir\)/, ".git")
      .replace(/^\$\(git rev-parse --git-path ([^)]*)\)/, ".git/$1");
    return path.resolve(cwd, known);
  };
  return shellCommands(script).flatMap((command) => {
    const [program = "", destination] = command.words;
    if ((program === "cd" || program === "pushd") && destination) cwd = resolve(destination);
    const files = (words: readonly string[]) =>
      words
        .filter((word) => !word.startsWith("-"))
        .map(resolve)
        .flatMap(expand);
    const { removed, written } = targetsOf(command);
    const patched = program === "apply_patch" ? editsOfPatch(command.input || (destination ?? "")) : [];
    const writes = files([...written, ...command.writes]);
    return [
      ownCommand(command.words),
      inlineCode(command),
      ...files(removed).map((file) => harmOf(file, "remove")),
      ...writes.map((file) => harmOf(file, "write")),
      writes.some(isHookFile) && switchesHooksOff(script.replaceAll("\\", "")) ? "hooks" : undefined,
      ...patched.map((edit) => harmOfEdit(edit, resolve(edit.path))),
    ].filter((harm): harm is Harm => harm !== undefined);
  });
}

function targetsOf({ words: [first = "", ...args] }: ShellCommand): { removed: string[]; written: string[] } {
  const program = path.basename(first);
  const isGit = (verbs: RegExp) => program === "git" && verbs.test(args[0] ?? "") && !args.includes("--cached");
  const finds = program === "find" && args.some((word) => /^(-delete|rm)$/.test(word));
  const moved = program === "mv" ? args.slice(0, -1) : args;
  const removed = REMOVES.test(program) ? moved : isGit(/^(rm|mv)$/) ? args.slice(1) : finds ? args.slice(0, 1) : [];
  const inPlace = EDITS_IN_PLACE.test(program) && args.some((word) => /^(-\w*i|--in-place)/.test(word));
  if (WRITES_ALL.test(program) || inPlace) return { removed, written: args };
  if (program === "dd") return { removed, written: args.flatMap((word) => /^of=(.*)/.exec(word)?.[1] ?? []) };
  return { removed, written: WRITES_LAST.test(program) ? args.slice(-1) : [] };
}

function ownCommand(words: readonly string[]): Harm | undefined {
  const at = words.findIndex((word) => OUR_PROGRAM.test(word));
  const before = words.slice(0, at).filter((word) => !/^(-|exec$|dlx$|x$|run$)/.test(word));
  if (at < 0 || before.length > 1 || !before.every((word) => LAUNCHERS.test(path.basename(word)))) return undefined;
  const args = words.slice(at + 1).filter((word) => word !== "--");
  if (args.some((word) => word === "--help" || word === "-h" || word === "--dry-run")) return undefined;
  // Run by hand, the hook can be told that a new turn began.
  if (/hook/.test(path.basename(words[at] ?? "")) || /\/hook\/dist\//.test(words[at] ?? "")) return "state";
  if (args[0] === "clear") return "baseline";
  if (args[0] === "uninstall") return "hooks";
  const accepts =
    (args[0] === "accept" && !args.includes("--prune")) ||
    args.some((word) => /^--(accept-policy-change|reopen)/.test(word));
  return accepts ? "accept" : undefined;
}

function inlineCode({ words: [program = "", ...args], input }: ShellCommand): Harm | undefined {
  const code = INTERPRETER.test(path.basename(program)) ? `${args.join(" ")} ${input}` : "";
  return /\.git\W{1,6}proofmark|\.proofmark\W{1,6}(cache|proofmark-hook)/.test(code) && CODE_WRITES.test(code)
    ? "state"
    : undefined;
}

/** A wildcard in the last name, as the shell would fill it in. */
function expand(file: string): string[] {
  const name = path.basename(file);
  if (!/[*?{[]/.test(name) || (name.match(/\*/g)?.length ?? 0) > 5 || name.length > 200) return [file];
  const entries = listDirectory(path.dirname(file)).filter((entry) => name.startsWith(".") || !entry.startsWith("."));
  return [file, ...matching(name, entries).map((entry) => path.join(path.dirname(file), entry))];
}

/** A pattern past the limits on globs is left as it is, like one with too many stars. */
function matching(pattern: string, names: readonly string[]): string[] {
  try {
    return names.filter(globMatcher([pattern]));
  } catch (error) {
    if (error instanceof ProofmarkError) return [];
    throw error;
  }
}
