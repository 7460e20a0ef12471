export { emitEventSkill, verifyChainSkill } from "./audit-skills";
export { PERSONAS, type Persona } from "./personas";
export { recordCall, runSessionOf } from "./record";
export { selfReviewSkill } from "./review-skill";
export { type RunSession, refusalOf, type SkillContext, type SkillOutcome, type SkillResult } from "./skill";
