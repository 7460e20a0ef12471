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

/** A plain name may be a folder's, and then it stands for everything beneath. */
export function pathMatcher(globs: readonly string[]): (path: string) => boolean {
  return globMatcher(globs.flatMap((glob) => (/[*?]|\/$|^$/.test(glob) ? [glob] : [glob, `${glob}/**`])));
}
