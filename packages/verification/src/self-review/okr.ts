import fs from "node:fs";
import path from "node:path";
import { decodeText, messageOf, ProofmarkError, parseYaml } from "@proofmark/core";
import { isRecord } from "./input";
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
  const action = actionsIn(file, name, warn)
    .filter(isRecord)
    .find((entry) => entry.runId === runId);
  if (!action) return { reason: `action-not-found: no actions[] entry with runId=${runId}` };
  const tier = action.governanceTier ?? "";
  if (typeof tier === "string") return { tier };
  throw new ProofmarkError("BAD_TIER", `In ${name}, the governanceTier of ${runId} is not a word.`, {
    help: "Use autonomous, supervised or restricted.",
  });
}

/** A file that does not parse has no actions, as in research-runner. The warning has the cause. */
function actionsIn(file: string, name: string, warn: SkillContext["warn"]): unknown[] {
  try {
    const text = decodeText(readSmallFile(file));
    if (text === undefined) throw new Error(`${name} is not text.`);
    const { value } = parseYaml(text, name, "OKR_UNREADABLE");
    const actions = (isRecord(value) ? value.actions : undefined) ?? [];
    if (Array.isArray(actions)) return actions;
    throw new Error(`In ${name}, actions is not a list.`);
  } catch (error) {
    warn(messageOf(error));
    return [];
  }
}
