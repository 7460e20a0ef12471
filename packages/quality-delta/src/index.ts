export { compareQuality, type QualityDelta, type QualityOptions } from "./compare";
export { type Measures, measureChange } from "./evidence";
export type { AnalyzerOptions } from "./evidence/analyzers";
export { isManifest } from "./evidence/dependencies";
export { analyzersSchema, dependenciesSchema, metricsSchema } from "./evidence/schema";
export type { TestFate } from "./tests/rewrites";
