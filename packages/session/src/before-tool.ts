import type { Environment } from "@proofmark/core";
import type { Checkout } from "@proofmark/diff-census";
import type { HostId, Reply, ToolCall } from "@proofmark/hosts";
import { mayConcernUs } from "./guard/quick";
import { guardOf, mayBreakRule } from "./rules/stored";

interface Situation {
  /** The one whose rules hold. */
  checkout: Checkout | undefined;
  host: HostId;
  session: string;
  cwd: string;
  env: Environment;
  /** The hook's own file. */
  file: string;
}

/** Proofmark's own protection, then the written rules. Each is loaded only for a call that may concern it. */
export async function beforeTool(call: ToolCall, { checkout, ...situation }: Situation): Promise<Reply> {
  const { cwd, env } = situation;
  const own: Reply = mayConcernUs(call, cwd)
    ? (await import("./guard/inspect")).inspect(call, cwd, env)
    : { decision: "allow" };
  const mayAct = call.type === "read" ? call.paths?.length : call.type !== "other";
  if (own.decision === "block" || !checkout || !mayAct) return own;
  const guard = await guardOf(checkout, situation);
  if (!guard || !mayBreakRule(guard, call, cwd.slice(checkout.root.length))) return own;
  const written = await (await import("./rules/enforce")).enforce(call, { ...situation, checkout, guard });
  return written.decision === "allow" && own.decision === "ask" ? own : written;
}
