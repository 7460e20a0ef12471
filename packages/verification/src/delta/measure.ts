import fs from "node:fs";
import os from "node:os";
import { type SideName, type Sides, type SidesOptions, withSides } from "@proofmark/checks";
import { compareRuns, type Run, type Runs, ranTests } from "./compare";
import { maskFor } from "./describe";
import { withoutPaths } from "./normalise";
import { behavioursIn } from "./pair";
import type { Measurement } from "./result";
import { faultIn, gapsIn, noTestsOnA, refuseHollowAgreement } from "./unmeasured";

export interface MeasureOptions extends SidesOptions {
  onProgress?: ((status: string) => void) | undefined;
}

/** Runs the same tests on two implementations. Throws where it cannot tell whether they agree. */
export function measureDelta(options: MeasureOptions): Promise<Measurement> {
  return withSides(options, (sides) => measure(sides, options));
}

async function measure(sides: Sides, { check, env = process.env, onProgress }: MeasureOptions): Promise<Measurement> {
  const mask = maskFor({ ...env, ...check.env });
  const temporary = [check.env?.TMPDIR, env.TMPDIR, fs.realpathSync(os.tmpdir()), os.tmpdir(), "/tmp"];
  const paths = { root: sides.root, temporary: temporary.flatMap((folder) => folder?.replace(/\/$/, "") || []) };
  const run = async (side: SideName, why = ""): Promise<Run> => {
    onProgress?.(`Running ${check.id} on ${side.toUpperCase()}${why}`);
    const result = await sides.run(side);
    const output = result.outcome.output && withoutPaths(result.outcome.output, paths);
    return { outcome: { ...result.outcome, output }, tests: behavioursIn(result, paths) };
  };
  const firstRun = async (side: SideName): Promise<Run> => {
    const result = await run(side);
    const fault = faultIn(side, result);
    if (fault) throw fault;
    return result;
  };

  const a = await firstRun("a");
  if (!ranTests(a)) throw noTestsOnA(a, sides.withheld, mask);
  const runs = { a, b: await firstRun("b") };
  let compared = compareRuns(runs, {}, mask);
  const notMeasured = [...sides.notMeasured, ...gapsIn(compared, runs, sides.withheld, mask)];
  if (compared.differences.length === 0) refuseHollowAgreement(compared, runs, sides.withheld, mask);
  else {
    const again: Partial<Runs> = {};
    for (const side of ["a", "b"] as const) {
      const second = await run(side, " again, to tell flaky tests");
      const fault = faultIn(side, second);
      if (fault)
        notMeasured.push({ what: "which tests are flaky", reason: `on a second run, ${second.outcome.detail}` });
      else again[side] = second;
    }
    compared = compareRuns(runs, again, mask);
  }

  const { differences, same } = compared;
  const count = (status: string) => same.filter((pair) => pair.a?.status === status).length;
  const isBroken = !ranTests(runs.b) || differences.some(({ aspect }) => aspect === "command" || aspect === "presence");
  return {
    verdict: differences.length > 0 ? "blocked" : "pass",
    agreeing: same.length,
    failingOnBoth: count("failed"),
    skippedOnBoth: count("skipped"),
    differences,
    testFiles: sides.tests,
    codeFiles: sides.code,
    ...(isBroken && runs.b.outcome.output && { output: runs.b.outcome.output }),
    notMeasured,
  };
}
