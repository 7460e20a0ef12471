import { didYouMean, shorten } from "@proofmark/core";
import { check, formatText } from "@proofmark/gate";
import { usageError } from "../arguments";
import { AS_OF_FLAG, COMMON_FLAGS, type Command, REVIEW_FLAGS, SESSION_FLAG } from "../command";
import { COMPARISON_FLAGS, changeOptions } from "../comparison";

const FORMATS = ["text", "json"];

export const checkCommand: Command = {
  name: "check",
  summary: "Give one verdict on one change",
  flags: {
    ...COMPARISON_FLAGS,
    ...SESSION_FLAG,
    static: { help: "Run none of the project's commands, and write nothing in the repository" },
    "prove-tests": { help: "Also run the new tests on the base's code, and report those that pass there" },
    "accept-policy-change": { value: "TEXT", help: "Declare the change to the policy intended, for this reason" },
    ...REVIEW_FLAGS,
    ...AS_OF_FLAG,
    format: { value: "NAME", help: `${FORMATS.join(" or ")}. Default: text` },
    ...COMMON_FLAGS,
  },
  exitCodes: "0 pass, 1 blocked, 2 could not judge",
  examples: [
    ["proofmark check", "This branch and its uncommitted work"],
    ["proofmark check --staged --base HEAD", "What is about to be committed"],
    ["proofmark check --base origin/main --head HEAD --json", "A pull request, in CI"],
    ["git diff | proofmark check --diff -", "A patch"],
  ],
  async run(args, context) {
    const format = args.get("format") ?? "text";
    if (!FORMATS.includes(format)) {
      const help = `${didYouMean(format, FORMATS)}The formats are: ${FORMATS.join(", ")}.`;
      throw usageError(`"${shorten(format, 60)}" is not a format.`, help);
    }
    const report = await check({
      ...(await changeOptions(args, context)),
      session: args.get("session"),
      static: args.has("static"),
      proveTests: args.has("prove-tests"),
      reviews: args.all("review"),
      manifest: args.get("manifest"),
      onProgress: context.progress,
      acceptPolicyChange: args.get("accept-policy-change"),
    });
    const fails = report.verdict === "blocked" && report.policy.mode === "enforce";
    return { exitCode: fails ? 1 : 0, json: report, text: () => formatText(report, context) };
  },
};
