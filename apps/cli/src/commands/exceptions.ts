import { formatExceptions, listExceptions } from "@proofmark/gate";
import { AS_OF_FLAG, COMMON_FLAGS, type Command } from "../command";

export const exceptionsCommand: Command = {
  name: "exceptions",
  summary: "List every exception marker in the repository, and when it expires",
  flags: { ...AS_OF_FLAG, ...COMMON_FLAGS },
  exitCodes: "0, 1 when a marker has expired or names no known rule, 2 could not judge",
  examples: [
    ["proofmark exceptions", "Every marker, the first to expire on top"],
    ["proofmark exceptions --as-of 2027-06-01", "What will have expired by then"],
  ],
  async run(args, context) {
    const list = await listExceptions({ repo: args.get("repo"), asOf: args.get("as-of"), signal: context.signal });
    return { exitCode: list.verdict === "pass" ? 0 : 1, json: list, text: () => formatExceptions(list, context) };
  },
};
