import { ProofmarkError, type ShellCommand, shellCommands } from "@proofmark/core";

const MAX_COMMANDS = 5000;
const MAX_WORDS = 50_000;
/** `shellCommands` drops what lies deeper than about these, and does not say so. */
const MAX_BRACKET_DEPTH = 250;
const MAX_SHELL_DEPTH = 5;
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
  if (bracketDepth(script) > MAX_BRACKET_DEPTH) throw tooComplex(`nests more than ${MAX_BRACKET_DEPTH} brackets`);
  const commands = shellCommands(script);
  if (commands.some((command, at) => wasCutOff(command, commands[at + 1])))
    throw tooComplex(`nests \`eval\` and \`sh -c\` more than ${MAX_SHELL_DEPTH} deep`);
  if (commands.length > MAX_COMMANDS) throw tooComplex(`holds more than ${MAX_COMMANDS} commands`);
  if (
    commands.reduce((sum, { words, wrappers, writes }) => sum + words.length + wrappers.length + writes.length, 0) >
    MAX_WORDS
  )
    throw tooComplex(`holds more than ${MAX_WORDS} words outside quotes and here-documents`);
  return commands;
}

function bracketDepth(script: string): number {
  let [depth, deepest] = [0, 0];
  for (const [bracket] of script.matchAll(/[(){}]/g)) {
    depth = "({".includes(bracket) ? depth + 1 : Math.max(0, depth - 1);
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}

/** A deep command that runs a script, and is not followed by that script's commands. */
function wasCutOff({ words: [program = ""], scope }: ShellCommand, next: ShellCommand | undefined): boolean {
  const runsScript = /^eval$|(^|\/)(ba|z|da|k)?sh$/.test(program);
  return runsScript && scope.split("/").length > MAX_SHELL_DEPTH && !next?.scope.startsWith(`${scope}/`);
}

export function tooComplex(fault: string): ProofmarkError {
  return new ProofmarkError("COMMAND_TOO_COMPLEX", `The script was not judged: it ${fault}.`, {
    help: "Split it, or put its text in a file.",
  });
}
