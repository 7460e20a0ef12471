import { SyntaxNode } from "../../tree";
import { joinStrings } from "../jvm/joined-strings";

const POSTFIX = /^(call|navigation|index)_expression$/;
const DECLARATION = /^(class|object|function|property)_declaration$/;

/** Puts right what the grammar misreads without reporting an error. */
export function regroup(node: SyntaxNode): void {
  if (node.children.length === 0) return;
  if (node.type === "string_literal") splitTemplate(node);
  for (const child of node.children) regroup(child);
  const children = node.children.map((child) => liftedNot(child) ?? classFromInfix(child) ?? withArguments(child));
  node.children = [];
  for (const child of children) {
    const previous = node.children.at(-1);
    const loose = previous && DECLARATION.test(child.type) ? looseAnnotations(previous) : undefined;
    if (loose) node.children.pop();
    node.adopt(loose ? annotated(child, loose) : declarationIn(child));
  }
  joinStrings(node);
}

/** `place` is the node that the new one stands in for. */
function join(type: string, parts: readonly SyntaxNode[], place?: SyntaxNode): SyntaxNode {
  const [first] = parts as [SyntaxNode];
  const node = new SyntaxNode(
    first.file,
    undefined,
    type,
    place?.field,
    true,
    first.start,
    (parts.at(-1) ?? first).end,
  );
  for (const part of parts) node.adopt(part);
  return node;
}

/** The grammar leaves `$name` in a template's text, and breaks the text at each escape. */
function splitTemplate(string: SyntaxNode): void {
  if (!string.text.includes("$")) return;
  const { file, children } = string;
  string.children = [];
  let from = string.start + 1;
  const add = (type: string, end: number): void => {
    if (end > from) string.adopt(new SyntaxNode(file, string, type, undefined, true, from, end));
    from = end;
  };
  const addText = (end: number): void => {
    const offset = from;
    for (const { 0: name, index } of file.text.slice(from, end).matchAll(/(?<!\\)\$[A-Za-z_]\w*/g)) {
      add("template_text", offset + index);
      from += 1;
      add("identifier", offset + index + name.length);
    }
    add("template_text", end);
  };
  for (const interpolation of children.filter(({ type }) => type === "interpolation")) {
    addText(interpolation.start);
    string.adopt(interpolation);
    from = interpolation.end;
  }
  addText(string.end - 1);
}

/** `!a.isEmpty()` arrives as `(!a).isEmpty()`. */
function liftedNot(node: SyntaxNode): SyntaxNode | undefined {
  const [head, ...rest] = node.children;
  const [not, operand] = head?.children ?? [];
  const isPostfix = POSTFIX.test(node.type) || rest[0]?.type === "!!";
  if (!isPostfix || not?.type !== "!" || !operand) return undefined;
  return join("unary_expression", [not, join(node.type, [operand, ...rest])], node);
}

/** After an annotation, `open class Cart { }` can arrive as the infix call of a function named `class`. */
function classFromInfix(node: SyntaxNode): SyntaxNode | undefined {
  const [modifier, keyword, call] = node.type === "infix_expression" ? node.children : [];
  const name = call?.all(({ type }) => type === "identifier")[0];
  const body = call?.childOfType("annotated_lambda")?.childOfType("lambda_literal");
  if (!modifier || !keyword || !name || !body || !/^(class|object|interface)$/.test(keyword.text)) return undefined;
  const named = new SyntaxNode(name.file, undefined, name.type, "name", true, name.start, name.end);
  return join("class_declaration", [join("modifiers", [modifier]), keyword, named, join("class_body", body.children)]);
}

/** `@Suppress("x")` can arrive as a bare annotation on the expression `("x")`. */
function withArguments(node: SyntaxNode): SyntaxNode {
  const [annotation, value] = node.type === "annotated_expression" ? node.children : [];
  if (!annotation || value?.type !== "parenthesized_expression" || annotation.end !== value.start) return node;
  const type = annotation.childOfType("user_type");
  if (!type) return node;
  const invocation = join("constructor_invocation", [type, join("value_arguments", value.children)]);
  return join("annotation", [...annotation.children.slice(0, -1), invocation]);
}

/** The annotations of a statement that holds nothing else. */
function looseAnnotations(node: SyntaxNode): SyntaxNode[] | undefined {
  const parts = partsOf(node);
  return node.parent?.type !== "modifiers" && parts.every(({ type }) => type === "annotation") ? parts : undefined;
}

function partsOf(node: SyntaxNode): SyntaxNode[] {
  return node.type === "annotated_expression" ? node.children.flatMap(partsOf) : [node];
}

function declarationIn(node: SyntaxNode): SyntaxNode {
  const parts = partsOf(node);
  const last = parts.pop();
  return last && parts.length > 0 && DECLARATION.test(last.type) ? annotated(last, parts) : node;
}

function annotated(declaration: SyntaxNode, annotations: readonly SyntaxNode[]): SyntaxNode {
  const own = declaration.childOfType("modifiers");
  const modifiers = join("modifiers", [...annotations, ...(own?.children ?? [])]);
  return join(declaration.type, [modifiers, ...declaration.children.filter((child) => child !== own)]);
}
