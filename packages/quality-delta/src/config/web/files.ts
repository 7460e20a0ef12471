import { posix } from "node:path";
import { roleOf } from "@proofmark/diff-census";
import type { ConfigContext } from "../reader";
import { joined, type Pattern } from "./patterns";

const listings = new WeakMap<ConfigContext, Map<string, Promise<string[]>>>();

/** The files under a folder that are there on both sides of the change. Each folder is walked once. */
export function filesUnder(directory: string, context: ConfigContext): Promise<string[]> {
  const known = listings.get(context) ?? new Map<string, Promise<string[]>>();
  const listing = known.get(directory) ?? walk(directory, context);
  listings.set(context, known.set(directory, listing));
  return listing;
}

async function walk(directory: string, context: ConfigContext): Promise<string[]> {
  const files = await context.existing(directory, () => true, Infinity);
  if (!files && context.change.trees) {
    context.notMeasured(directory || "the root", "too many folders to tell all the files that its settings leave out");
  }
  return files ?? [];
}

export function isScript(path: string): boolean {
  return /\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/.test(path);
}

/** Code that people write and that checks are meant for. */
export function isOwnCode(path: string): boolean {
  return isScript(path) && !/\.d\.[cm]?ts$/.test(path) && /^(?:source|test)$/.test(roleOf(path));
}

/** Examples, benchmarks and the like, which are not what a project ships. */
export function isAside(path: string): boolean {
  return /(?:^|\/)(?:examples?|samples?|demos?|docs?|bench(?:marks?)?|scripts|playgrounds?|templates?(?:-[\w-]{1,40})?)\//.test(
    path,
  );
}

export function isProductCode(path: string): boolean {
  const holdsNoLogic = /(?:^|\/)types?\.ts$|\.(?:stories|bench|d)\.|\.css$/.test(path);
  return roleOf(path) === "source" && !isAside(path) && !holdsNoLogic;
}

export function addedFiles({ change }: ConfigContext): string[] {
  return change.files.flatMap(({ status, newPath }) => (status === "added" && newPath) || []);
}

/** Paths that stand in for real files where none can be seen: an ordinary one, and one for each glob. */
export function samplesFor(directory: string, patterns: readonly Pattern[], name = "index"): string[] {
  const globs = patterns.flatMap(({ text, negated, matches }) => (matches && !negated ? [text] : []));
  return ["src/**", "src/*.js", ...globs].map((glob) => {
    const path = joined(directory, glob.replace(/\{([^{},]*),[^{}]*\}/g, "$1").replaceAll("**/", ""));
    if (/\.\w+$/.test(path)) return path.replace(/\*+/g, name);
    return posix.join(
      path
        .replace(/\*+/g, "*")
        .replace(/\/?\*$/, "")
        .replaceAll("*", "x"),
      `${name}.ts`,
    );
  });
}
