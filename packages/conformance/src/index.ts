export { type AgentState, parseAgentState } from "./agent-state";
export { coverageGapFindings } from "./coverage";
export { assembleManifest, criterionOf, type ManifestInput, serializeManifest } from "./manifest";
export { type CriteriaManifest, manifestSchema, type ToolchainEntry } from "./manifest-schema";
export { type Asked, addTokens, askReviewer } from "./review/ask";
export type { ReadText } from "./review/evidence";
export { disagreementsOf, reviewFindings, unansweredFinding, violationFinding } from "./review/findings";
export type { ShownFile } from "./review/listing";
export { parseReview } from "./review/parse";
export { buildPrompts, criteriaBlock, type PromptPart } from "./review/prompt";
export { type Review, reviewSchema } from "./review/schema";
export {
  applyTriage,
  type Decision,
  type Disagreement,
  decisionSchema,
  decisionsIn,
  disagreementSchema,
  sortFindings,
  type Triage,
  triageSchema,
} from "./review/triage";
export {
  type Criteria,
  type Criterion,
  NO_RULES,
  type ReviewProblem,
  type ValidatedReview,
  validateReview,
  voided,
} from "./review/validate";
export { type ScannedFile, scanRules } from "./scan";
