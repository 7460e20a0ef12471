import type { Context, Script } from "node:vm";
import micromatch from "micromatch";
import { ProofmarkError } from "./error";
import { shorten } from "./quoting";

const MAX_GLOB_LENGTH = 500;
/** Each `*` within one name multiplies the work of a failed match. */
const MAX_STARS_IN_NAME = 5;
const MAX_GLOBSTARS = 5;
const MAX_ALTERNATIVES = 10_000;
/** A match that could take more steps than this runs under a time limit. */
const UNTIMED_STEPS = 1e8;
const MAX_MATCH_MS = 2000;

/** Brackets that offer no choice, as in the folder `app/(shop)`. */
const PLAIN_BRACKETS = /(?<![\\?*+@!])\(([^()|\\]*)\)/g;
const INNERMOST_GROUP = /\??[({][^(){}]*[)}]/g;
const REPEATED_GROUP = /[*+]\(|[)}]\+/;

/**
 * Matches a repository path against any of the globs. Dotfiles match, and `!glob` takes paths out again.
 * An accent matches however it is encoded. Throws `GLOB_INVALID` for a glob, or a match, past the limits.
 */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const included = globs.filter((glob) => !isNegated(glob)).map(compile);
  const excluded = globs.filter(isNegated).map((glob) => compile(glob.slice(1)));
  const onlyExcludes = included.length === 0 && excluded.length > 0;
  return (written) => {
    const path = written.normalize();
    return (onlyExcludes || included.some((matches) => matches(path))) && !excluded.some((matches) => matches(path));
  };
}

function isNegated(glob: string): boolean {
  return glob.startsWith("!") && !glob.startsWith("!(");
}

function compile(glob: string): (path: string) => boolean {
  const pattern = glob
    .normalize()
    .replace(/^\.?\//, "")
    .replace(/\/$/, "/**");
  // An ending that takes everything costs nothing, and callers add one to let a folder stand for its files.
  const costly = pattern.replace(/\/\*\*$/, "");
  const excess = pattern === "" ? "it is empty" : excessIn(costly);
  if (excess) throw refusal(glob, `is empty or too complex: ${excess}`);

  const readings = new Set([pattern, pattern.replace(PLAIN_BRACKETS, "\\($1\\)")]);
  const matchers = [...readings].map((reading) => micromatch.matcher(reading, { dot: true }));
  const matches = (path: string) => matchers.some((one) => one(path));
  const untimed = longestUntimed(costly);
  return (path) => (path.length <= untimed ? matches(path) : timed(matches, glob, path));
}

function excessIn(pattern: string): string | undefined {
  if (pattern.length > MAX_GLOB_LENGTH) return `it has over ${MAX_GLOB_LENGTH} characters`;
  const names = pattern.split("/");
  if (names.filter((name) => name === "**").length > MAX_GLOBSTARS) return `it has over ${MAX_GLOBSTARS} \`**\``;
  if (names.some((name) => wildcardsIn(name) > MAX_STARS_IN_NAME))
    return `it has over ${MAX_STARS_IN_NAME} \`*\` in one name`;
  return alternativesIn(pattern) > MAX_ALTERNATIVES ? `it has over ${MAX_ALTERNATIVES} alternatives` : undefined;
}

function wildcardsIn(pattern: string): number {
  return pattern.match(/\*+|\+\(|[\])}]\+/g)?.length ?? 0;
}

/** The choices of all groups, multiplied. */
function alternativesIn(pattern: string): number {
  let count = 1;
  let rest = pattern.replace(/\\./g, "_");
  for (let before = ""; rest !== before; ) {
    before = rest;
    rest = rest.replace(INNERMOST_GROUP, (group) => {
      count *= group.split(/[,|]/).length + (group.startsWith("?") ? 1 : 0);
      return "_";
    });
  }
  return count;
}

/** A failed match may try every way to share a path among the wildcards: length ** wildcards / wildcards!. */
function longestUntimed(pattern: string): number {
  // Within a group, `+` repeats and `?` may make optional, as in a regular expression.
  if (REPEATED_GROUP.test(withoutPlainRepeats(pattern)) || /\([^)]*[+?]|\)\?(?!\()/.test(pattern)) return 0;
  const wildcards = Math.max(1, wildcardsIn(pattern));
  let steps = UNTIMED_STEPS / alternativesIn(pattern);
  for (let factor = 2; factor <= wildcards; factor++) steps *= factor;
  return steps ** (1 / wildcards);
}

/** Words that each start with another letter, as in `+(spec|test)`, can be repeated in one way only. */
function withoutPlainRepeats(pattern: string): string {
  return pattern.replace(/[*+]\((\w+(?:\|\w+)*)\)/g, (group, choices: string) => {
    const words = choices.split("|");
    return new Set(words.map((word) => word[0])).size === words.length ? "*" : group;
  });
}

let timer: { script: Script; context: Context } | undefined;

/** Nothing but a script's timeout can interrupt a regular expression. */
function timed(matches: (path: string) => boolean, glob: string, path: string): boolean {
  const vm = process.getBuiltinModule("node:vm");
  timer ??= { script: new vm.Script("match()"), context: vm.createContext() };
  timer.context.match = () => matches(path);
  try {
    return timer.script.runInContext(timer.context, { timeout: MAX_MATCH_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw refusal(glob, `is too complex: matching ${shorten(path, 80)} took over ${MAX_MATCH_MS / 1000} seconds`);
  }
}

function refusal(glob: string, cause: string): ProofmarkError {
  return new ProofmarkError("GLOB_INVALID", `The glob "${shorten(glob, 80)}" ${cause}.`, {
    help: `Write several simpler globs, each within ${MAX_GLOB_LENGTH} characters, ${MAX_GLOBSTARS} \`**\`, ${MAX_STARS_IN_NAME} \`*\` per name and ${MAX_ALTERNATIVES} alternatives.`,
  });
}
