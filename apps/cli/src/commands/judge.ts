import fs from "node:fs";
import { decodeText } from "@proofmark/core";
import { formatRuling, judge, MARKS, MAX_DRAFT_BYTES, markVerdict } from "@proofmark/gate";
import { oneOf, usageError } from "../arguments";
import { COMMON_FLAGS, type Command } from "../command";
import { readInput } from "../input";

const UNREADABLE = {
  code: "DRAFT_UNREADABLE",
  what: "the draft",
  help: "Put the message, or with --command the command, on stdin.",
};

export const judgeCommand: Command = {
  name: "judge",
  operand: "FILE",
  summary: "Hold a message or a shell command on stdin to the written rules",
  flags: {
    command: { help: "It is a shell command. It is read, and never run" },
    model: {
      alias: "reviewer",
      value: "NAME",
      help: "Also ask this reviewer, such as claude, about the rules that no detector covers",
    },
    mark: { value: "WORD", help: `Record the verdict as wrong, for a person to review: ${MARKS.join(" or ")}` },
    reason: { value: "TEXT", help: "Why, for --mark" },
    ...COMMON_FLAGS,
  },
  exitCodes: "0 PASS or WARN, 1 VETO, 2 could not judge",
  examples: [
    ["echo 'git push --force' | proofmark judge --command", "A command"],
    ["proofmark judge --json < reply.md", "A message"],
  ],
  async run(args, context) {
    const [file = "-"] = args.operands;
    const [mark, reason] = [oneOf(args.get("mark"), MARKS, "mark"), args.get("reason")];
    if (mark && !reason) throw usageError("--mark needs a reason.", 'Add --reason "WHY".');
    if (file === "-" && process.stdin.isTTY) throw usageError("There is nothing to judge.", UNREADABLE.help);
    if (args.has("command") && /\s/.test(file) && !fs.existsSync(file))
      throw usageError(
        "--command takes no value.",
        "Put the command on stdin: echo 'COMMAND' | proofmark judge --command",
      );
    const bytes = await readInput(file, MAX_DRAFT_BYTES, UNREADABLE, context.signal);
    const text = decodeText(bytes) ?? bytes.toString().replaceAll("\0", "");
    const options = {
      text,
      isCommand: args.has("command"),
      model: args.get("model"),
      repo: args.get("repo"),
      signal: context.signal,
    };
    const result = mark && reason ? await markVerdict({ ...options, mark, reason }) : await judge(options);
    return { exitCode: result.verdict === "VETO" ? 1 : 0, json: result, text: () => formatRuling(result, context) };
  },
};
