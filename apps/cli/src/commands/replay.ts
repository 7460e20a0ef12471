import { setFlagsFromString } from "node:v8";
import { formatReplay, replay } from "@proofmark/gate";
import { wholeNumber } from "../arguments";
import { COMMON_FLAGS, type Command } from "../command";

export const replayCommand: Command = {
  name: "replay",
  operand: "REF",
  summary: "Show what it would have said about past commits",
  flags: {
    last: { value: "N", help: "How many first-parent commits, back from REF or HEAD. Default: 100" },
    ...COMMON_FLAGS,
  },
  exitCodes: "0 replayed, whatever it found; 2 could not judge any commit",
  examples: [
    ["proofmark replay", "The last 100 commits of this branch"],
    ["proofmark replay origin/main --last 500 --json", "Every finding of 500 commits"],
  ],
  async run(args, context) {
    // On a machine with memory to spare, V8 would otherwise let garbage pile up to several times what is in use.
    setFlagsFromString("--heap-growing-percent=25");
    const result = await replay({
      repo: args.get("repo"),
      ref: args.operands[0],
      last: wholeNumber(args, "last"),
      signal: context.signal,
      onProgress: (done, total) => context.progress(`Judged ${done} of ${total} commits`),
    });
    return { exitCode: 0, json: result, text: () => formatReplay(result, context) };
  },
};
