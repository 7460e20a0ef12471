import type { NotMeasured } from "@proofmark/core";

export interface Difference {
  test: string;
  /** A short phrase, such as "passed" or "failed: expected 3, got 4". */
  a: string;
  b: string;
  /** `presence`: only one side ran it. `command`: the row is about the run as a whole. */
  aspect: "presence" | "status" | "failure" | "output" | "command";
  /** On a second run, one side did not repeat itself. */
  flaky?: boolean;
}

export interface Measurement {
  verdict: "pass" | "blocked";
  /** Tests with the same outcome on both sides. */
  agreeing: number;
  /** Of those that agree. */
  failingOnBoth: number;
  skippedOnBoth: number;
  differences: Difference[];
  /** Test files and settings that differed, and that both sides took from one. */
  testFiles: string[];
  /** The other files that differ, documents aside. */
  codeFiles: string[];
  /** The end of what B's command printed, where B did not build or load. */
  output?: string;
  notMeasured: NotMeasured[];
}
