export {
  argumentsSchema,
  type Check,
  cacheSchema,
  checkSchema,
  DEFAULT_TIMEOUT_MS,
  hasCommand,
  repositoryPathSchema,
} from "./definition";
export { isStartable, spell } from "./execute";
export { type ImportedCheck, type ImportOptions, importCheck } from "./imported";
export { parseJunit, type TestCase } from "./junit";
export { recordedChecks, recordedOnTree } from "./recorded";
export { type BaseTests, type CheckResult, checkResultSchema, type NamedTest } from "./result";
export { type CheckRun, type RunOptions, runChecks } from "./run";
export { parseSarif, type SarifLog, type SarifResult } from "./sarif";
export { skipChecks } from "./selection";
export {
  type Implementation,
  type ObservedTest,
  type SideName,
  type SideRun,
  type Sides,
  type SidesOptions,
  withSides,
} from "./sides";
export { inspectToolchains, runToolchains } from "./toolchains";
export type { ToolchainRequest, ToolchainResult } from "./toolchains/contract";
export { isByProduct, treeKey } from "./tree-key";
