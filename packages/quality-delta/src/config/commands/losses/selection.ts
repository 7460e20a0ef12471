import { roleOf } from "@proofmark/diff-census";
import type { Check } from "../model";
import { isWithin } from "../paths";
import { flagsOf } from "../programs/flags";
import { oneOf, valuesOf } from "../programs/options";
import { HOOK_EXCLUDE } from "../sources/hook-managers";
import { looseMatcher } from "../wildcards";

/** Options that point a tool at another set of files. */
const PROJECT = oneOf(
  "-c -p -r --config --project --root --rootDir --dir --package --manifest-path --testsuite --filter -tags",
);
/** Options that are known to take no value, so that a path may follow them. */
const SWITCH =
  /^-(?:-|[vqsx]+|race|short|cover|-(?:no-[\w-]+|run|ci|test|fix|cache|quiet|verbose|silent|strict|check|coverage|recursive|runInBand|passWithNoTests))$/;
/** Roles also cover helpers, which no runner collects. */
const COLLECTED =
  /[._-](?:test|spec)\.\w+$|(?:^|\/)test_[^/]+$|Test\.php$|(?:^|\/)__tests__\/[^/]+$|(?:^|\/)test\/[^/]+\.[cm]?js$/;

/** The operands that choose files. Undefined when one of them is computed. */
export function pathsOf(check: Check): string[] | undefined {
  if (!flagsOf(check).files) return [];
  const paths = check.args.filter((arg, index) => {
    const previous = check.args[index - 1] ?? "";
    return !arg.startsWith("-") && (!previous.startsWith("-") || previous.includes("=") || SWITCH.test(previous));
  });
  if (paths.some((path) => /[$`]/.test(path))) return undefined;
  return paths.filter((path) => !/^(?:run|watch|related|\d+)$/.test(path));
}

/** A word after an unknown option may be its value. When the other run has it as a path, it is one here too. */
export function readLike(check: Check, other: Check): Check {
  const own = pathsOf(check) ?? [];
  const missed = (pathsOf(other) ?? []).filter((path) => !own.includes(path) && check.args.includes(path));
  const spokenFor = scopeOf(check).join(" ").split(" ");
  return { ...check, args: [...missed.filter((path) => !spokenFor.includes(path)), ...check.args] };
}

export function exclusionsOf(check: Check): string[] {
  const { excludes } = flagsOf(check);
  return [excludes, oneOf(HOOK_EXCLUDE)].flatMap((option) => valuesOf(check.args, option)).map(({ value }) => value);
}

export function filtersOf(check: Check): string[] {
  const options = valuesOf(check.args, flagsOf(check).filters).map(({ option, value }) => `${option} ${value}`);
  return [...options, ...(pathsOf(check) ?? []).filter((path) => path.includes("::"))];
}

export function projectsOf(check: Check): string[] {
  return valuesOf(check.args, PROJECT).map(({ value }) => value);
}

/** Everything that keeps a run from covering the whole project. */
export function scopeOf(check: Check): string[] {
  const paths = (pathsOf(check) ?? []).filter((path) => !/^\.(?:\/|\/\.\.\.)?$/.test(path));
  const exclusions = exclusionsOf(check).map((pattern) => `without ${pattern}`);
  return [...paths, ...exclusions, ...filtersOf(check), ...projectsOf(check)];
}

/** Whether a file is among those that the check is given. */
export function selector(check: Check): (path: string) => boolean {
  const { files = /./ } = flagsOf(check);
  const chosen = (pathsOf(check) ?? []).map((path) => looseMatcher(path.split("::")[0] ?? ""));
  const excluded = exclusionsOf(check)
    .filter((pattern) => !pattern.includes("${"))
    .map(looseMatcher);
  return (path) => {
    if (!isWithin(check.directory, path) || !files.test(path)) return false;
    const relative = path.slice(check.directory.length).replace(/^\//, "");
    return (
      (chosen.length === 0 || chosen.some((matches) => matches(relative))) &&
      !excluded.some((matches) => matches(relative))
    );
  };
}

/** Whether a check of this kind has anything to say about the file. */
export function isSubject(path: string, { kind }: Check): boolean {
  const role = roleOf(path);
  return kind === "test" ? role === "test" && COLLECTED.test(path) : role === "source" || role === "test";
}
