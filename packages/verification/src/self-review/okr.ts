import fs from "node:fs";
import path from "node:path";
import { decodeText, messageOf, ProofmarkError } from "@proofmark/core";
import { type OkrAction, okrActions } from "./okr-actions";
import { readSmallFile } from "./read-file";
import type { SkillContext } from "./skill";

/** The tier of the first action with this run's ID, or research-runner's reason why there is none. */
export function tierInOkr(
  { okrId, runId }: { okrId: string; runId: string },
  { roots, warn }: SkillContext,
): { tier: string } | { reason: string } {
  const name = `okrs/${okrId}/okr.yaml`;
  const file = path.join(roots.mesh, name);
  if (!fs.existsSync(file)) return { reason: "okr-not-found" };
  const actions = actionsIn(file, name, warn);
  const action = actions.find((entry) => entry.runId === runId.normalize());
  if (!action) {
    // An ID names a file, so another case is another run.
    const near = actions.map((entry) => entry.runId).find((id) => id?.toLowerCase() === runId.toLowerCase());
    if (near) warn(`${name} has the run ${near}, which differs from ${runId} in its letters' case.`);
    return { reason: `action-not-found: no actions[] entry with runId=${runId}` };
  }
  if (action.tier !== undefined) return { tier: action.tier };
  throw new ProofmarkError("BAD_TIER", `In ${name}, the governanceTier of ${runId} is not a word.`, {
    help: "Use autonomous, supervised or restricted.",
  });
}

/** A file that does not parse has no actions, as in research-runner. The warning has the cause. */
function actionsIn(file: string, name: string, warn: SkillContext["warn"]): OkrAction[] {
  try {
    const text = decodeText(readSmallFile(file));
    if (text === undefined) throw new Error(`${name} is not text.`);
    const actions = okrActions(text, name);
    if (actions) return actions;
    throw new Error(`${name} has no list of actions.`);
  } catch (error) {
    if (error instanceof ProofmarkError && error.code === "OKR_UNREADABLE") throw error;
    warn(messageOf(error));
    return [];
  }
}
