import { ProofmarkError, type ShellCommand, shellCommands } from "@proofmark/core";

const MAX_COMMANDS = 5000;
const MAX_WORDS = 50_000;
/** Counted before parsing, and so in quotes and here-documents too. Each may cost the parser a node. */
const COSTLY: readonly [RegExp, number, string][] = [
  [/\$\(|`/, 10_000, "backticks and `$(`"],
  [/[;&|(<>\n]/, 100_000, "lines, brackets and operators"],
  [/[ \t]+/, 150_000, "words"],
];

/** Throws `COMMAND_TOO_COMPLEX`: half of a script says nothing about the whole. */
export function commandsWithinLimits(script: string): ShellCommand[] {
  for (const [mark, limit, name] of COSTLY) {
    if (script.length > limit && script.split(mark, limit + 2).length > limit + 1)
      throw tooComplex(`holds more than ${limit} ${name}`);
  }
  const commands = shellCommands(script, (fault) => {
    throw tooComplex(fault);
  });
  if (commands.length > MAX_COMMANDS) throw tooComplex(`holds more than ${MAX_COMMANDS} commands`);
  if (
    commands.reduce((sum, { words, wrappers, writes }) => sum + words.length + wrappers.length + writes.length, 0) >
    MAX_WORDS
  )
    throw tooComplex(`holds more than ${MAX_WORDS} words outside quotes and here-documents`);
  return commands;
}

export function tooComplex(fault: string): ProofmarkError {
  return new ProofmarkError("COMMAND_TOO_COMPLEX", `The script was not judged: it ${fault}.`, {
    help: "Split it, or put its text in a file.",
  });
}
