export { counterProposalProblems } from "./adr/gates";
export { readAdr } from "./adr/read";
export { renderVerificationReport } from "./markdown/render";
export { parseVerificationReport } from "./parse";
export type { ReportProblem } from "./problem";
export {
  artifactDigest,
  CRITIC_SEVERITIES,
  type CriticSeverity,
  ESCALATION_ACTIONS,
  type VerificationReport,
  verificationReportSchema,
} from "./schema";
export { tierFor } from "./tier";
export { familiesOf, TOOL_FAMILIES, type ToolFamily } from "./tool-families";
export { validateVerificationReport } from "./validate";
export { verdictFor } from "./verdict";
