import path from "node:path";
import type { Environment } from "@proofmark/core";
import type { Reply, ToolCall } from "@proofmark/hosts";
import { type Harm, harmOfEdit } from "./protected";
import { harmsOfScript } from "./shell";

const WAY_OUT =
  'Fix the findings, or end the turn with `proofmark handoff --reason "WHY"`. The user can do this in their own terminal.';

const REFUSALS: Readonly<Record<Exclude<Harm, "accept">, string>> = {
  baseline: `Proofmark: an agent may not clear the baseline that its own work is judged against. ${WAY_OUT}`,
  state: `Proofmark: an agent may not edit Proofmark's state or evidence; \`proofmark check\` writes those. ${WAY_OUT}`,
  hooks:
    "Proofmark: this would remove or switch off Proofmark's hooks. Other settings can be changed with the edit tool, keeping those entries as they are. The user can run `proofmark uninstall`.",
};

/** Keeps an agent from switching off its own gate by the obvious means. It is a guard rail, and no sandbox. */
export function inspect(call: ToolCall, cwd: string, env: Environment): Reply {
  const harms =
    call.type === "shell"
      ? harmsOfScript(call.command, path.resolve(cwd, call.directory ?? ""), env)
      : call.type === "edit"
        ? call.edits.map((edit) => harmOfEdit(edit, path.resolve(cwd, edit.path)))
        : [];
  const refused = harms.find((harm) => harm !== undefined && harm !== "accept");
  if (refused) return { decision: "block", reason: REFUSALS[refused] };
  if (!harms.includes("accept")) return { decision: "allow" };
  return { decision: "ask", reason: "Proofmark: the agent is excusing one of its own findings." };
}
