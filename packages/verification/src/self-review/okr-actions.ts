import { isRecord, ProofmarkError, parseYaml } from "@proofmark/core";
import type { Fields } from "./input";

export interface OkrAction {
  id: string | undefined;
  runId: string | undefined;
  /** As written. Empty when there is none, and undefined when it is not a word. */
  tier: string | undefined;
  /** The tier's line. */
  line: number;
}

/**
 * The one reading of an `okr.yaml`, for the runner that obeys a tier and the gate that guards it. Undefined when it has
 * no list of actions. Throws `OKR_NOT_YAML`, or `OKR_UNREADABLE` for a key that is spelled in two ways.
 */
export function okrActions(text: string, file: string): OkrAction[] | undefined {
  const { value, lineOf } = parseYaml(text, file, "OKR_NOT_YAML");
  const list = isRecord(value) ? fieldOf(value, "actions", file) : undefined;
  if (!list || !Array.isArray(list.value)) return undefined;
  return list.value.flatMap((entry, at) => {
    if (!isRecord(entry)) return [];
    const [id, runId] = ["id", "runId"].map((key) => nameOf(fieldOf(entry, key, file).value));
    const { key, value: tier } = fieldOf(entry, "governanceTier", file);
    return {
      id,
      runId,
      tier: typeof tier === "string" ? tier : tier == null ? "" : undefined,
      line: lineOf([list.key, at, key]),
    };
  });
}

function nameOf(value: unknown): string | undefined {
  return typeof value === "string" || typeof value === "number" ? String(value).trim().normalize() : undefined;
}

/** `GovernanceTier` and `governance_tier` are the same key. Taken for a missing one, it would freeze the run at no round. */
function fieldOf(fields: Fields, name: string, file: string): { key: string; value: unknown } {
  const [key = name, other] = Object.keys(fields).filter(
    (one) => one.replace(/[-_ ]/g, "").toLowerCase() === name.toLowerCase(),
  );
  if (other === undefined) return { key, value: fields[key] };
  throw new ProofmarkError("OKR_UNREADABLE", `${file} has both ${key} and ${other} in one place.`, {
    help: "Remove one of them.",
  });
}
