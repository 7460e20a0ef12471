import fs from "node:fs";
import path from "node:path";
import { decodeText, isRecord, messageOf, ProofmarkError, parseYaml } from "@proofmark/core";
import type { Fields } from "./input";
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
  const actions = actionsIn(file, name, warn).filter(isRecord);
  const idOf = (entry: Fields) => {
    const id = valueAt(entry, "runId", name);
    return typeof id === "string" || typeof id === "number" ? String(id).trim().normalize() : undefined;
  };
  const action = actions.find((entry) => idOf(entry) === runId.normalize());
  if (!action) {
    // An ID names a file, so another case is another run.
    const near = actions.map(idOf).find((id) => id?.toLowerCase() === runId.toLowerCase());
    if (near) warn(`${name} has the run ${near}, which differs from ${runId} in its letters' case.`);
    return { reason: `action-not-found: no actions[] entry with runId=${runId}` };
  }
  const tier = valueAt(action, "governanceTier", name) ?? "";
  if (typeof tier === "string") return { tier };
  throw new ProofmarkError("BAD_TIER", `In ${name}, the governanceTier of ${runId} is not a word.`, {
    help: "Use autonomous, supervised or restricted.",
  });
}

/** `GovernanceTier` and `governance_tier` are the same key. Taken for a missing one, it would freeze the run at no round. */
function valueAt(fields: Fields, key: string, file: string): unknown {
  const [written, other] = Object.keys(fields).filter(
    (one) => one.replace(/[-_ ]/g, "").toLowerCase() === key.toLowerCase(),
  );
  if (other === undefined) return written === undefined ? undefined : fields[written];
  throw new ProofmarkError("OKR_UNREADABLE", `${file} has both ${written} and ${other} in one place.`, {
    help: "Remove one of them.",
  });
}

/** A file that does not parse has no actions, as in research-runner. The warning has the cause. */
function actionsIn(file: string, name: string, warn: SkillContext["warn"]): unknown[] {
  try {
    const text = decodeText(readSmallFile(file));
    if (text === undefined) throw new Error(`${name} is not text.`);
    const { value } = parseYaml(text, name, "OKR_UNREADABLE");
    const actions = isRecord(value) ? valueAt(value, "actions", name) : undefined;
    if (Array.isArray(actions)) return actions;
    throw new Error(`${name} has no list of actions.`);
  } catch (error) {
    warn(messageOf(error));
    return [];
  }
}
