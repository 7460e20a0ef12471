import type { Command } from "./command";

/** Each section of the overview, by its commands' first words. Any other command is in the first. */
const SECTIONS = {
  "Judge a change:": [],
  "Set up:": ["init", "doctor", "uninstall"],
  "In an agent's session:": ["begin", "clear", "handoff", "judge"],
  "Rules and reviews:": ["rules", "manifest", "review"],
  "Verification and the record:": ["verify", "citations", "audit"],
};

export function overview(commands: readonly Command[]): string {
  const sections = Object.entries<string[]>(SECTIONS);
  const sectionOf = ({ name }: Command) =>
    Math.max(
      0,
      sections.findIndex(([, words]) => words.includes(name.replace(/ .*/, ""))),
    );
  const width = Math.max(...commands.map(({ name }) => name.length));
  const rowsOf = (at: number) => commands.filter((command) => sectionOf(command) === at);
  return [
    "Tells you whether a code change is done, and what was not checked.",
    "Usage: proofmark COMMAND [FLAGS]",
    ...sections.map(([title], at) =>
      table(
        title,
        rowsOf(at).map(({ name, summary }) => [name.padEnd(width), summary]),
      ),
    ),
    table("Examples:", [
      ["proofmark check", "Judge this branch and its uncommitted work"],
      ["proofmark check --help", "Show one command's flags and examples"],
      ["proofmark --version", "Show the version"],
    ]),
    "Exit codes: 0 pass, 1 blocked, 2 could not judge.\n",
  ].join("\n\n");
}

export function helpForFamily(word: string, family: readonly Command[]): string {
  return [
    `Usage: proofmark ${word} COMMAND [FLAGS]`,
    table(
      "Commands:",
      family.map(({ name, summary }) => [name, summary]),
    ),
    `Run \`proofmark ${word} COMMAND --help\` for its flags and examples.\n`,
  ].join("\n\n");
}

export function helpFor({ name, operand, needsOperand, summary, flags, examples, exitCodes }: Command): string {
  const operands = needsOperand ? ` ${operand}` : ` [${operand}]`;
  return [
    `${summary}.`,
    `Usage: proofmark ${name} [FLAGS]${operand ? operands : ""}`,
    table(
      "Flags:",
      Object.entries(flags).map(([flag, { value = "", short, alias, help }]) => [
        `--${flag}${alias ? `, --${alias}` : ""}${short ? `, -${short}` : ""} ${value}`,
        help,
      ]),
    ),
    `Examples:\n${examples.map(([line, purpose]) => `  # ${purpose}\n  ${line}`).join("\n")}`,
    `Exit codes: ${exitCodes}.\n`,
  ].join("\n\n");
}

function table(title: string, rows: readonly [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return [title, ...rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`)].join("\n");
}
