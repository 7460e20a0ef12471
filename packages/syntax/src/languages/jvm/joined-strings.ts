import { SyntaxNode } from "../../tree";

/**
 * Turns `(url + "was ") + "leaked"` into `url + ("was " + "leaked")`, in place. The two literals then count as one,
 * wherever a formatter broke the line.
 */
export function joinStrings(node: SyntaxNode): void {
  const [left, plus, last] = node.children;
  if (!left || !plus || !last || !isSum(node) || !isSum(left) || !isWritten(last)) return;
  const [first, firstPlus, middle] = left.children;
  if (!first || !firstPlus || !middle || !isWritten(middle)) return;
  const asLeft = new SyntaxNode(node.file, node, middle.type, "left", true, middle.start, middle.end);
  for (const child of middle.children) asLeft.adopt(child);
  const joined = new SyntaxNode(node.file, node, node.type, "right", true, middle.start, last.end);
  for (const part of [asLeft, plus, last]) joined.adopt(part);
  node.children = [];
  for (const part of [first, firstPlus, joined]) node.adopt(part);
}

function isSum({ type, children }: SyntaxNode): boolean {
  return type === "binary_expression" && children[1]?.type === "+";
}

function isWritten(node: SyntaxNode): boolean {
  return node.type === "string_literal" || (isSum(node) && node.namedChildren.every(isWritten));
}
