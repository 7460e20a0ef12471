import { maskSecrets, messageOf, ProofmarkError, printable } from "@proofmark/core";
import { inert, inertJson } from "@proofmark/gate";
import { preferQuickStart } from "@proofmark/syntax";
import { version } from "../package.json";
import { familyOf, findCommand, parseArguments, salvageArguments, unknownCommand } from "./arguments";
import type { Arguments, Command, Context } from "./command";
import { helpFor, helpForFamily, overview } from "./help";

const OUTSIDE_A_REPOSITORY = "Run the command in a repository, or name one with `--repo DIR`.";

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
    const [word = "", family] = [words[0], familyOf(commands, words[0])];
    if (command) return { exitCode: 0, stdout: helpFor(command) };
    return { exitCode: 0, stdout: family.length > 0 ? helpForFamily(word, family) : overview(commands) };
  }
  if (["version", "--version", "-v", "-V"].includes(argv[0] ?? "")) return { exitCode: 0, stdout: `${version}\n` };

  // Decided before parsing, so that a mistake in the flags is reported as JSON too.
  const json = own.some(
    (word, at) => ["--json", "--format=json"].includes(word) || (word === "--format" && argv[at + 1] === "json"),
  );
  let args: Arguments | undefined;
  try {
    if (!command) throw unknownCommand(commands, argv);
    args = parseArguments(command, argv.slice(command.name.split(" ").length));
    const outcome = await command.run(args, context);
    return { exitCode: outcome.exitCode, stdout: json ? inertJson(outcome.json) : outcome.text() };
  } catch (error) {
    if (!args) await command?.refused?.(salvageArguments(own), error);
    return failure(error, command, json);
  }
}

function failure(error: unknown, command: Command | undefined, json: boolean): Output {
  const { code, message, help: usual } = error instanceof ProofmarkError ? error : unexpected(error);
  // The library also offers a patch, which only some commands take.
  const help = code === "NOT_A_REPOSITORY" && !command?.flags.diff ? OUTSIDE_A_REPOSITORY : usual;
  const exitCode = (code !== "USAGE" && command?.exitCodeFor?.(error)) || 2;
  if (json) return { exitCode, stdout: inertJson({ error: { code, message, help } }) };
  return { exitCode, stderr: inert(`error[${code}]: ${printable(message)}\nhelp: ${printable(help)}\n`) };
}

function unexpected(error: unknown): ProofmarkError {
  return new ProofmarkError("INTERNAL", `Proofmark failed, and judged nothing: ${maskSecrets(messageOf(error))}`, {
    help: "Run the command again. If it fails in the same way, please report it as a bug.",
  });
}
