import type { Language } from "../../language";

import * as build from "../../shape-builders";
import { SyntaxNode } from "../../tree";

// Nodes for things that the code means and the grammar has no node for: the statements of a Kotlin lambda, the
// arguments of `containsExactly` as one list, the method of a mock.

export const madeShapes: Language["shapes"] = {
  made_list: build.list,
  made_zero: build.literal(0),
  made_line: ({ text }) => ({ is: "literal", value: text.trim() }),
};

/** A node under `parent` that spans `parts`. They keep their own parents. */
export function made(type: string, parent: SyntaxNode, parts: readonly SyntaxNode[]): SyntaxNode {
  const start = Math.min(parts[0]?.start ?? parent.start, parts.at(-1)?.start ?? parent.start);
  const end = Math.max(parts[0]?.end ?? parent.end, parts.at(-1)?.end ?? parent.end);
  const node = new SyntaxNode(parent.file, parent, type, undefined, true, start, end);
  node.children = [...parts];
  return node;
}

/** Reads like `owner.name`; `at` is where the name is written or implied. */
export function memberOf(owner: SyntaxNode, name: string, at: SyntaxNode): SyntaxNode {
  return made("made_member", at, [owner, token(".", at), token(name, at)]);
}

/** Reads like `owner[key]`. */
export function elementOf(owner: SyntaxNode, key: SyntaxNode): SyntaxNode {
  return made("made_member", key, [owner, token("[", key), key, token("]", key)]);
}

function token(text: string, at: SyntaxNode): SyntaxNode {
  return new SyntaxNode(at.file, at, text, undefined, false, at.start, at.end);
}

/** Each line of a multi-line string that is neither blank nor a `#` comment. */
export function linesOf(string: SyntaxNode): SyntaxNode[] {
  const start = string.start + '"""'.length;
  return [...string.text.slice(3, -3).matchAll(/\S.*/g)]
    .filter(([line]) => !line.startsWith("#"))
    .map(({ 0: line, index }) => {
      const from = start + index;
      return new SyntaxNode(string.file, string, "made_line", undefined, true, from, from + line.length);
    });
}

/** The number that `isZero()` and `isPositive()` compare with. */
export function zeroAt(node: SyntaxNode): SyntaxNode {
  return new SyntaxNode(node.file, node, "made_zero", undefined, true, node.end, node.end);
}
