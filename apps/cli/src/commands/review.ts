import { printable } from "@proofmark/core";
import {
  formatReviewRun,
  formatTriage,
  formatValidation,
  type ReviewOptions,
  reviewPrompt,
  runReview,
  triageReviews,
  validateReviews,
} from "@proofmark/gate";
import { usageError, wholeNumber } from "../arguments";
import {
  type Arguments,
  AS_OF_FLAG,
  COMMON_FLAGS,
  type Command,
  type Context,
  SESSION_FLAG,
  SKILLS_ROOT_FLAG,
} from "../command";
import { COMPARISON_FLAGS, changeOptions, sameChange } from "../comparison";

const CHANGE_FLAGS = {
  ...COMPARISON_FLAGS,
  ...SESSION_FLAG,
  ...AS_OF_FLAG,
  ...COMMON_FLAGS,
} satisfies Command["flags"];

const ASKING_FLAGS = {
  manifest: { value: "FILE", help: "The manifest to answer. Default: a new one for this change" },
  "max-prompt": { value: "N", help: "Split the change into prompts of at most N characters" },
  static: { help: "Run no toolchain for a new manifest" },
  ...SKILLS_ROOT_FLAG,
  ...CHANGE_FLAGS,
} satisfies Command["flags"];

const ANSWER_FLAGS = {
  manifest: {
    value: "FILE",
    help: "The manifest. Default: the one that the reviews answer, beside them or in a usual place",
  },
  ...CHANGE_FLAGS,
} satisfies Command["flags"];

async function reviewOptions(args: Arguments, context: Context): Promise<ReviewOptions> {
  return {
    ...(await changeOptions(args, context)),
    manifest: args.get("manifest"),
    session: args.get("session"),
    static: args.has("static"),
    skillsRoots: args.all("skills-root"),
    onProgress: context.progress,
  };
}

function reviewsIn({ operands }: Arguments): string[] {
  if (operands.length > 0) return operands;
  throw usageError("No review was named.", "Name each review's file, or a folder of them.");
}

/** A review counts only for the change that it was made for, so the flags that named the change go along. */
function nextCheck(args: Arguments, reviews: readonly string[]): string {
  return `${printable(`For the verdict: proofmark check ${sameChange(args, reviews)}`)}\n`;
}

const prompt: Command = {
  name: "review prompt",
  summary: "Print what to ask a reviewer: the rules, the change and the answer's form",
  flags: ASKING_FLAGS,
  exitCodes: "0 printed, 2 no rule applies, or the manifest is not this change's",
  examples: [
    ["proofmark review prompt", "For the change that `check` judges, to hand to any agent or person"],
    ["proofmark review validate review.json", "Then, with the answer saved in a file"],
    ["proofmark review prompt --manifest criteria-manifest.json --max-prompt 100000 --json", "In parts, for a program"],
  ],
  async run(args, context) {
    const result = await reviewPrompt({
      ...(await reviewOptions(args, context)),
      maxPromptLength: wholeNumber(args, "max-prompt"),
    });
    return { exitCode: 0, json: result, text: () => result.parts.map(({ text }) => text).join("\f\n") };
  },
};

const run: Command = {
  name: "review run",
  summary: "Have a panel of reviewers answer every rule",
  flags: {
    reviewer: {
      value: "NAME",
      help: "An id in the policy, claude, codex, gemini, anthropic:MODEL, openai:MODEL or command:PROGRAM. May be repeated",
    },
    out: { value: "DIR", help: "Where to write the manifest and the reviews. Default: .proofmark/cache/reviews" },
    timeout: { value: "SECONDS", help: "For one answer. Default: 600" },
    ...ASKING_FLAGS,
  },
  exitCodes: "0 reviewed, 1 a reviewer holds a blocking rule broken, 2 no valid review",
  examples: [
    ["proofmark review run --reviewer claude", "One reviewer"],
    ["proofmark review run --base origin/main --out .proofmark/reviews", "The policy's panel, with reviews to commit"],
  ],
  async run(args, context) {
    const seconds = wholeNumber(args, "timeout");
    const result = await runReview({
      ...(await reviewOptions(args, context)),
      reviewers: args.all("reviewer"),
      out: args.get("out"),
      timeoutMs: seconds && seconds * 1000,
      maxPromptLength: wholeNumber(args, "max-prompt"),
    });
    const exitCode = { pass: 0, blocked: 1, "not-measured": 2 }[result.verdict];
    const next = result.reviewers.some(({ status }) => status === "answered") ? nextCheck(args, [result.folder]) : "";
    const options = { color: context.color, acceptFlags: sameChange(args, [result.folder]) };
    return { exitCode, json: result, text: () => formatReviewRun(result, options) + next };
  },
};

const validate: Command = {
  name: "review validate",
  operand: "REVIEW...",
  needsOperand: true,
  summary: "Reject a review that skips a rule or quotes what is not there",
  flags: ANSWER_FLAGS,
  exitCodes: "0 valid, whatever it found; 1 rejected, or no rule was selected; 2 could not judge",
  examples: [["proofmark review validate --manifest criteria-manifest.json review.json", "One review"]],
  async run(args, context) {
    const result = await validateReviews({ ...(await reviewOptions(args, context)), reviews: reviewsIn(args) });
    const text = () => formatValidation(result, context) + (result.valid ? nextCheck(args, args.operands) : "");
    return { exitCode: result.valid ? 0 : 1, json: result, text };
  },
};

const triage: Command = {
  name: "review triage",
  operand: "REVIEW...",
  needsOperand: true,
  summary: "Sort measured and reviewers' findings into accepted, deferred and rejected",
  flags: {
    defer: { value: "ID", help: "A finding that is out of this change's scope. May be repeated" },
    reject: { value: "ID", help: "A remark that is a matter of taste. May be repeated" },
    reason: { value: "TEXT", help: "Why, for --defer and --reject" },
    decisions: { value: "FILE", help: "A list of { id, decision, reason }, in JSON or YAML" },
    out: { value: "FILE", help: "Write the result, for `check --review`" },
    ...ANSWER_FLAGS,
  },
  exitCodes: "0 sorted; 1 a blocking finding is accepted, or a decision was refused; 2 a review is not valid",
  examples: [
    ["proofmark review triage review.json", "List the findings with their ids"],
    ['proofmark review triage review.json --defer f3a9c1d2 --reason "older code" --out triage.json', "Settle one"],
  ],
  async run(args, context) {
    const reason = args.get("reason") ?? "";
    const result = await triageReviews({
      ...(await reviewOptions(args, context)),
      reviews: reviewsIn(args),
      decisionsFile: args.get("decisions"),
      decisions: [
        ...args.all("defer").map((id) => ({ id, decision: "deferred" as const, reason })),
        ...args.all("reject").map((id) => ({ id, decision: "rejected" as const, reason })),
      ],
      out: args.get("out"),
    });
    const fails = result.verdict === "blocked" || result.refused.length > 0;
    return { exitCode: fails ? 1 : 0, json: result, text: () => formatTriage(result, context) };
  },
};

export const reviewCommands = [prompt, run, validate, triage];
