import {
  formatReportValidation,
  formatVerifyRun,
  VERIFICATION_DOMAINS,
  type VerifyOptions,
  verifyPrompt,
  verifyReport,
  verifyRun,
} from "@proofmark/gate";
import { oneOf, usageError, wholeNumber } from "../arguments";
import { type Arguments, AS_OF_FLAG, COMMON_FLAGS, type Command, type Context } from "../command";

const TASK_FLAGS = {
  author: { value: "NAME", help: "Who made the artifact. Default: its `Generator:` line" },
  "author-tool": { value: "NAME", help: "A tool that the author used, beside its `Tools used:` line. May be repeated" },
  tier: { value: "TIER", help: "For research: T1, T2 or T3. It may be raised, and is never lowered" },
  base: { value: "REF", help: "For an implementation: the target, whose merge base the Critic starts from" },
  ...AS_OF_FLAG,
  ...COMMON_FLAGS,
} satisfies Command["flags"];

function taskOptions(args: Arguments, { signal }: Context): VerifyOptions {
  const [name, artifact] = args.operands;
  const domain = oneOf(name, VERIFICATION_DOMAINS, "domain");
  if (!domain || artifact === undefined) {
    throw usageError(
      "A domain and a document are needed.",
      "Write research NOTES, implementation CRITERIA, or design ADR.",
    );
  }
  return {
    domain,
    artifact,
    author: args.get("author"),
    authorTools: args.all("author-tool"),
    tier: oneOf(args.get("tier"), ["T1", "T2", "T3"] as const, "tier"),
    base: args.get("base"),
    repo: args.get("repo"),
    asOf: args.get("as-of"),
    signal,
  };
}

const prompt: Command = {
  name: "verify prompt",
  operand: "DOMAIN ARTIFACT",
  needsOperand: true,
  summary: "Print the Critic's brief and checklist, for a subagent or a person",
  flags: TASK_FLAGS,
  exitCodes: "0 printed, 2 could not",
  examples: [["proofmark verify prompt design docs/adr/0007-queue.md", "For an ADR"]],
  async run(args, context) {
    const result = await verifyPrompt(taskOptions(args, context));
    return { exitCode: 0, json: result, text: () => result.text };
  },
};

const run: Command = {
  name: "verify run",
  operand: "DOMAIN ARTIFACT",
  needsOperand: true,
  summary: "Have an independent Critic challenge research, an implementation or a design",
  flags: {
    critic: {
      alias: "reviewer",
      value: "NAME",
      help: "An id in the policy, claude, codex, gemini or command:PROGRAM. Default: the policy's",
    },
    generator: { value: "NAME", help: "Who revises between rounds. Default: the policy's; else you do" },
    answer: { value: "FILE", help: "Take this answer to `verify prompt`, in place of asking a Critic" },
    folder: { value: "DIR", help: "With --answer: the second implementation" },
    check: { value: "ID", help: "For an implementation: the check whose tests are compared" },
    reopen: { value: "TEXT", help: "Allow new rounds after an escalation, for this reason" },
    timeout: { value: "SECONDS", help: "For one answer. Default: 600" },
    ...TASK_FLAGS,
  },
  exitCodes: "0 passed, or the domain is off; 1 changes are requested, or it is escalated; 2 no valid answer",
  examples: [
    ["proofmark verify run research notes/retries.md --critic gemini --author-tool WebSearch", "Research notes"],
    ["proofmark verify run implementation specs/refund.md --critic codex", "This branch, against its criteria"],
  ],
  async run(args, context) {
    const task = taskOptions(args, context);
    if (args.has("folder") !== (args.has("answer") && task.domain === "implementation"))
      throw usageError("For an implementation, --answer and --folder go together.", "Give both, or neither.");
    const seconds = wholeNumber(args, "timeout");
    const result = await verifyRun({
      ...task,
      critic: args.get("critic"),
      generator: args.get("generator"),
      answer: args.get("answer"),
      folder: args.get("folder"),
      check: args.get("check"),
      reopen: args.get("reopen"),
      timeoutMs: seconds && seconds * 1000,
      onProgress: context.progress,
    });
    const isOpen = result.verdict === "REQUEST CHANGES" || result.verdict === "ESCALATE";
    return { exitCode: isOpen ? 1 : 0, json: result, text: () => formatVerifyRun(result, context) };
  },
};

const report: Command = {
  name: "verify report",
  operand: "FILE",
  needsOperand: true,
  summary: "Reject a verification review that breaks an invariant, or is stale",
  flags: {
    artifact: { value: "FILE", help: "The document that it is about. Default: the one that it names" },
    ...AS_OF_FLAG,
    ...COMMON_FLAGS,
  },
  exitCodes: "0 valid, whatever its verdict; 1 not valid; 2 could not be read",
  examples: [["proofmark verify report verification-review.md", "One in Markdown or JSON"]],
  async run(args, context) {
    const [file] = args.operands;
    if (file === undefined) throw usageError("No report was named.", "Name its file.");
    const result = await verifyReport({
      file,
      artifact: args.get("artifact"),
      repo: args.get("repo"),
      asOf: args.get("as-of"),
      signal: context.signal,
    });
    return { exitCode: result.valid ? 0 : 1, json: result, text: () => formatReportValidation(result, context) };
  },
};

export const verifyCommands = [prompt, run, report];
