import { createHash } from "node:crypto";
import type { Literal } from "../shape";
import type { SyntaxNode } from "../tree";

const LAYOUT = new Set([";", ",", "\n", ""]);
const WORD = /^(?:["/]\S|"\s|[\p{L}\p{N}_$@])/u;
const MAX_WORD_LENGTH = 200;

/** `isWord`: a name or a literal, as opposed to a keyword or punctuation. */
type Out = (text: string, isWord?: boolean) => unknown;

type Omit = (node: SyntaxNode) => boolean;

/** The node's text without what a formatter would change: spacing, comments, quotes, commas, spare parentheses. */
export function canonical(node: SyntaxNode | undefined, omit?: Omit): string {
  const texts: string[] = [];
  if (node) emit(node, (text) => texts.push(text), omit);
  return texts.join(" ");
}

export function digestOf(node: SyntaxNode | undefined, omit?: Omit): string {
  return createHash("sha1").update(canonical(node, omit)).digest("base64url").slice(0, 16);
}

/** The distinct names and literals in a node. */
export function wordsOf(node: SyntaxNode | undefined, omit?: Omit): string[] {
  const words = new Set<string>();
  if (node) emit(node, (text, isWord) => isWord && words.add(text.slice(0, MAX_WORD_LENGTH)), omit);
  return [...words];
}

/** The literals in a node, in order. */
export function literalsOf(node: SyntaxNode | undefined): string[] {
  const literals: string[] = [];
  node?.each(({ shape, field }) => {
    if (shape?.is === "literal" && field !== "key") literals.push(spell(shape.value));
    else if (shape?.is === "pattern") literals.push(`/${shape.source}/`);
    return shape?.is !== "literal" && shape?.is !== "pattern";
  });
  return literals;
}

function spell(value: Literal): string {
  // Re-indenting a test re-indents its multi-line strings.
  return typeof value === "string" ? `"${value.replace(/\n[ \t]+/g, "\n")}"` : String(value);
}

function emit(node: SyntaxNode, out: Out, omit?: Omit): void {
  if (omit?.(node)) return;
  const { shape } = node;
  switch (shape?.is) {
    case "literal":
      out(spell(shape.value), true);
      return;
    case "name":
      out(shape.name, true);
      return;
    case "list":
      out("[");
      for (const item of shape.items) emit(item, out, omit);
      out("]");
      return;
    case "pattern":
      out(`/${shape.source}/`, true);
      return;
    case "wrapper": {
      const groups = shape.inner.shape?.is === "binary" && node.parent?.shape?.is === "binary";
      if (groups) out("(");
      emit(shape.inner, out, omit);
      if (groups) out(")");
      return;
    }
    case "function":
      if (shape.name || !shape.body) break;
      out(`fn(${shape.parameters.join(" ")})`);
      emit(shape.body, out, omit);
      return;
  }
  if (node.children.length === 0) {
    const text = node.named ? node.text.trim() : node.type;
    if (!LAYOUT.has(text)) out(text, node.named && WORD.test(text));
    return;
  }
  for (const child of node.children) {
    const key = child.field === "key" && child.shape?.is === "literal" ? String(child.shape.value) : undefined;
    if (key === undefined) emit(child, out, omit);
    else out(key, true);
  }
}
