export { artifactDigest, type VerificationReport, verificationReportSchema } from "./schema";
