import { maskSecrets, messageOf, ProofmarkError, printable } from "@proofmark/core";
import { preferQuickStart } from "@proofmark/syntax";
import { version } from "../package.json";
import { findCommand, parseArguments, unknownCommand } from "./arguments";
import type { Command, Context } from "./command";
import { helpFor, overview } from "./help";

interface Output {
  exitCode: number;
  stdout?: string;
  stderr?: string;
}

/** Never throws: every failure becomes a message and an exit code. */
export type Runner = (argv: readonly string[], context: Context) => Promise<Output>;

export function runnerOf(commands: readonly Command[]): Runner {
  preferQuickStart();
  return (argv, context) => run(commands, argv, context);
}

async function run(commands: readonly Command[], argv: readonly string[], context: Context): Promise<Output> {
  const words = argv[0] === "help" ? argv.slice(1) : argv;
  const command = findCommand(commands, words);
  // What follows `--` is another program's.
  const own = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
  if (argv.length === 0 || argv[0] === "help" || own.includes("--help") || own.includes("-h")) {
    return { exitCode: 0, stdout: command ? helpFor(command) : overview(commands) };
  }
  if (["--version", "-v", "-V"].includes(argv[0] ?? "")) return { exitCode: 0, stdout: `${version}\n` };

  // Decided before parsing, so that a mistake in the flags is reported as JSON too.
  const json = own.some(
    (word, at) => ["--json", "--format=json"].includes(word) || (word === "--format" && argv[at + 1] === "json"),
  );
  try {
    if (!command) throw unknownCommand(commands, argv);
    const outcome = await command.run(parseArguments(command, argv.slice(command.name.split(" ").length)), context);
    return { exitCode: outcome.exitCode, stdout: json ? toJson(outcome.json) : outcome.text() };
  } catch (error) {
    return failure(error, command, json);
  }
}

function failure(error: unknown, command: Command | undefined, json: boolean): Output {
  const { code, message, help } = error instanceof ProofmarkError ? error : unexpected(error);
  const exitCode = (code !== "USAGE" && command?.exitCodeFor?.(error)) || 2;
  if (json) return { exitCode, stdout: toJson({ error: { code, message, help } }) };
  return { exitCode, stderr: `error[${code}]: ${printable(message)}\nhelp: ${printable(help)}\n` };
}

function unexpected(error: unknown): ProofmarkError {
  return new ProofmarkError("INTERNAL", `Proofmark failed, and judged nothing: ${maskSecrets(messageOf(error))}`, {
    help: "Run the command again. If it fails in the same way, please report it as a bug.",
  });
}

function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
