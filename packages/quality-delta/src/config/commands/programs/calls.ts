import { resolvePath } from "../paths";
import type { Launched } from "./launchers";
import { afterOptions, oneOf, operandsOf, valuesOf } from "./options";

/** A command that runs tasks which are written down elsewhere. */
export interface Call {
  runner: string;
  /** The files in which to look, in order. Empty when the tasks are spread over a workspace, or in a format that is not read. */
  files: string[];
  /** The tasks' names, in which `*` matches anything. */
  names: string[];
  /** What is passed on to them. */
  args: string[];
  directory: string;
  /** The command to run when there is no such task, as with `yarn jest`. */
  fallback?: string[];
}

type CallReader = (runner: string, args: string[], directory: string) => Call | undefined;

const FOLDER_OPTION = oneOf("-C --prefix --dir --cwd --directory");
const WORKSPACE_OPTION = /^(?:-r|--recursive|-F|--filter|-w|-ws|--workspaces?)(?:=|$)/;
const MANAGER_VALUED = oneOf("-C --prefix --dir --cwd -F --filter --workspace --loglevel");
const MANAGER_VERBS = oneOf(
  "i install ci add remove up update upgrade publish pack version config set link dedupe cache store view info init",
  "rebuild prune ls list why whoami dist-tag global fetch self-update require validate dump-autoload audit outdated",
);

const packageManager: CallReader = (runner, args, from) => {
  const directory = resolvePath(from, valuesOf(args, FOLDER_OPTION)[0]?.value ?? "");
  const [verb = "install", ...rest] = afterOptions(args, MANAGER_VALUED);
  if (MANAGER_VERBS.test(verb)) return { runner, files: [], names: [], args: [], directory };
  if (verb === "exec") return { runner, files: [], names: [], args: [], directory, fallback: afterOptions(rest) };
  if (/^workspaces?$/.test(verb)) return { runner, files: [], names: operandsOf(rest).slice(-1), args, directory };

  const [name = "", ...passed] = /^run(?:-script)?$|^task$/.test(verb)
    ? afterOptions(rest, MANAGER_VALUED)
    : [verb, ...rest];
  const own = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const manifests = { composer: ["composer.json"], deno: ["deno.json", "deno.jsonc"] }[runner] ?? ["package.json"];
  const spread = own.some((arg) => WORKSPACE_OPTION.test(arg));
  return {
    runner: runner === "composer" ? runner : "npm",
    files: spread ? [] : manifests.map((manifest) => resolvePath(directory, manifest)),
    names: [name === "t" ? "test" : name.replace(/^\/\^?(.*)\/$/, (_, pattern) => `${pattern.replace(/[.(].*/, "")}*`)],
    args: runner === "npm" ? args.slice(own.length + 1) : passed.filter((arg) => arg !== "--"),
    directory,
    ...(runner !== "npm" && { fallback: [name, ...passed] }),
  };
};

const runAll: CallReader = (_runner, args, directory) => ({
  runner: "npm",
  files: [resolvePath(directory, "package.json")],
  names: operandsOf(args, /^--max-parallel$/).map((name) => name.split(" ")[0] ?? ""),
  args: [],
  directory,
});

const make: CallReader = (_runner, args, from) => {
  const directory = resolvePath(from, valuesOf(args, FOLDER_OPTION)[0]?.value ?? "");
  const named = valuesOf(args, /^(?:-f|--file)$/).map(({ value }) => value);
  const targets = operandsOf(args, /^-[Cf]$/).filter((arg) => !/=|^\d+$/.test(arg));
  const files = (named.length > 0 ? named : ["Makefile", "makefile", "GNUmakefile"]).map((name) =>
    resolvePath(directory, name),
  );
  return { runner: "make", files, names: targets.length > 0 ? targets : [DEFAULT_GOAL], args: [], directory };
};

const tox: CallReader = (runner, args, directory) => {
  const names = valuesOf(args, /^-e$/).flatMap(({ value }) => value.split(","));
  return {
    runner,
    files: [resolvePath(directory, "tox.ini")],
    names: names.length > 0 ? names : ["*"],
    args: [],
    directory,
  };
};

const preCommit: CallReader = (runner, [verb, ...args], directory) => {
  const ids = operandsOf(args, /^--(?:hook-stage|from-ref|to-ref|color|config|files)$/).slice(0, 1);
  const names = verb === "run" ? [ids[0] ?? "*"] : [];
  return { runner, files: [".pre-commit-config.yaml"], names, args: [], directory };
};

const lintStaged: CallReader = (runner, _args, directory) => ({
  runner,
  files: [".lintstagedrc", ".lintstagedrc.json", "package.json"].map((name) => resolvePath(directory, name)),
  names: ["lint-staged *"],
  args: [],
  directory,
});

/** Only the names of its tasks can be seen. */
const otherRunner: CallReader = (runner, args, directory) => {
  const flagged = valuesOf(args, oneOf("-t --targets? -s --sessions?")).flatMap(({ value }) => value.split(","));
  const operands = operandsOf(args, MANAGER_VALUED).filter((arg) => !/^(?:run|run-many|affected)$/.test(arg));
  const names = flagged.length > 0 ? flagged : operands;
  return {
    runner,
    files: [],
    names: names.length > 0 ? names : [DEFAULT_GOAL],
    args: args.filter((arg) => arg.startsWith("-")),
    directory,
  };
};

export const DEFAULT_GOAL = "(default)";

const RUNNERS: readonly [RegExp, CallReader][] = [
  [oneOf("npm pnpm yarn bun composer"), packageManager],
  [
    oneOf("deno"),
    (runner, args, directory) => (args[0] === "task" ? packageManager(runner, args, directory) : undefined),
  ],
  [oneOf("nr"), (_runner, args, directory) => packageManager("pnpm", ["run", ...args], directory)],
  [
    oneOf("node"),
    (_runner, [first, ...args], directory) =>
      first === "--run" ? packageManager("npm", ["run", ...args], directory) : undefined,
  ],
  [oneOf("run-s run-p npm-run-all2?"), runAll],
  [oneOf("g?make"), make],
  [oneOf("tox"), tox],
  [oneOf("pre-commit prek"), preCommit],
  [oneOf("lint-staged"), lintStaged],
  [oneOf("turbo nx lerna rake just task nox hatch invoke mage fastlane grunt gulp mise poe moon rush"), otherRunner],
];

const INTERPRETERS = oneOf("(?:ba|z|da)?sh source \\. node tsx ts-node zx python[\\d.]* ruby php pwsh powershell");

export function callOf({ words: [program = "", ...args], path }: Launched, directory: string): Call | undefined {
  const call = RUNNERS.find(([runner]) => runner.test(program))?.[1](program, args, directory);
  if (call) return call;
  const [script = "", ...passed] = INTERPRETERS.test(program)
    ? afterOptions(args, oneOf("-[ceroW] --import"))
    : [path, ...args];
  if (!/\/|\.\w+$/.test(script)) return undefined;
  const file = script.includes("$") ? undefined : resolvePath(directory, script);
  return { runner: "script", files: file ? [file] : [], names: [file ?? script], args: passed, directory };
}
