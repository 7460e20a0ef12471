import { globMatcher } from "@proofmark/core";
import type { Change } from "@proofmark/diff-census";
import { type Check, hasCommand } from "./definition";
import { spell } from "./execute";
import type { CheckResult, Outcome } from "./result";

export const UNAFFECTED: Outcome = { status: "not-run", unaffected: true, detail: "none of its paths changed" };

export function isAffected({ paths }: Check, { files }: Change): boolean {
  if (!paths) return true;
  const matches = globMatcher(paths.flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`]));
  return files.some(({ oldPath, newPath }) => [oldPath, newPath].some((path) => path !== null && matches(path)));
}

export function resultOf({ id, required, command }: Check, { status, ...rest }: Outcome): CheckResult {
  return { id, required, status, ...(hasCommand({ command }) && { command: spell(command) }), ...rest };
}

const ELSEWHERE: Outcome = { status: "not-run", detail: "it runs elsewhere, and no results were given for it" };

/** Undefined for a check that has something to run. */
export function idleOutcome(check: Check, change: Change): Outcome | undefined {
  if (!isAffected(check, change)) return UNAFFECTED;
  return hasCommand(check) ? undefined : ELSEWHERE;
}

/** For a caller that runs nothing, and says why. */
export function skipChecks(checks: readonly Check[], change: Change, detail: string): CheckResult[] {
  return checks.map((check) => resultOf(check, idleOutcome(check, change) ?? { status: "not-run", detail }));
}
