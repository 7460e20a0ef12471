import { checkCitations, formatCitations } from "@proofmark/gate";
import { usageError } from "../arguments";
import { AS_OF_FLAG, COMMON_FLAGS, type Command } from "../command";

export const citationsCommand: Command = {
  name: "citations",
  operand: "PATH...",
  summary: "Check that ADRs and specs cite primary sources",
  flags: {
    live: { help: "Also ask each address whether its page exists. This uses the network" },
    "allow-private": { help: "With --live, also ask addresses inside this machine or its network" },
    ...AS_OF_FLAG,
    ...COMMON_FLAGS,
  },
  exitCodes: "0 pass, 1 blocked, 2 could not judge",
  examples: [
    ["proofmark citations", "Every document under citation discipline"],
    ["proofmark citations docs/design --live", "One folder, and whether its links are alive"],
  ],
  async run(args, context) {
    const [live, allowPrivate] = [args.has("live"), args.has("allow-private")];
    if (allowPrivate && !live)
      throw usageError("--allow-private does nothing without --live.", "Add --live, or drop it.");
    const { signal, progress } = context;
    const where = { repo: args.get("repo"), paths: args.operands, asOf: args.get("as-of") };
    const report = await checkCitations({ ...where, live, allowPrivate, signal, progress });
    return { exitCode: report.verdict === "pass" ? 0 : 1, json: report, text: () => formatCitations(report, context) };
  },
};
