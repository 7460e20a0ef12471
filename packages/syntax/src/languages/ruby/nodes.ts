import { shapeAs } from "../../shape";
import { SyntaxNode } from "../../tree";

const HOLDS_STATEMENTS = /^(program|body_statement|block_body|then|else|do|begin|ensure)$/;

/** Gives one node to things that belong together but have none in the grammar. It is not part of the tree. */
export function grouped(type: string, parent: SyntaxNode, children: SyntaxNode[]): SyntaxNode {
  const [start, end] = [children[0]?.start ?? parent.start, children.at(-1)?.end ?? parent.start];
  const node = new SyntaxNode(parent.file, parent, type, undefined, true, start, end);
  node.children = children;
  return node;
}

/** Whether it is there for its effect, and not as a part of an expression. */
export function isStatement({ parent, field }: SyntaxNode): boolean {
  if (!parent) return false;
  if (parent.type === "binary") return field === "right" && isShortCircuit(parent);
  return HOLDS_STATEMENTS.test(parent.type) || (parent.type.endsWith("_modifier") && field === "body");
}

/** `ready or skip`. */
export function isShortCircuit(node: SyntaxNode): boolean {
  return /^(and|or|&&|\|\|)$/.test(node.child("operator")?.type ?? "") && isStatement(node);
}

/** What is between a call's parentheses, with keyword pairs in their places and without the block. */
export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  const given = call.child("arguments")?.namedChildren ?? [];
  return given.filter(({ type }) => type !== "heredoc_body" && type !== "block_argument");
}

export function blockOf(call: SyntaxNode): SyntaxNode | undefined {
  return call.child("block");
}

/** What a block or a lambda ends with; any other node as it is. */
export function resultOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const func = shapeAs(node, "function");
  return func ? func.body?.namedChildren.findLast(({ type }) => type !== "heredoc_body") : node;
}
