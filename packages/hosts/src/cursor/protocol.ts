import type { Moment, Payload, Protocol } from "../event";
import { momentOf, textIn } from "../payload";

/** From Cursor's documentation. It has not been run. */
export const cursor: Protocol = {
  events: {
    start: ["sessionStart"],
    prompt: ["beforeSubmitPrompt", "UserPromptSubmit"],
    tool: ["preToolUse", "beforeShellExecution"],
    stop: ["stop"],
    end: ["sessionEnd"],
  },
  showsNotices: false,
  read: (kind, payload) => ({
    ...cursorMoment(kind, payload),
    sessionId: textIn(payload, "conversation_id", "session_id") ?? "",
    cwd: textIn(payload, "cwd") || [payload.workspace_roots].flat().find((root) => typeof root === "string"),
  }),
  reply(kind, reply) {
    if (reply.decision === "allow") return undefined;
    if (kind === "stop") return { followup_message: reply.reason };
    const permission = reply.decision === "ask" ? "ask" : "deny";
    return { permission, user_message: reply.reason, agent_message: reply.reason };
  },
};

function cursorMoment(kind: Moment["kind"], payload: Payload): Moment {
  const command = textIn(payload, "command");
  if (kind === "tool" && command !== undefined) return { kind, call: { type: "shell", command } };
  if (kind === "stop") return { kind, paused: (payload.status ?? "completed") !== "completed", message: undefined };
  return momentOf(kind, payload);
}
