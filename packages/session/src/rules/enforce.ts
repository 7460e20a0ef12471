import path from "node:path";
import { type Environment, printable } from "@proofmark/core";
import type { Checkout } from "@proofmark/diff-census";
import { repairState, stateDirectory, surroundingsOf, vetoFacts } from "@proofmark/gate";
import { canAsk, editsOfPatch, type FileEdit, type HostId, type Reply, type ToolCall } from "@proofmark/hosts";
import { type Action, citationOf, judgeAction, type Surroundings } from "@proofmark/tribunal";
import { allowedActs } from "./consent";
import type { StoredGuard } from "./stored";

interface Situation {
  checkout: Checkout;
  guard: StoredGuard;
  host: HostId;
  session: string;
  cwd: string;
  env: Environment;
}

const CITED = 3;

/** Refuses a tool call that breaks a written rule, and cites the rule. */
export async function enforce(call: ToolCall, { checkout, guard, host, session, cwd, env }: Situation): Promise<Reply> {
  const start = call.type === "shell" ? path.resolve(cwd, call.directory ?? "") : cwd;
  const place = surroundingsOf(checkout, start, env, async (file) =>
    (await import("../bench/snapshots")).isIgnoredIn(checkout.root, file),
  );
  repairState(stateDirectory(checkout.gitDirectory), 2);
  const allowed = allowedActs(checkout, session);
  const found = await judgeAction(actionOf(call, place), guard, place);
  const breaches = found.filter(({ force, ban }) => force !== "ask" || !allowed.includes(ban.act));
  if (breaches.length === 0) return { decision: "allow" };

  const { record } = await import("../bench/snapshots");
  await record(checkout.gitDirectory, "veto", { session, enforced: guard.enforced, ...vetoFacts(breaches) });

  const cited = breaches.slice(0, CITED).map((breach) => `- ${printable(citationOf(breach))}`);
  const say = (opening: string, ...closing: string[]) => [`Proofmark: ${opening}`, ...cited, ...closing].join("\n");
  if (!guard.enforced) return { decision: "allow", notice: say("in `mode: enforce`, this would have been refused.") };
  if (breaches.some(({ force }) => force === "veto")) {
    return {
      decision: "block",
      reason: say(
        "this breaks a written rule.",
        "Do it in a way that the rule allows, or tell the user why it cannot be done. If the rule was misread, they can correct that with `tribunal.bind`.",
      ),
    };
  }
  if (canAsk(host)) return { decision: "ask", reason: say("a written rule leaves this to you.") };
  const acts = [...new Set(breaches.map(({ ban }) => ban.act))].join(", ");
  const way = `Ask the user. They can do it themselves, or allow it for one turn with the line "proofmark allow ${acts}" in their next message.`;
  return { decision: "block", reason: say("a written rule leaves this to the user.", way) };
}

function actionOf(call: ToolCall, place: Surroundings): Action {
  const editsOf = (edits: readonly FileEdit[]): Action => ({
    edits: edits.map(({ path: file, content, replacements = [] }) => ({
      path: place.resolve(place.directory, file),
      text: content === undefined ? replacements.map(({ to }) => to).join("\n") : content,
    })),
  });
  if (call.type === "read") return { reads: (call.paths ?? []).map((file) => place.resolve(place.directory, file)) };
  if (call.type !== "shell") return editsOf(call.type === "edit" ? call.edits : []);
  // Codex may send a patch through its shell.
  return /^apply_patch <<\S+\n[\s\S]*\*\*\* End Patch\n\S+\s*$/.test(call.command)
    ? editsOf(editsOfPatch(call.command))
    : { command: call.command };
}
