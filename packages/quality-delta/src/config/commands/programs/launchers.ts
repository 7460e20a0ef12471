import { posix } from "node:path";
import type { Environment } from "../model";
import { afterOptions, oneOf } from "./options";

/** Programs that only start another, and those of their options that take a value. */
const LAUNCHERS: readonly [launcher: RegExp, valued?: RegExp][] = [
  [/^(?:npx|pnpx|bunx|(?:npm|pnpm|yarn|bun|composer) (?:exec|dlx|x)) /, oneOf("-p --package")],
  [
    /^(?:uvx|uv tool run|(?:uv|poetry|pipenv|pdm|pipx|rye|pixi|conda) run) /,
    oneOf("--with --from --group --only-group --extra --python -p --project --package --resolution --spec -n -e"),
  ],
  [/^(?:bundle exec|xcrun|mint run|go tool|go run|dotnet tool run|mise (?:exec|x)) /],
  [/^(?:python[\d.]*|py|pypy3?) (?:-[A-Za-z]+ (?:[^ -]\S* )?){0,4}?-m /],
  [/^(?:yarn|pnpm) (?=node )/],
  [/^coverage run /, oneOf("--source --rcfile --include --omit")],
  [
    /^(?:env|cross-env|cross-env-shell|sudo|time|exec|nice|xvfb-run|retry|travis_retry|xargs) /,
    oneOf("-u -s -n -I -P"),
  ],
  [/^(?:dotenv|env-cmd) /, oneOf("-e -f")],
  [/^timeout (?:-\S+ )?\S+ /],
  [/^(?:php|node) (?:-\S+ (?:\S+=\S+ )?){0,4}(?=\S*(?:vendor|node_modules)\/)/],
];

/** These start another program too, and may fail it for its coverage. */
const COVERAGE_LAUNCHERS = /^(?:c8|nyc)$/;
const COVERAGE_VALUED = oneOf("-r -x -n -o --(?:reporter|lines|branches|functions|statements|exclude|include|require)");

export interface Launched {
  /** The program's bare name, then its arguments. */
  words: string[];
  /** The program as it was written. */
  path: string;
  env: Environment;
  /** The coverage tool round it, with its own options. */
  coverage?: string[];
}

/** Takes `npx`, `uv run`, `env A=1` and their like off the front of a command. */
export function launched(command: readonly string[], env: Environment): Launched {
  const [path = "", ...args] = command;
  const [, name, value = ""] = /^(\w+)=(.*)$/s.exec(path) ?? [];
  if (name) return launched(args, { ...env, [name]: value });

  const words = [programName(path), ...args];
  if (COVERAGE_LAUNCHERS.test(words[0] ?? "") && !/^(?:report|check-coverage|merge)$/.test(args[0] ?? "")) {
    const inner = afterOptions(args, COVERAGE_VALUED);
    return { ...launched(inner, env), coverage: words.slice(0, words.length - inner.length) };
  }
  const start = `${words.slice(0, 12).join(" ")} `;
  for (const [launcher, valued] of LAUNCHERS) {
    const length = launcher.exec(start)?.[0].trim().split(" ").length;
    if (length) return launched(afterOptions(words.slice(length), valued), env);
  }
  return { words, path, env };
}

/** `./node_modules/.bin/jest`, `${PREFIX}pytest` and `eslint@9` are plain `jest`, `pytest` and `eslint`. */
function programName(path: string): string {
  const name = posix
    .basename(path.replaceAll("\\", "/"))
    .replace(/^\$\{\w+\}(?=\w)|(?<=\w)@.*$|\.(?:exe|cmd|bat|phar)$/g, "");
  return path.includes("node_modules/") ? name.replace(/^_|\.[cm]?js$/g, "") : name;
}
