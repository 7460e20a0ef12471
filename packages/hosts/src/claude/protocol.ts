import type { Protocol } from "../event";
import { momentOf, textIn } from "../payload";

const EVENTS = {
  start: ["SessionStart"],
  prompt: ["UserPromptSubmit"],
  tool: ["PreToolUse"],
  stop: ["Stop"],
  end: ["SessionEnd"],
} as const;

export const claude: Protocol = {
  events: EVENTS,
  showsNotices: true,
  read: (kind, payload) => ({
    ...momentOf(kind, payload),
    sessionId: textIn(payload, "session_id") ?? "",
    cwd: textIn(payload, "cwd"),
  }),
  reply(kind, reply) {
    const hookEventName = EVENTS[kind][0];
    if (reply.decision === "allow") {
      const { notice, context } = reply;
      const forModel = context &&
        kind === "prompt" && { hookSpecificOutput: { hookEventName, additionalContext: context } };
      return notice || forModel ? { systemMessage: notice, ...forModel } : undefined;
    }
    if (kind !== "tool") return { decision: "block", reason: reply.reason, systemMessage: reply.notice };
    const permissionDecision = reply.decision === "ask" ? "ask" : "deny";
    return { hookSpecificOutput: { hookEventName, permissionDecision, permissionDecisionReason: reply.reason } };
  },
};
