import { requestHandoff } from "@proofmark/session";
import { usageError } from "../arguments";
import { COMMON_FLAGS, type Command, SESSION_FLAG } from "../command";

export const handoffCommand: Command = {
  name: "handoff",
  summary: "End an agent's turn honestly, as NOT DONE",
  flags: {
    reason: { value: "TEXT", help: "What is left, and why. The user is shown this" },
    ...SESSION_FLAG,
    ...COMMON_FLAGS,
  },
  exitCodes: "0 recorded, 2 it could not be",
  examples: [['proofmark handoff --reason "the migration needs a database password"', "Then stop, and tell the user"]],
  async run(args) {
    const reason = args.get("reason");
    if (reason === undefined) throw usageError("`proofmark handoff` needs a reason.", 'Write --reason "WHY".');
    const handoff = await requestHandoff({ reason, repo: args.get("repo"), session: args.get("session") });
    const which = handoff.session === "standalone" ? "no agent session" : `no session ${handoff.session}`;
    const outcome = handoff.sessionFound
      ? "This turn will end as NOT DONE."
      : `Recorded, but Proofmark's hooks know of ${which} in this worktree, so they may not show it.`;
    return { exitCode: 0, json: handoff, text: () => `${outcome} Tell the user what is left, then stop.\n` };
  },
};
