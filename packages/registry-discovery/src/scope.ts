import { globMatcher } from "@proofmark/core";
import type { Scope } from "./registry";

export type ScopeMiss = "language-out-of-scope" | "path-out-of-scope" | "path-excluded";

/** Says why a file is outside the scope; undefined when it is inside. */
export function scopeTest(scope: Scope = {}): (file: { path: string; language: string }) => ScopeMiss | undefined {
  const included = scope.paths && pathMatcher(scope.paths);
  const excluded = pathMatcher(scope.excludePaths ?? []);
  return ({ path, language }) => {
    if (scope.languages?.includes(language) === false) return "language-out-of-scope";
    if (scope.notCovered?.[language] !== undefined) return "language-out-of-scope";
    if (included?.(path) === false) return "path-out-of-scope";
    return excluded(path) ? "path-excluded" : undefined;
  };
}

/** Rules repeat each other's globs, and compiling one costs far more than matching it. */
const matchers = new Map<string, (path: string) => boolean>();
const MAX_KEPT_MATCHERS = 5000;

/** A plain name may be a folder's, and then it stands for everything beneath. */
export function pathMatcher(globs: readonly string[]): (path: string) => boolean {
  const key = JSON.stringify(globs);
  const matcher =
    matchers.get(key) ??
    globMatcher(globs.flatMap((glob) => (/[*?]|\/$|^$/.test(glob) ? [glob] : [glob, `${glob}/**`])));
  if (matchers.size >= MAX_KEPT_MATCHERS) matchers.clear();
  matchers.set(key, matcher);
  return matcher;
}
