export type { ActKind, GitView, Surroundings } from "./acts/act";
export { findSecrets, withoutSecrets } from "./acts/secrets";
export type { Breach } from "./breaches";
export { mayMakeClaims } from "./claims/quick";
export type { ClaimWorkspace } from "./claims/workspace";
export type { Classification } from "./classify";
export { convene, type Hearing, type Ruling } from "./convene";
export { compileGuard, type Guard } from "./guard/compile";
export { type Action, judgeAction } from "./guard/judge";
export { findProfile } from "./judges/expertise";
export { citationOf } from "./judges/written";
export type {
  ExpertiseResult,
  Fabrication,
  HallucinationResult,
  JudgeResult,
  MemoryResult,
  RuleHit,
  RuleResult,
} from "./results";
export type { Ban, WrittenRule } from "./rulebook/ban";
export { type Binding, bindingSchema } from "./rulebook/bindings";
export { loadRulebook, type Rulebook } from "./rulebook/load";
export { loadMemories, type Memories, type MemoryFolder } from "./rulebook/memory";
export { type Aggregate, aggregate, bannerOf } from "./verdict";
