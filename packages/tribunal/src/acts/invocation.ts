import { parseOptions } from "./options";

/** A command as it is typed, or as a rule spells it. In a rule, `<name>` stands for any operand. */
export interface Invocation {
  words: readonly string[];
  /** What stands before the program: settings such as `CI=1`, and wrappers such as `timeout`. */
  prefix?: readonly string[] | undefined;
}

/** A program's arguments, and the words that lead up to it, such as `uv` and `run`. */
interface Call {
  runners: string[];
  args: readonly string[];
}

const PACKAGE_RUNNERS = /^(npx|pnpx|bunx|npm|pnpm|yarn|bun|uvx?|poetry|pipx|pipenv|pdm|hatch|bundle)$/;
const OTHER_RUNNERS = /^(bash|sh|zsh|node|python[\d.]*|gradlew?|mvnw?|make|just|rake|exec|run|dlx|-m)$/;
/** These bring the project's environment or scripts with them, where `npx` only finds a program. */
const GO_BETWEENS = /^(run|bundle|gradlew?|mvnw?|make|just|rake)$/;
const RUNNER_WITH_VALUE =
  /^(-[pFCP]|--(package|filter|filter-prod|dir|directory|cwd|prefix|workspace|project|python|from|spec|with|with-editable|with-requirements|extra|group|no-group|only-group|env-file|index|index-url|registry|cache|loglevel|reporter|workspace-concurrency))$/;
/** Any other flag of an interpreter or a build tool may mean that nothing is run, as in `bash -n`. */
const STILL_RUNS = /^-[xeuB]+$/;
/** Their long options have one dash, so `-race` is not four flags. */
const ONE_DASH = /^(go|find|terraform|tofu|java|xcodebuild)$/;
const FILE = /^\.|\.[a-z]{1,5}$|\/$/;
const SYNONYMS: Readonly<Record<string, string>> = {
  i: "install",
  "--force": "-f",
  "--recursive": "-r",
  "-R": "-r",
  "--all": "-A",
};

/** Whether a command is the named one, perhaps behind a runner, with its flags in any order and more of them. */
export function runs(given: Invocation, named: Invocation): boolean {
  const [program = "", ...wanted] = named.words;
  const call = callOf(given.words, program);
  if (!call || given.words.includes("--help") || (given.words.includes("--dry-run") && !wanted.includes("--dry-run")))
    return false;
  return (
    hasAll(given.prefix, named.prefix) && holds(program, withoutRun(program, call.args), withoutRun(program, wanted))
  );
}

/** Whether a command starts `program` in the way that a guide shows. Behind a runner, its arguments are free. */
export function follows(given: Invocation, shown: Invocation, program: string): boolean {
  const call = callOf(given.words, program);
  const { runners, args } = callOf(shown.words, program) ?? { runners: shown.words, args: [] };
  if (!call || !hasAll(given.prefix, shown.prefix)) return false;
  return runners.length > 0 ? hasAll(call.runners, runners) : holds(program, call.args, args);
}

export function isIndirect({ words }: Invocation, program: string): boolean {
  return callOf(words, program)?.runners.some((runner) => GO_BETWEENS.test(runner)) ?? false;
}

export function isRunner(name: string): boolean {
  return PACKAGE_RUNNERS.test(name) || OTHER_RUNNERS.test(name);
}

/** Without its folder or the version that `npx` is to fetch. */
export function programOf(word: string): string {
  return word.slice(word.lastIndexOf("/") + 1).replace(/(?<=.)@.*/s, "");
}

function callOf(words: readonly string[], program: string): Call | undefined {
  const runners: string[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    const [name, first = ""] = [programOf(word), runners[0]];
    if (word.startsWith("-") && word !== "-m") {
      if (!PACKAGE_RUNNERS.test(first) && !STILL_RUNS.test(word)) return undefined;
      if (RUNNER_WITH_VALUE.test(word) || (word === "-w" && first !== "pnpm")) at++;
    } else if (name === program) return { runners, args: words.slice(at + 1) };
    else if (first === "yarn" && word === "workspace") at++;
    else if (isRunner(name)) runners.push(name.replace(/^python.*/, "python"));
    else return undefined;
  }
  return undefined;
}

/** `npm run test` is `npm test`. Bun has a `test` and a `build` of its own. */
function withoutRun(program: string, args: readonly string[]): readonly string[] {
  const isOwn = (next: string) => program === "bun" && /^(test|build)$/.test(next);
  if (!/^(npm|pnpm|yarn|bun)$/.test(program)) return args;
  return args.filter((word, at) => word !== "run" || at === args.length - 1 || isOwn(args[at + 1] ?? ""));
}

function holds(program: string, args: readonly string[], named: readonly string[]): boolean {
  const [given, wanted] = [partsOf(program, args), partsOf(program, named)];
  const literals = wanted.operands.filter((word) => !isPlaceholder(word));
  // The first operand is the subcommand, unless options with values come before it.
  const reach = args[0]?.startsWith("-") ? 3 : 1;
  const [verb] = wanted.operands;
  const hasVerb =
    verb === undefined ||
    isPlaceholder(verb) ||
    given.operands.slice(0, program === "rm" ? undefined : reach).includes(verb);
  // The same words switch branches.
  const needsFile = program === "git" && verb === "checkout" && named.some((word) => /^<.*(file|path)/i.test(word));
  return (
    hasVerb &&
    hasAll(given.operands, literals) &&
    hasAll(given.flags, wanted.flags) &&
    (literals.length === wanted.operands.length || given.operands.length + given.values.length > literals.length) &&
    wanted.values.every((value) => isPlaceholder(value) || [...given.values, ...given.operands].includes(value)) &&
    (!named.includes("--") || args.includes("--")) &&
    (!needsFile || args.includes("--") || given.operands.some((word) => FILE.test(word)))
  );
}

function partsOf(program: string, args: readonly string[]): Record<"flags" | "operands" | "values", string[]> {
  const spelled = ONE_DASH.test(program) ? args.map((word) => word.replace(/^-(?=\w\w)/, "--")) : args;
  const { flags, operands, values } = parseOptions(spelled, /^$/);
  const plain = (word: string) => (Object.hasOwn(SYNONYMS, word) && SYNONYMS[word]) || word.replace(/(?<=.)\/$/, "");
  return { flags: flags.map(plain), operands: operands.map(plain), values: [...values.values()].flat() };
}

function isPlaceholder(word: string): boolean {
  return /^<.+>$/.test(word);
}

function hasAll(given: readonly string[] = [], wanted: readonly string[] = []): boolean {
  return wanted.every((word) => given.includes(word));
}
