import { perObject } from "../../memo";
import { checksOf } from "../commands/checks";
import { type Check, isEnforced } from "../commands/model";
import { Project } from "../commands/project";
import type { ConfigContext } from "../reader";
import { quietly } from "../settings/files";

/** The runs of tests that CI makes after the change. */
export const testRunsInCi = perObject(async (context: ConfigContext): Promise<Check[]> => {
  const project = new Project("head", quietly(context));
  const checks: Check[] = [];
  for (const task of (await project.gates()).tasks) {
    if (task.venue === "ci" && !task.offPath) checks.push(...(await checksOf(task, project)));
  }
  return checks.filter((check) => check.kind === "test" && isEnforced(check));
});
