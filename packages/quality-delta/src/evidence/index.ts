import type { NotMeasured } from "@proofmark/core";
import type { Change } from "@proofmark/diff-census";
import { type AnalyzerOptions, runAnalyzers } from "./analyzers";
import { compareDependencies } from "./dependencies";
import { measureSources } from "./metrics";
import type { Analyzers, Dependencies, Metrics } from "./schema";

export interface Measures {
  metrics: Metrics;
  dependencies: Dependencies;
  analyzers: Analyzers;
  notMeasured: NotMeasured[];
}

/** The size, complexity and dependencies of a change, for a reviewer to weigh. None of it is a finding. */
export async function measureChange(change: Change, options: AnalyzerOptions = {}): Promise<Measures> {
  const notMeasured: NotMeasured[] = [];
  const metrics = await measureSources(change, notMeasured);
  const dependencies = await compareDependencies(change, notMeasured);
  return { metrics, dependencies, analyzers: await runAnalyzers(change, options), notMeasured };
}
