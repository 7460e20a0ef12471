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
export { recordedChecks } from "./recorded";
export { type BaseTests, type CheckResult, checkResultSchema, type NamedTest } from "./result";
export { type CheckRun, type RunOptions, runChecks } from "./run";
export { skipChecks } from "./selection";
