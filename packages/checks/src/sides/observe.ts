import { type Execution, reportedNothing } from "../execute";
import type { JunitReport, TestCase, TestText } from "../junit";
import type { Outcome } from "../result";

export interface ObservedTest extends TestCase, TestText {
  /** It stands for a file that did not load, or that ended before it reported its tests. */
  unloaded: boolean;
}

export interface SideRun {
  outcome: Outcome;
  /** Empty when there is no report. */
  tests: ObservedTest[];
  suites: JunitReport["suites"];
}

/** How pytest and gotestsum name what they could not load. Others list the file as a test. */
const LOAD_FAILURE = /^collection failure$|\[(build|setup) failed\]/;

export function observe({ outcome, report }: Execution, root: string): SideRun {
  const isUnloaded = (test: TestCase): boolean =>
    test.status === "failed"
      ? (test.title === test.file && test.name.split(" > ").length <= 2) || LOAD_FAILURE.test(test.message ?? "")
      : test.status === "passed" && !outcome.tests?.unnamed && reportedNothing(test, root);
  const tests = [...(report?.texts ?? [])].map(([test, text]) => ({ ...test, ...text, unloaded: isUnloaded(test) }));
  return { outcome, tests, suites: report?.suites ?? [] };
}
