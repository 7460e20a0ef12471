import { accept, formatAccepted, formatPruned, pruneAcceptances } from "@proofmark/gate";
import { usageError } from "../arguments";
import { AS_OF_FLAG, COMMON_FLAGS, type Command, REVIEW_FLAGS, SESSION_FLAG } from "../command";
import { COMPARISON_FLAGS, changeOptions } from "../comparison";

export const acceptCommand: Command = {
  name: "accept",
  operand: "ID...",
  summary: "Declare a finding intended, in a file to commit with the change",
  flags: {
    reason: { value: "TEXT", help: "Why it is intended, for whoever reviews the change" },
    prune: { help: "Instead, delete the acceptances that the target already has" },
    ...COMPARISON_FLAGS,
    ...SESSION_FLAG,
    ...REVIEW_FLAGS,
    ...AS_OF_FLAG,
    ...COMMON_FLAGS,
  },
  exitCodes: "0 done, 2 there is no such finding, or it cannot be accepted",
  examples: [
    ['proofmark accept f3a9c1d2 --reason "the export format was dropped"', "One finding of `proofmark check`"],
    ["proofmark accept --prune", "Tidy up after merges"],
  ],
  async run(args, context) {
    const [ids, reason] = [args.operands, args.get("reason")];
    const options = await changeOptions(args, context);
    if (args.has("prune") && ids.length === 0) {
      const pruned = await pruneAcceptances(options);
      return { exitCode: 0, json: pruned, text: () => formatPruned(pruned) };
    }
    if (args.has("prune") || ids.length === 0 || reason === undefined) {
      const help = 'Write `proofmark accept ID --reason "WHY"`, or `proofmark accept --prune`.';
      throw usageError("`proofmark accept` needs a finding's id and a reason.", help);
    }
    const review = { reviews: args.all("review"), manifest: args.get("manifest") };
    const accepted = await accept({ ...options, ...review, session: args.get("session"), ids, reason });
    return { exitCode: 0, json: accepted, text: () => formatAccepted(accepted) };
  },
};
