import { formatDelta, verifyDelta } from "@proofmark/gate";
import { oneOf, usageError, wholeNumber } from "../arguments";
import { COMMON_FLAGS, type Command } from "../command";

export const verifyDeltaCommand: Command = {
  name: "verify delta",
  operand: "A B [-- COMMAND...]",
  needsOperand: true,
  summary: "Run the same tests on two implementations, and list those that differ",
  flags: {
    "tests-from": { value: "SIDE", help: "a or b: whose tests both sides run. Default: a" },
    check: { value: "ID", help: "The policy's check to run, when several have a JUnit report" },
    junit: { value: "FILE", help: "The report that COMMAND writes, from the project's root. May be a glob" },
    timeout: { value: "SECONDS", help: "For one run. Default: the check's, else 600" },
    ...COMMON_FLAGS,
  },
  exitCodes: "0 they agree, 1 a test differs, 2 could not compare",
  examples: [
    ["proofmark verify delta main .", "The tests of main, on main and on the worktree"],
    ["proofmark verify delta HEAD ../rewrite --check unit", "A commit and a folder"],
    ["proofmark verify delta old new --junit r.xml -- pytest --junitxml=r.xml", "With no config"],
  ],
  async run(args, context) {
    const [a, b, ...command] = args.operands;
    if (!a?.trim() || !b?.trim()) {
      const help = "Name two, each a ref, a folder, or . for the worktree: `proofmark verify delta main .`";
      throw usageError("There are not two implementations to compare.", help);
    }
    const seconds = wholeNumber(args, "timeout");
    const delta = await verifyDelta({
      repo: args.get("repo"),
      a,
      b,
      testsFrom: oneOf(args.get("tests-from"), ["a", "b"], "side"),
      check: args.get("check"),
      command: command.length > 0 ? command : undefined,
      junit: args.get("junit"),
      timeoutMs: seconds && seconds * 1000,
      signal: context.signal,
      onProgress: context.progress,
    });
    return { exitCode: delta.verdict === "pass" ? 0 : 1, json: delta, text: () => formatDelta(delta, context) };
  },
};
