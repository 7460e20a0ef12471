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
export * from "./parity";
export { artifactDigest, type VerificationReport, verificationReportSchema } from "./report/schema";
export * from "./self-review";
