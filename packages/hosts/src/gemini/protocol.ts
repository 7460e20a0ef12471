import { claude } from "../claude/protocol";
import type { Protocol } from "../event";

export const gemini: Protocol = {
  events: {
    start: ["SessionStart"],
    prompt: ["BeforeAgent"],
    tool: ["BeforeTool"],
    stop: ["AfterAgent"],
    end: ["SessionEnd"],
  },
  showsNotices: true,
  read: claude.read,
  reply(kind, reply) {
    // It ignores Claude's `permissionDecision`, and would run the tool.
    if (reply.decision === "block") return { decision: "block", reason: reply.reason, systemMessage: reply.notice };
    if (reply.decision === "ask") return { systemMessage: reply.reason };
    const { notice, context } = reply;
    const forModel = context &&
      kind === "prompt" && { hookSpecificOutput: { hookEventName: "BeforeAgent", additionalContext: context } };
    return notice || forModel ? { systemMessage: notice, ...forModel } : undefined;
  },
};
