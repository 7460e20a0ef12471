import type { ExtraSources } from "../../sources/classify";
import type { VerificationReport } from "../schema";

/** A report, with what its surroundings say about it. */
export interface Review {
  report: VerificationReport;
  /** How many rounds were really spent. */
  round: number;
  /** The configured cap. */
  cap: number;
  needsCritic: boolean;
  extra: ExtraSources;
  today: string;
}

/** What the review is about, in the Generator's words. */
export function subjectOf({ topic, research }: VerificationReport): string {
  return [topic, research?.question, ...(research?.claims ?? []).map(({ claim }) => claim)].join(" . ");
}
