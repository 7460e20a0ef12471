import { maskSecrets, messageOf, ProofmarkError } from "@proofmark/core";
import { check, FORMATS, type Format, formatFailure, formatReport, ReportFiles } from "@proofmark/gate";
import { version } from "../../package.json";
import { type Arguments, AS_OF_FLAG, COMMON_FLAGS, type Command, REVIEW_FLAGS, SESSION_FLAG } from "../command";
import { COMPARISON_FLAGS, changeOptions, sameChange } from "../comparison";
import { outputsOf } from "../outputs";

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
    results: {
      value: "ID=PATH",
      help: "Read a check's result from another job's JUnit or SARIF file, folder or glob. May be repeated",
    },
    format: { value: "NAME", help: `What to print: ${FORMATS.join(", ")}. Default: text` },
    output: { value: "FORMAT=FILE", help: "Also write the report to a file, in this format. May be repeated" },
    attest: { value: "FILE", help: "Write the verdict as a signed statement about the tree" },
    key: { value: "FILE", help: "The private key for --attest. Default: the PEM in PROOFMARK_SIGNING_KEY" },
    ...COMMON_FLAGS,
  },
  exitCodes: "0 pass, 1 blocked, 2 could not judge",
  examples: [
    ["proofmark check", "This branch and its uncommitted work"],
    ["proofmark check --staged --base HEAD", "What is about to be committed"],
    ["proofmark check --base origin/main --head HEAD --json", "A pull request, in CI"],
    ["proofmark check --format github --output sarif=proofmark.sarif", "Annotations, a job summary and SARIF"],
    ["git diff | proofmark check --diff -", "A patch"],
  ],
  async run(args, context) {
    const { format, mistake, attestation, files, options } = destinationsOf(args);
    try {
      await files.prepare();
      if (mistake) throw mistake;
      const report = await check({
        ...(await changeOptions(args, context)),
        session: args.get("session"),
        static: args.has("static"),
        proveTests: args.has("prove-tests"),
        results: args.all("results"),
        reviews: args.all("review"),
        manifest: args.get("manifest"),
        onProgress: context.progress,
        acceptPolicyChange: args.get("accept-policy-change"),
        attest: attestation ? { file: attestation, key: args.get("key") } : undefined,
      });
      for (const warning of await files.write(report)) process.stderr.write(`warning: ${warning}\n`);
      const fails = report.verdict === "blocked" && report.policy.mode === "enforce";
      const text = () => formatReport(report, format, { ...options, color: context.color });
      return { exitCode: fails ? 1 : 0, json: report, text };
    } catch (error) {
      if (!context.signal.aborted) await tell(error, format, files);
      throw error;
    }
  },
  refused(args, error) {
    const { format, files } = destinationsOf(args);
    return tell(error, format, files);
  },
};

function destinationsOf(args: Arguments) {
  const asked = outputsOf(args);
  const summary = asked.format === "github" ? process.env.GITHUB_STEP_SUMMARY : undefined;
  const options = { version, acceptFlags: sameChange(args) };
  return { ...asked, options, files: new ReportFiles({ ...asked, summary }, options) };
}

/** Stderr gets every error, but a forge shows only the files and stdout. */
async function tell(error: unknown, format: Format, files: ReportFiles): Promise<void> {
  const failure =
    error instanceof ProofmarkError
      ? error
      : { code: "INTERNAL", message: maskSecrets(messageOf(error)), help: "Run the command again." };
  await files.fail(failure);
  if (format !== "text" && format !== "json") process.stdout.write(formatFailure(failure, format, { version }));
}
