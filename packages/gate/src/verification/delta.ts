import { type SideName, spell } from "@proofmark/checks";
import { type Environment, ProofmarkError } from "@proofmark/core";
import type { Repository } from "@proofmark/diff-census";
import { type Measurement, measureDelta } from "@proofmark/verification";
import { type RepositoryOptions, withRepository } from "../open";
import { type CheckChoice, type ChosenCheck, chooseCheck } from "./delta-check";
import { type DeltaSide, findSides } from "./delta-sides";

export interface DeltaOptions extends RepositoryOptions, CheckChoice {
  /** A ref, a folder, or "." for the worktree with its untracked files. */
  a: string;
  b: string;
  /** Whose tests both sides run. Default: "a". */
  testsFrom?: SideName | undefined;
  env?: Environment;
  onProgress?: (status: string) => void;
}

export interface Delta extends Measurement {
  schemaVersion: 1;
  a: DeltaSide;
  b: DeltaSide;
  check: { id: string; command: string; source: ChosenCheck["source"] };
  testsFrom: SideName;
}

/** Runs one side's tests on two implementations, in scratch copies, and lists the tests whose outcome differs. */
export function verifyDelta(options: DeltaOptions): Promise<Delta> {
  const { testsFrom = "a", env, signal, onProgress } = options;
  return withRepositoryIfAny(options, async (repository) => {
    const { a, b, lender } = await findSides(options, repository);
    const { check, source } = await chooseCheck(options, repository, { a, b }[testsFrom].implementation);
    const sides = { a: a.implementation, b: b.implementation, lender };
    const { verdict, ...measured } = await measureDelta({ ...sides, check, testsFrom, env, signal, onProgress });
    return {
      schemaVersion: 1,
      verdict,
      a: a.side,
      b: b.side,
      check: { id: check.id, command: spell(check.command), source },
      testsFrom,
      ...measured,
      notMeasured: [...measured.notMeasured, ...new Set([...a.notMeasured, ...b.notMeasured])],
    };
  });
}

/** The check that `verifyDelta` would run. It throws the same error when there is none, and runs nothing. */
export function deltaCheck(
  options: RepositoryOptions & CheckChoice,
): Promise<{ id: string; command: readonly string[] }> {
  return withRepositoryIfAny(options, async (repository) => {
    const { id, command } = (await chooseCheck(options, repository)).check;
    return { id, command: typeof command === "string" ? ["sh", "-c", command] : command };
  });
}

/** Two folders can be compared anywhere. */
async function withRepositoryIfAny<T>(
  options: RepositoryOptions,
  work: (repository: Repository | undefined) => Promise<T>,
): Promise<T> {
  try {
    return await withRepository(options, work);
  } catch (error) {
    if (error instanceof ProofmarkError && error.code === "NOT_A_REPOSITORY") return work(undefined);
    throw error;
  }
}
