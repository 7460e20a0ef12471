import micromatch from "micromatch";
import { ProofmarkError } from "./error";
import { shorten } from "./quoting";

const MAX_GLOB_LENGTH = 500;
/** Each `*` within one name multiplies the work of a failed match. */
const MAX_STARS_IN_NAME = 5;
const MAX_GLOBSTARS = 5;

/** Matches a repository path against any of the globs. Dotfiles match, and `!glob` takes paths out again. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const included = globs.filter((glob) => !isNegated(glob)).map(compile);
  const excluded = globs.filter(isNegated).map((glob) => compile(glob.slice(1)));
  const onlyExcludes = included.length === 0 && excluded.length > 0;
  return (path) =>
    (onlyExcludes || included.some((matches) => matches(path))) && !excluded.some((matches) => matches(path));
}

function isNegated(glob: string): boolean {
  return glob.startsWith("!") && !glob.startsWith("!(");
}

function compile(glob: string): (path: string) => boolean {
  const pattern = glob.replace(/^\.?\//, "").replace(/\/$/, "/**");
  const names = pattern.split("/");
  const tooComplex =
    pattern.length > MAX_GLOB_LENGTH ||
    names.filter((name) => name === "**").length > MAX_GLOBSTARS ||
    names.some((name) => (name.match(/\*+|\+\(/g)?.length ?? 0) > MAX_STARS_IN_NAME);
  if (pattern === "" || tooComplex) {
    throw new ProofmarkError("GLOB_INVALID", `The glob "${shorten(glob, 80)}" is empty or too complex.`, {
      help: `Keep a glob within ${MAX_GLOB_LENGTH} characters, ${MAX_GLOBSTARS} \`**\` and ${MAX_STARS_IN_NAME} \`*\` per name.`,
    });
  }
  const matches = micromatch.matcher(pattern, { dot: true });
  return (path) => matches(path);
}
