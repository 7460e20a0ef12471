import type { Command } from "./command";

export function overview(commands: readonly Command[]): string {
  return [
    "Tells you whether a code change is done, and what was not checked.",
    "Usage: proofmark COMMAND [FLAGS]",
    table(
      "Commands:",
      commands.map(({ name, summary }) => [name, summary]),
    ),
    table("Examples:", [
      ["proofmark check", "Judge this branch and its uncommitted work"],
      ["proofmark check --help", "Show one command's flags and examples"],
      ["proofmark --version", "Show the version"],
    ]),
    "Exit codes: 0 pass, 1 blocked, 2 could not judge.\n",
  ].join("\n\n");
}

export function helpFor({ name, operand, summary, flags, examples, exitCodes }: Command): string {
  return [
    `${summary}.`,
    `Usage: proofmark ${name} [FLAGS]${operand ? ` [${operand}]` : ""}`,
    table(
      "Flags:",
      Object.entries(flags).map(([flag, { value = "", help }]) => [`--${flag} ${value}`, help]),
    ),
    `Examples:\n${examples.map(([line, purpose]) => `  # ${purpose}\n  ${line}`).join("\n")}`,
    `Exit codes: ${exitCodes}.\n`,
  ].join("\n\n");
}

function table(title: string, rows: readonly [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return [title, ...rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`)].join("\n");
}
