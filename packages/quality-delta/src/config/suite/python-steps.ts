import type { Unit } from "@proofmark/syntax";
import { statementsOf } from "../tools/build/statements";

/** A simple statement of a Python function. */
export interface Step {
  text: string;
  line: number;
  /** The conditions and loops around it, and those under which the function has left before it. */
  guards: string[];
}

const HEADER = /^(?:if|elif|else|for|while|try|except|finally|with|def)\b/;
const ALWAYS_ENTERED = /^(?:try|finally|with)\b/;
const LEAVES = /^(?:return|continue|break|raise)\b/;
const MAX_GUARDS = 20;

export function stepsOf({ line: first, endLine }: Unit, source: string): Step[] {
  const lines = source.split("\n").slice(first - 1, endLine);
  const statements = statementsOf(lines.join("\n"), "hash");
  const body = statements.slice(statements.findIndex(({ text }) => /^(?:async )?def /.test(text)) + 1);
  const steps: Step[] = [];
  let open: { indent: number; text: string }[] = [];
  let exits: string[] = [];
  for (const statement of body) {
    const indent = lines[statement.line - 1]?.search(/\S/) ?? 0;
    open = open.filter((block) => block.indent < indent).slice(-MAX_GUARDS);
    const [header, text] = HEADER.test(statement.text) ? splitHeader(statement.text) : ["", statement.text];
    if (header && !ALWAYS_ENTERED.test(header)) open.push({ indent, text: header });
    const around = open.map((block) => block.text);
    if (text) steps.push({ text, line: first + statement.line - 1, guards: [...exits, ...around] });
    if (LEAVES.test(text)) exits = [...exits, `unless ${around.join(" ")}`].slice(-MAX_GUARDS);
  }
  return steps;
}

/** A block may stand on the line of its header. */
function splitHeader(text: string): [header: string, rest: string] {
  const colon = text.endsWith(":") ? text.length - 1 : text.indexOf(": ");
  return colon < 0 ? [text, ""] : [text.slice(0, colon), text.slice(colon + 1).trim()];
}
