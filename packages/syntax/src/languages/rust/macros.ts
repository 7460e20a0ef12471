import type { CallShape } from "../../shape";
import type { SyntaxNode } from "../../tree";

const LOOK_BACK = 80;

/** A macro's use that was left as tokens, on its own or among another macro's tokens. */
export function macroCall(node: SyntaxNode): CallShape | undefined {
  const isWhole = node.type === "macro_invocation";
  if (!isWhole && (node.type !== "token_tree" || node.parent?.type === "macro_invocation")) return undefined;
  const tokens = isWhole ? node.childOfType("token_tree") : node;
  const name = tokens && wordBefore(tokens);
  return tokens && name?.endsWith("!")
    ? { is: "call", name: name.slice(0, -1), args: tokens.namedChildren }
    : undefined;
}

/** The `allow` of `allow(..)`, or the `panic!` of `panic!(..)`. */
export function wordBefore({ file: { text }, start }: SyntaxNode): string {
  const before = text.slice(Math.max(0, start - LOOK_BACK), start).trimEnd();
  let from = before.length - Number(before.endsWith("!"));
  while (/\w/.test(before.charAt(from - 1))) from--;
  return before.slice(from);
}

/** The children of a token tree between its commas. */
export function argumentsOf(tokens: SyntaxNode | undefined): SyntaxNode[][] {
  const parts: SyntaxNode[][] = [[]];
  for (const token of tokens?.children.slice(1, -1) ?? []) {
    if (token.type === ",") parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter((part) => part.length > 0);
}

/** Whether this is a macro that was respelt as a call, a function or a module. */
export function isRespelt(node: SyntaxNode): boolean {
  return /^[\w:]+!/.test(node.file.text.slice(node.start, Math.min(node.end, node.start + 2 * LOOK_BACK)));
}
