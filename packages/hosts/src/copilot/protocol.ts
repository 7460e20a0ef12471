import type { Protocol } from "../event";
import { momentOf, textIn } from "../payload";

/** From Copilot CLI's documentation. It has not been run. Its own payloads do not name their event. */
export const copilot: Protocol = {
  events: {
    start: ["sessionStart"],
    prompt: ["userPromptSubmitted", "UserPromptSubmit"],
    tool: ["preToolUse"],
    stop: ["agentStop", "Stop"],
    end: ["sessionEnd"],
  },
  showsNotices: false,
  read: (kind, payload) => ({
    ...momentOf(kind, payload),
    sessionId: textIn(payload, "sessionId", "session_id") ?? "",
    cwd: textIn(payload, "cwd"),
  }),
  reply(kind, reply) {
    if (reply.decision === "allow") return undefined;
    if (kind === "stop") return { decision: "block", reason: reply.reason };
    return { permissionDecision: reply.decision === "ask" ? "ask" : "deny", permissionDecisionReason: reply.reason };
  },
};
