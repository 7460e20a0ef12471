export { FORGE_IDS, type ForgeId } from "./ci/forges";
export { doctor, type Examination } from "./doctor";
export type { Diagnosis } from "./doctor/diagnosis";
export { formatExamination, formatPlan } from "./format";
export { type InitOptions, planInit, type SetupOptions } from "./init";
export { applyPlan, type FileChange, type Plan } from "./plan";
export { STARTER_NAMES, type StarterName } from "./starters";
export { planUninstall } from "./uninstall";
