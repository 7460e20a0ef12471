import { formatVerifyStatus, verifyStatus } from "@proofmark/gate";
import { COMMON_FLAGS, type Command } from "../command";

export const verifyStatusCommand: Command = {
  name: "verify status",
  summary: "Show which parts of the verification layer are on, and why",
  flags: {
    base: { value: "REF", help: "The target, whose settings `check` obeys. Default: the default branch" },
    ...COMMON_FLAGS,
  },
  exitCodes: "0 shown, 2 the policy could not be read",
  examples: [["proofmark verify status", "The four switches, their rounds and paths, and who the Critic is"]],
  async run(args, context) {
    const status = await verifyStatus({ repo: args.get("repo"), base: args.get("base"), signal: context.signal });
    return { exitCode: 0, json: status, text: () => formatVerifyStatus(status, context) };
  },
};
