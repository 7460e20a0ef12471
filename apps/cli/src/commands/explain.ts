import { FINDING_KINDS } from "@proofmark/core";
import { explain } from "@proofmark/gate";
import { COMMON_FLAGS, type Command } from "../command";

export const explainCommand: Command = {
  name: "explain",
  operand: "KIND",
  summary: "Say what a kind of finding means, and what to do about it",
  flags: COMMON_FLAGS,
  exitCodes: "0, or 2 for an unknown kind",
  examples: [
    ["proofmark explain test-skipped", "One kind"],
    ["proofmark explain", "List the kinds"],
  ],
  async run({ operands: [kind] }) {
    if (kind === undefined) {
      return { exitCode: 0, json: { kinds: FINDING_KINDS }, text: () => `${FINDING_KINDS.join("\n")}\n` };
    }
    const markdown = explain(kind);
    return { exitCode: 0, json: { kind, markdown }, text: () => markdown };
  },
};
