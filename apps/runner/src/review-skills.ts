import {
  type Persona,
  recordCall,
  refusalOf,
  runSessionOf,
  type SkillContext,
  type SkillResult,
  selfReviewSkill,
} from "@proofmark/verification";

export async function runReviewSkill(persona: Persona, input: unknown, context: SkillContext): Promise<SkillResult> {
  // This file is bundled with its own copy of the error class, so its errors are worded here.
  try {
    const session = runSessionOf(process.env, context);
    const decide = () => selfReviewSkill(persona, input, context, session);
    if (!session) return (await decide()).result;
    return await recordCall(session, { skill: `self-review-${persona}`, startedAt: Date.now() }, decide);
  } catch (error) {
    return refusalOf(error);
  }
}
