import { projectEnvironment } from "@proofmark/core";
import type { Config } from "./schema";

/** The withheld variables that a reviewer is given: a program's by `passEnv`, an API's as its key. */
export function secretsFor({
  passEnv = [],
  keyVariable,
}: Partial<Config["review"]["reviewers"][number]> = {}): string[] {
  const isWithheld = (name: string) => !(name in projectEnvironment({ [name]: "" }));
  return keyVariable !== undefined && isWithheld(keyVariable) ? [...passEnv, keyVariable] : passEnv;
}
