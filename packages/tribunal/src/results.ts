/** The judges' results keep the key names of the Recommendation Tribunal that they come from. */
interface Common {
  /** 100: nothing found. 50 to 99: a possible conflict. Below 50: a direct one. Null: the judge abstains. */
  score: number | null;
  veto: boolean;
  /** One line. */
  reason: string;
}

export interface RuleHit {
  /** `Rule #3`, `safety.md:L23-25`, or a registry's ID. */
  rule_id: string;
  rule_file: string;
  /** The first and the last. */
  rule_lines: [number, number];
  rule_excerpt: string;
  draft_match: string;
}

export interface RuleResult extends Common {
  judge: "rule-violation" | "model";
  confidence: number;
  rules_hit: RuleHit[];
}

export interface MemoryResult extends Common {
  judge: "memory-conflict";
  confidence: number;
  evidence: { memory_file: string; memory_lines: [number, number]; memory_excerpt: string; draft_match: string }[];
}

export interface Fabrication {
  entity: string;
  class: "file" | "directory" | "function" | "script" | "command" | "agent" | "status";
  /** What was looked at. */
  verification: string;
  /** `contradicted` and `unsupported` are for status claims: the evidence says otherwise, or there is none. */
  result: "missing" | "contradicted" | "unsupported";
  closest_match: string | null;
}

export interface HallucinationResult extends Common {
  judge: "hallucination-fast";
  confidence: number;
  fabricated: Fabrication[];
  verified: number;
}

export interface ExpertiseResult extends Common {
  judge: "expertise-asymmetry";
  veto: false;
  audit_level: "blind" | "low" | "medium" | "high";
  domain_detected: string | null;
  mode: "normal" | "warn" | "rewrite-blind" | "abstention-banner";
  /** The draft as it should be delivered; null in the normal mode. */
  rewrite_template: string | null;
}

export type JudgeResult = RuleResult | MemoryResult | HallucinationResult | ExpertiseResult;
