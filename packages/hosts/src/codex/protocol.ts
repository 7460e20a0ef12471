import { claude } from "../claude/protocol";
import type { Protocol } from "../event";

/** Claude Code's protocol, but a hook cannot put a question to the user. */
export const codex: Protocol = {
  ...claude,
  reply: (kind, reply) =>
    claude.reply(kind, reply.decision === "ask" ? { decision: "allow", notice: reply.reason } : reply),
};
