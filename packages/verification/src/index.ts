export * from "./citations";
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
export * from "./critic";
export * from "./delta";
export * from "./parity";
export * from "./report";
export * from "./self-review";
export * from "./sources";
