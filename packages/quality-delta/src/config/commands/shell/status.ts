import { forEachChild, type SyntaxNode } from "unbash";

const QUIET_PROGRAMS = /^(?::|true|echo|printf|cat|tee|head|tail|sed|sort|sleep|continue|rm|touch|ls)$/;
const STATUS = /\$\{?\?|PIPESTATUS/;

export function wordsOf(node: SyntaxNode): string[] {
  if (node.type !== "Command" || !node.name) return [];
  return [node.name.value, ...node.args.map((arg) => (arg.type === "Word" ? arg.value : arg.text))];
}

/** Whether the node ends well whatever came before, and keeps no note of a failure. */
export function shrugs(node: SyntaxNode): boolean {
  switch (node.type) {
    case "Command": {
      const [program = "", ...args] = wordsOf(node);
      if (program === "exit" || program === "return") return args[0] === "0";
      // Writing to a file is how a CI step hands a failure to a later one.
      const leavesNote = node.redirects.some((to) => to.type === "Redirect" && to.operator === ">>");
      return QUIET_PROGRAMS.test(program.replace(/^(?:\/usr)?\/bin\//, "")) && !leavesNote;
    }
    case "Statement":
      return shrugs(node.command);
    case "Subshell":
    case "BraceGroup":
      return shrugs(node.body);
    case "CompoundList":
    case "AndOr":
      return node.commands.every(shrugs);
    default:
      return false;
  }
}

/** Whether the node may stop the script, or note a failure for later. */
export function reacts(node: SyntaxNode): boolean {
  let found = node.type === "Assignment" || /^(?:exit|return|die|fail|abort)$/.test(wordsOf(node)[0] ?? "");
  forEachChild(node, (child) => {
    found ||= reacts(child);
  });
  return found;
}

/** Whether the node may end the whole script with a failure, whatever is written round it. */
export function mayExit(node: SyntaxNode): boolean {
  const [program, status] = wordsOf(node);
  let found = program === "exit" && status !== "0";
  forEachChild(node, (child) => {
    found ||= node.type !== "Subshell" && mayExit(child);
  });
  return found;
}

/** The outcome of a command that has only one. */
export function constantOf(node: SyntaxNode | undefined): boolean | undefined {
  if (node?.type === "CompoundList") return constantOf(node.commands.at(-1)?.command);
  const [program = ""] = node ? wordsOf(node) : [];
  if (program === "false") return false;
  return /^(?:true|:|echo)$/.test(program) ? true : undefined;
}

export function readsStatus(code: string): boolean {
  return STATUS.test(code);
}

/** Whether `set` with these words turns an option on or off, as in `set -euo pipefail`. */
export function optionState(words: readonly string[], name: string, letter?: string): boolean | undefined {
  const word = words.findLast(
    (word, index) =>
      /^[-+][a-zA-Z]+$/.test(word) && (words[index + 1] === name || (letter !== undefined && word.includes(letter))),
  );
  return word?.startsWith("-");
}
