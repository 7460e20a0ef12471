export {
  argumentsSchema,
  type Check,
  cacheSchema,
  checkSchema,
  DEFAULT_TIMEOUT_MS,
  repositoryPathSchema,
} from "./definition";
export { isStartable } from "./execute";
export { parseJunit, type TestCase } from "./junit";
export { recordedChecks, recordedOnTree } from "./recorded";
export { type BaseTests, type CheckResult, checkResultSchema, type NamedTest } from "./result";
export { type CheckRun, type RunOptions, runChecks } from "./run";
export { parseSarif, type SarifLog, type SarifResult } from "./sarif";
export { skipChecks } from "./selection";
export { inspectToolchains, runToolchains } from "./toolchains";
export type { ToolchainRequest, ToolchainResult } from "./toolchains/contract";
export { isByProduct } from "./tree-key";
