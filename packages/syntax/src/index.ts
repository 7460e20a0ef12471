export { type ModuleExports, Opaque, readExports } from "./data";
export type {
  Assertion,
  Call,
  Condition,
  Declaration,
  FileFacts,
  Inertness,
  Module,
  Outline,
  ParseError,
  Relation,
  Row,
  Skip,
  Spot,
  Suppression,
  SuppressionKind,
  Unit,
} from "./facts";
export { SUPPRESSION_SCOPES } from "./facts";
export type { Discovery } from "./language";
export { preferQuickStart } from "./parser";
export {
  discoveryOf,
  hasGrammar,
  leftOutByName,
  locateImport,
  locateModule,
  mayHold,
  readFacts,
  readOutline,
  readsTests,
  type SourceText,
} from "./read";
