export { type AgentState, parseAgentState } from "./agent-state";
export { coverageGapFindings } from "./coverage";
export { assembleManifest, type ManifestInput, serializeManifest } from "./manifest";
export { type CriteriaManifest, manifestSchema } from "./manifest-schema";
export { type ScannedFile, scanRules } from "./scan";
