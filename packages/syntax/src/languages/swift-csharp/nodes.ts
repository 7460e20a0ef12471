import { SyntaxNode } from "../../tree";

/** A node that the grammar does not make. */
export function nodeAt(parent: SyntaxNode, type: string, start: number, end: number): SyntaxNode {
  return new SyntaxNode(parent.file, parent, type, undefined, true, start, end);
}

/** Stands for a value that the code implies and does not spell, as `Single` implies a length of one. */
export function implied(type: string, at: SyntaxNode): SyntaxNode {
  return nodeAt(at, type, at.end, at.end);
}

export function withChildren(node: SyntaxNode, children: readonly SyntaxNode[]): SyntaxNode {
  node.children = [];
  for (const child of children) node.adopt(child);
  return node;
}

/** A new node around some neighbours. The caller puts it in their place. */
export function grouped(type: string, children: readonly [SyntaxNode, ...SyntaxNode[]]): SyntaxNode {
  const [first] = children;
  return withChildren(nodeAt(first.parent ?? first, type, first.start, (children.at(-1) ?? first).end), children);
}
