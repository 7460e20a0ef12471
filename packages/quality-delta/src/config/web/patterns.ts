import { posix } from "node:path";
import { globMatcher, ProofmarkError } from "@proofmark/core";
import { Computed, type Key, valueAt } from "../formats/document";

/**
 * `glob` matches files; `tree` also matches what is below a folder; `anywhere` is `glob` at any depth;
 * `name` is `anywhere` only without a slash; `gitignore` is `name` and `tree` at once.
 */
export type Syntax = "glob" | "tree" | "anywhere" | "name" | "gitignore" | "regex";

export interface Pattern {
  text: string;
  at: readonly Key[];
  negated: boolean;
  /** Undefined when the pattern is computed, or beyond the limits. */
  matches: ((path: string) => boolean) | undefined;
}

export interface Place {
  /** The folder that patterns start from. */
  root: string;
  syntax: Syntax;
}

const MAX_REGEX_LENGTH = 1000;
/** Regular expressions are matched against absolute paths. */
const ABSOLUTE = "/@/";

/** The patterns of a setting that holds one or a list of them. */
export async function patternsOf(value: unknown, at: readonly Key[], place: Place): Promise<Pattern[]> {
  if (value === undefined || value === null) return [];
  if (!Array.isArray(value)) return [await patternOf(value, at, place)];
  return (await Promise.all(value.map((item, index) => patternsOf(item, [...at, index], place)))).flat();
}

/** The pattern that puts the path on the list: the last one that matches, unless it takes the path off again. */
export function listedBy(patterns: readonly Pattern[], path: string): Pattern | undefined {
  const last = patterns.findLast(({ matches }) => matches?.(path));
  return last?.negated ? undefined : last;
}

/** Undefined for what the linear-time engine does not know, such as a lookahead. */
export async function regexTest(source: string): Promise<((text: string) => boolean) | undefined> {
  if (source.length > MAX_REGEX_LENGTH) return undefined;
  const { RE2JS, RE2JSException } = await import("re2js");
  try {
    const regex = RE2JS.compile(source);
    return (text) => regex.matcher(text).find();
  } catch (error) {
    if (error instanceof RE2JSException) return undefined;
    throw error;
  }
}

export function joined(root: string, path: unknown): string {
  const relative = typeof path === "string" ? path.replace(/^(?:<rootDir>|\$\{configDir\})\/?/, "") : "";
  return posix.join(root, `./${relative}`).replace(/^\.\/?$|\/$/, "");
}

export function isUnder(folder: string, path: string): boolean {
  return folder === "" || path.startsWith(`${folder}/`);
}

async function patternOf(value: unknown, at: readonly Key[], { root, syntax }: Place): Promise<Pattern> {
  if (value instanceof Computed) return { text: value.code, at, negated: false, matches: undefined };
  const regex = syntax === "regex" && typeof value === "string" ? value : valueAt(value, ["regex"]);
  if (typeof regex === "string") {
    const test = await regexTest(regex.replaceAll("<rootDir>", joined(ABSOLUTE, root).replace(/[^\w/@]/g, "\\$&")));
    return { text: regex, at, negated: false, matches: test && ((path) => test(ABSOLUTE + path)) };
  }
  const text = typeof value === "string" ? value : JSON.stringify(value);
  const [mark = ""] = /^!+(?!\()/.exec(text) ?? [];
  return { text, at, negated: mark !== "", matches: globTest(text.slice(mark.length), root, syntax) };
}

function globTest(written: string, root: string, syntax: Syntax): Pattern["matches"] {
  const [climb = ""] = /^(?:\.\.\/)+/.exec(written) ?? [];
  const start = joined(root, climb);
  const glob = joined("", written.slice(climb.length)) || "**";
  const isName = !written.slice(0, -1).includes("/") && (syntax === "name" || syntax === "gitignore");
  const anchored = isName || (syntax === "anywhere" && !glob.startsWith("**/")) ? `**/${glob}` : glob;
  const hasBelow = (syntax === "tree" || syntax === "gitignore") && !anchored.endsWith("**");
  try {
    const matches = globMatcher(hasBelow ? [anchored, `${anchored}/**/*`] : [anchored]);
    return (path) => isUnder(start, path) && matches(start === "" ? path : path.slice(start.length + 1));
  } catch (error) {
    if (error instanceof ProofmarkError) return undefined;
    throw error;
  }
}
