import { begin, clear, formatBegun, formatCleared } from "@proofmark/gate";
import { COMMON_FLAGS, type Command, SESSION_FLAG } from "../command";

export const beginCommand: Command = {
  name: "begin",
  summary: "Take the worktree as it is now as the base of later checks",
  flags: { ...SESSION_FLAG, ...COMMON_FLAGS },
  exitCodes: "0 taken, 2 the session has a baseline already, or none could be taken",
  examples: [
    ["proofmark begin", "Before the work starts; uncommitted files become part of the base"],
    ["proofmark begin --session refactor", "A second baseline, beside the first"],
  ],
  async run(args, { signal }) {
    const begun = await begin({ repo: args.get("repo"), session: args.get("session"), signal });
    return { exitCode: 0, json: begun, text: () => formatBegun(begun) };
  },
};

export const clearCommand: Command = {
  name: "clear",
  summary: "Drop this session's baseline",
  flags: { ...SESSION_FLAG, ...COMMON_FLAGS },
  exitCodes: "0 there is no baseline now, 2 it could not be dropped",
  examples: [["proofmark clear", "Compare with the merge base again"]],
  async run(args, { signal }) {
    const cleared = await clear({ repo: args.get("repo"), session: args.get("session"), signal });
    return { exitCode: 0, json: cleared, text: () => formatCleared(cleared) };
  },
};
