import type { Language } from "../../language";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { nodeAt, withChildren } from "./nodes";

const MAX_LENGTH = 400;

export const conditionShapes: Language["shapes"] = {
  build_flag: ({ text }) => (/^(true|false)$/.test(text) ? { is: "literal", value: text === "true" } : undefined),
  build_not: ({ namedChildren: [, operand] }) => operand && { is: "not", operand },
  build_group: ({ children: [inner] }) => inner && { is: "wrapper", inner },
  build_binary: ({ children: [left, operator, right] }) =>
    left && operator && right && { is: "binary", operator: operator.text, left, right },
};

/** The condition of an `#if` as nodes. Whatever is not `!`, `&&`, `||` or parentheses is one opaque flag. */
export function buildCondition(file: SourceFile, from: number, to: number): SyntaxNode {
  const written = file.text.slice(from, to);
  const text = written.trim();
  const start = from + written.length - written.trimStart().length;
  const end = start + text.length;
  const made = (type: string, ...children: SyntaxNode[]) => withChildren(nodeAt(file.root, type, start, end), children);
  const token = (at: number, length: number) => nodeAt(file.root, "build_operator", at, at + length);
  if (text.length > MAX_LENGTH) return made("build_flag");

  const split = outsideParentheses(text, "||") ?? outsideParentheses(text, "&&");
  if (split !== undefined) {
    const at = start + split;
    return made("build_binary", buildCondition(file, start, at), token(at, 2), buildCondition(file, at + 2, end));
  }
  if (text.startsWith("!")) return made("build_not", token(start, 1), buildCondition(file, start + 1, end));
  const isGroup = text.startsWith("(") && text.endsWith(")");
  return isGroup ? made("build_group", buildCondition(file, start + 1, end - 1)) : made("build_flag");
}

function outsideParentheses(text: string, operator: string): number | undefined {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    if (depth === 0 && text.startsWith(operator, at)) return at;
    depth += Number(text[at] === "(") - Number(text[at] === ")");
  }
  return undefined;
}
