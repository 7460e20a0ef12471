import { ProofmarkError } from "@proofmark/core";
import * as z from "zod";

/** A skill that the agent says it consulted. */
export interface SkillCall {
  skill: string | undefined;
  /** The files that it says it applied the skill to, as written. */
  files: string[];
}

/** What a manifest needs from `agent-state.json`. */
export interface AgentState {
  /** Undefined when the key is absent, which is not the same as empty. */
  skillCalls: SkillCall[] | undefined;
  hasFigmaEvidence: boolean;
}

const stateSchema = z.object({
  telemetry: z.object({ skillCalls: z.array(z.unknown()).nullish() }).nullish(),
  evidence: z.object({ figma: z.array(z.unknown()) }).catch({ figma: [] }),
});

const SKILL_KEYS = ["skill", "skillName", "name", "id"];
const FILE_KEYS = ["files", "file", "paths", "path", "targetFiles", "targets", "target", "appliedTo"];

/** Throws `STATE_INVALID`. Keys that a manifest has no use for are ignored. */
export function parseAgentState(text: string, file: string): AgentState {
  const parsed = stateSchema.safeParse(parseJson(text.replace(/^\ufeff+/, ""), file));
  if (!parsed.success) {
    const key = parsed.error.issues[0]?.path.join(".") || "the top level";
    throw refusal(file, `${key} must be ${key.endsWith("skillCalls") ? "a list" : "an object"}`);
  }
  const { telemetry, evidence } = parsed.data;
  return { skillCalls: telemetry?.skillCalls?.map(skillCallOf), hasFigmaEvidence: evidence.figma.length > 0 };
}

function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the file, which may hold a secret.
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const line = position === undefined ? "" : `:${text.slice(0, Number(position)).split("\n").length}`;
    throw refusal(file + line, text.trim() === "" ? "it is empty" : "it is not valid JSON");
  }
}

function refusal(place: string, cause: string): ProofmarkError {
  return new ProofmarkError("STATE_INVALID", `Cannot read the agent's state in ${place}: ${cause}.`, {
    help: 'Correct the file, or leave out `--state`. Its shape is {"telemetry": {"skillCalls": []}}.',
  });
}

/** An entry of any other shape becomes a call with no skill and no files, which the ledger flags. */
function skillCallOf(entry: unknown): SkillCall {
  const fields: Record<string, unknown> = typeof entry === "object" ? { ...entry } : { skill: entry };
  const textsAt = (keys: string[]): string[] =>
    keys.flatMap((key) => fields[key]).filter((value): value is string => typeof value === "string" && value !== "");
  return { skill: textsAt(SKILL_KEYS)[0], files: textsAt(FILE_KEYS) };
}
