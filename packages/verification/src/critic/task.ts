import type { Domain, ResearchTier, VerificationConfig } from "../config";

/** The document under review. For an implementation it is the acceptance criteria, and the digest covers the code too. */
export interface Artifact {
  /** From the repository's root. */
  path: string;
  text: string;
  /** Of the decoded text, so that another checkout's line ends give the same digest. */
  sha256: string;
}

/** What one round is about. */
export interface Task {
  domain: Domain;
  artifact: Artifact;
  config: VerificationConfig;
  /** Who made the artifact, and with which tools, as far as that is known. */
  author: { name: string; tools: string[] };
  /** For research. */
  tier: ResearchTier;
  round: number;
  cap: number;
  /** As YYYY-MM-DD. */
  today: string;
}
