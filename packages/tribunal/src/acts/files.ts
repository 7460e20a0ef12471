import type { PathAccess } from "./act";
import { hasFlag, parseOptions } from "./options";

export type FileUse = [access: PathAccess, path: string];

const READERS =
  /^(cat|less|more|head|tail|bat|source|\.|strings|xxd|base64|od|hexdump|nl|tac|rev|cut|paste|diff|column)$/;
/** Their first operand is a pattern or a script, unless an option gives that. Each with its options that take a value. */
const FILTERS: readonly [program: RegExp, takesValue: RegExp][] = [
  [
    /^([ef]?grep|ag|ack)$/,
    /^(-[efABCmdD]|--(regexp|file|include|exclude|exclude-dir|exclude-from|ignore|max-count|(after-|before-)?context))$/,
  ],
  [
    /^rg$/,
    /^(-[efABCmgtTjMrE]|--(regexp|file|i?glob|type|type-not|ignore-file|replace|max-\w+|(after-|before-)?context))$/,
  ],
  [/^g?sed$/, /^(-[ef]|--(expression|file))$/],
  [/^[gm]?awk$/, /^-[fFv]$/],
  [/^[jy]q$/, /^(-f|--indent)$/],
];
/** These show none of what a file holds. */
const ONLY_TELLS = [
  "-l",
  "-L",
  "-q",
  "-c",
  "--files",
  "--files-with-matches",
  "--files-without-match",
  "--quiet",
  "--count",
];
const WRITERS = /^(tee|truncate|touch|sponge|vi|vim|nano)$/;
const HOOK_FILE =
  /(^|\/)(\.git\/hooks|\.husky|\.githooks)(\/(\*|(pre|post)-[a-z-]+|commit-msg|prepare-commit-msg))?\/?$/;

/** The files that a command names, by what it does to each. Redirections are the caller's. */
export function filesUsedBy([program = "", ...args]: readonly string[]): FileUse[] {
  const options = parseOptions(args, /^(sed|perl)$/.test(program) ? /^(-e|--expression)$/ : /^$/);
  const { operands } = options;
  const all = (access: PathAccess, paths = operands) => paths.map((path): FileUse => [access, path]);
  if (/^(rm|rmdir|unlink|shred|trash)$/.test(program)) return all("delete");
  if (READERS.test(program)) return all("read");
  if (program === "sort") return all("read", parseOptions(args, /^(-[okt]|--output)$/).operands);
  if (WRITERS.test(program)) return all("write");
  if (/^(cp|mv|install|rsync)$/.test(program)) {
    return [...all(program === "mv" ? "delete" : "read", operands.slice(0, -1)), ...all("write", operands.slice(-1))];
  }
  if (/^(sed|perl)$/.test(program) && hasFlag(options, "-i", "--in-place"))
    return all("write", operands.slice(options.values.size > 0 ? 0 : 1));
  if (program !== "git") return all("read", filteredBy(program, args));
  const [verb, ...paths] = operands;
  if (verb === "add") return all("commit", paths);
  return verb === "rm" && !hasFlag(options, "--cached") ? all("delete", paths) : [];
}

function filteredBy(program: string, args: readonly string[]): string[] {
  const [, takesValue] = FILTERS.find(([name]) => name.test(program)) ?? [];
  if (!takesValue) return [];
  const options = parseOptions(args, takesValue);
  // The values of jq's `--arg` would be taken for the filter, and the filter for a file.
  if (/^[jy]q$/.test(program)) return hasFlag(options, "--arg", "--argjson") ? [] : options.operands.slice(1).slice(-1);
  if (hasFlag(options, ...ONLY_TELLS)) return [];
  return options.operands.slice(hasFlag(options, "-e", "-f", "--regexp", "--expression", "--file") ? 0 : 1);
}

/** Whether a command removes a git hook, or keeps it from running. */
export function disablesHook(words: readonly string[]): boolean {
  const isUnexecutable = words[0] === "chmod" && words.some((word) => /^[ugoa]*-[rw]*x|^0?[0246]{3}$/.test(word));
  const paths = isUnexecutable
    ? words
    : filesUsedBy(words).flatMap(([access, path]) => (access === "delete" ? path : []));
  return paths.some((path) => HOOK_FILE.test(path));
}
