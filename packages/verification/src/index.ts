export { type CitedDocument, readCitations, unreadDocument } from "./citations/document";
export { type CitationFault, citationFaults, filesAtBranches } from "./citations/faults";
export { citationFindings, newFaults } from "./citations/findings";
export { checkLiveness } from "./citations/liveness";
export type { ProbeOptions } from "./citations/probe";
export { documentMatcher, isDocument, isMarkdown, plainPath, SPEC_FOLDERS } from "./citations/scope";
export {
  CONFIG_FILE,
  DOMAINS,
  type Domain,
  RESEARCH_TIERS,
  type ResearchTier,
  roundCap,
  type VerificationConfig,
  verificationSchema,
  withoutConfigFile,
} from "./config";
export type { Seat } from "./critic/ask";
export { openDocument } from "./critic/document";
export { type Entry, historyOf } from "./critic/history";
export { type LoopInput, type LoopPorts, type LoopResult, runLoop, situationOf } from "./critic/loop";
export { criticPrompt } from "./critic/prompt";
export { type Bench, invalidates } from "./critic/round";
export type { Artifact } from "./critic/task";
export { type MeasureOptions, measureDelta } from "./delta/measure";
export type { Difference, Measurement } from "./delta/result";
export { checkParity, type Parity } from "./parity/check";
export { formatParity } from "./parity/format";
export { readAdr } from "./report/adr/read";
export { renderVerificationReport } from "./report/markdown/render";
export { parseVerificationReport } from "./report/parse";
export type { ReportProblem } from "./report/problem";
export { type CriticSeverity, type VerificationReport, verificationReportSchema } from "./report/schema";
export { familiesOf, type ToolFamily } from "./report/tool-families";
export { validateVerificationReport } from "./report/validate";
export { verdictFor } from "./report/verdict";
export { emitEventSkill, verifyChainSkill } from "./self-review/audit-skills";
export { type OkrAction, okrActions } from "./self-review/okr-actions";
export { PERSONAS, type Persona } from "./self-review/personas";
export { recordCall, runSessionOf } from "./self-review/record";
export { selfReviewSkill } from "./self-review/review-skill";
export { roundsAllowed } from "./self-review/rounds";
export {
  type RunSession,
  refusalOf,
  type SkillContext,
  type SkillOutcome,
  type SkillResult,
} from "./self-review/skill";
export { classifySource, type ExtraSources, type SourceClass } from "./sources/classify";
export { ADR_FOLDERS } from "./sources/folders";
