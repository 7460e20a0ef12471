import { shorten } from "@proofmark/core";
import {
  emitEventSkill,
  PERSONAS,
  type Persona,
  type SkillContext,
  type SkillResult,
  verifyChainSkill,
} from "@proofmark/verification";
import { readJsonInput } from "./stdio";

type Skill = (input: unknown, context: SkillContext) => Promise<SkillResult>;

export const SKILLS = new Map<string, Skill>([
  ...(Object.keys(PERSONAS) as Persona[]).map((persona): [string, Skill] => [
    `self-review-${persona}`,
    async (input, context) => (await import("./review-skills")).runReviewSkill(persona, input, context),
  ]),
  ["audit-emit-event", emitEventSkill],
  ["audit-verify-chain", verifyChainSkill],
  ...(["check", "manifest", "judge"] as const).map((name): [string, Skill] => [
    name,
    async (input, context) => (await import("./gate-skills")).runGateSkill(name, input, context),
  ]),
]);

export async function runCommand(command: string, context: SkillContext): Promise<SkillResult> {
  const name = command.replace(/^skill-/, "");
  const skill = name === command ? undefined : SKILLS.get(name);
  if (skill) return skill(readJsonInput(), context);
  if (name === command) context.warn("A command is skill-NAME. See --help for the names.");
  return { ok: false, reason: `unknown-skill: ${shorten(name, 100)}` };
}
