import type { LineRange, SourceComment } from "@proofmark/core";
import type { SyntaxNode } from "../tree";

export function describeComment(node: SyntaxNode): SourceComment {
  const { line, endLine, file } = node;
  const column = node.start - file.lineSpan(line).start;
  return { text: node.text.trimEnd(), line, endLine, column, covers: coverageOf(node) };
}

/** The line of code that a comment is about: its own, or the next that has any. */
export function lineOfCode(comment: SyntaxNode): number {
  return sharesLine(comment) ? comment.line : (tokenAfter(comment.file.root, comment.end)?.line ?? comment.line);
}

function coverageOf(comment: SyntaxNode): LineRange {
  const { line, endLine, file } = comment;
  const token = tokenAfter(file.root, comment.end);
  if (!token || sharesLine(comment) || /^[)\]}]|^end$/.test(token.text)) return { line, endLine };

  let statement = token;
  while (isPartOfStatement(statement.parent, token)) statement = statement.parent;
  while (file.language.prefixes?.includes(statement.type)) {
    const next = firstEndingAfter(statement.parent?.children ?? [], statement.end);
    if (!next) break;
    statement = next;
  }
  return { line, endLine: statement.endLine };
}

function isPartOfStatement(node: SyntaxNode | undefined, token: SyntaxNode): node is SyntaxNode {
  return node?.parent !== undefined && node.start === token.start && (node.shape?.is !== "block" || token.text === "{");
}

/** Braces alone do not count, since JSX needs them around a comment. */
export function sharesLine({ file, start, end, line, endLine }: SyntaxNode): boolean {
  const before = file.text.slice(Math.max(file.lineSpan(line).start, start - 200), start);
  const after = file.text.slice(end, Math.min(file.lineSpan(endLine).end, end + 200));
  return !/^\s*(\{\s*\}\s*)?$/.test(before + after);
}

function tokenAfter(node: SyntaxNode, offset: number): SyntaxNode | undefined {
  let child = firstEndingAfter(node.children, offset);
  for (; child; child = firstEndingAfter(node.children, child.end)) {
    const token = child.children.length === 0 ? child : tokenAfter(child, offset);
    if (token && token.start >= offset && token.text.trim() !== "" && !closesJsxComment(token, offset)) return token;
  }
  return undefined;
}

function closesJsxComment(token: SyntaxNode, commentEnd: number): boolean {
  return token.start === commentEnd && token.text === "}";
}

function firstEndingAfter(nodes: readonly SyntaxNode[], offset: number): SyntaxNode | undefined {
  let low = 0;
  let high = nodes.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((nodes[middle]?.end ?? 0) > offset) high = middle;
    else low = middle + 1;
  }
  return nodes[low];
}
