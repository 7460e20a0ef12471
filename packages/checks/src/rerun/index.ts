import type { Check } from "../definition";
import { named, type TestCase } from "../junit";
import type { Outcome } from "../result";
import { compareRuns, counterparts, ran } from "./compare";
import { type Bench, runOnCopy } from "./copy";
import { leakOfNewCode } from "./leaks";
import type { Plan } from "./plan";

type Reruns = Pick<Outcome, "baseTests" | "newTests" | "failsOnBase">;

export function needsBaseTests({ junit, baseTests = true }: Check, plan: Plan): boolean {
  return junit !== undefined && baseTests && plan.differs;
}

/** `head` is what the check itself just reported. Each further run is made only when the last one calls for it. */
export async function rerun(check: Check, bench: Bench, head: TestCase[], proveNewTests: boolean): Promise<Reruns> {
  const { plan, onProgress } = bench;
  const comparing = needsBaseTests(check, plan);
  if (!comparing && !proveNewTests) return {};
  const mayHideTests = plan.addsExit || plan.addsSkip;
  const leak = leakOfNewCode(check, bench, plan, bench.worktree.ignored);

  onProgress(`${check.id}: the base's tests on the new code`);
  const old = await runOnCopy(check, bench, "head", "base");
  if (typeof old === "string" || (!old.some(ran) && !mayHideTests && comparing)) {
    const unmeasured = { status: "not-measured", reason: typeof old === "string" ? old : "none of them ran" } as const;
    return { ...(comparing && { baseTests: unmeasured }), ...(proveNewTests && { newTests: unmeasured }) };
  }
  let base: TestCase[] | string | undefined;
  if (old.some(failed) || mayHideTests) {
    onProgress(`${check.id}: the base's tests on the base`);
    base = leak ?? (plan.code.length === 0 ? old : await runOnCopy(check, bench, "base", "base"));
  }
  const known = typeof base === "object" ? base : undefined;
  const onBase = counterparts(head, known ?? []);
  const failures = head.filter(failed);
  return {
    ...(comparing && { baseTests: await judgeOldTests(check, bench, { head, old, base }) }),
    ...(proveNewTests && { newTests: await judgeNewTests(check, bench, head, known ?? old, leak) }),
    ...(failures.length > 0 &&
      failures.every((test) => onBase.get(test)?.status === "failed") && { failsOnBase: true }),
  };
}

async function judgeOldTests(
  check: Check,
  bench: Bench,
  { head, old, base }: { head: TestCase[]; old: TestCase[]; base: TestCase[] | string | undefined },
): Promise<Outcome["baseTests"]> {
  const runs = { head, old, base: typeof base === "object" ? base : undefined, addsExit: bench.plan.addsExit };
  let compared = compareRuns(runs);
  if (compared.failing.some(({ now }) => now !== "failed")) {
    bench.onProgress(`${check.id}: the base's tests once more, to tell flaky ones`);
    const again = await runOnCopy(check, bench, "head", "base");
    if (typeof again === "object") compared = compareRuns({ ...runs, again });
  }
  return { ...compared, ...(typeof base === "string" && { baseUnknown: base }) };
}

async function judgeNewTests(
  check: Check,
  bench: Bench,
  head: TestCase[],
  before: TestCase[],
  leak: string | undefined,
): Promise<Outcome["newTests"]> {
  const inherited = counterparts(head, before);
  const fresh = head.filter((test) => test.status === "passed" && !inherited.has(test));
  if (fresh.length === 0) return { status: "measured", ran: 0, passOnBase: [] };
  if (bench.plan.code.length === 0) return { status: "not-measured", reason: "only tests changed" };
  if (leak) return { status: "not-measured", reason: leak };
  bench.onProgress(`${check.id}: the new tests on the base`);
  const run = await runOnCopy(check, bench, "base", "head");
  if (typeof run === "string") return { status: "not-measured", reason: run };
  const onOldCode = counterparts(head, run);
  const passing = fresh.filter((test) => onOldCode.get(test)?.status === "passed");
  return { status: "measured", ran: fresh.length, passOnBase: passing.map(named) };
}

function failed({ status }: TestCase): boolean {
  return status === "failed";
}
