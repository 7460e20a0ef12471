import type { SyntaxNode } from "../../tree";

/** A `def` or a `class` with its decorators. */
export function isDefinition({ type, parent }: SyntaxNode): boolean {
  return type.endsWith("_definition") && parent?.type !== "decorated_definition";
}

/** The `def` or `class` under any decorators. */
export function definitionOf(node: SyntaxNode): SyntaxNode {
  return node.child("definition") ?? node;
}

export function nameOf(node: SyntaxNode): string {
  return definitionOf(node).child("name")?.text ?? "";
}

/** The expressions after each `@`. */
export function decoratorsOf(node: SyntaxNode): SyntaxNode[] {
  return node.children.flatMap((child) => (child.type === "decorator" ? child.namedChildren : []));
}

export function parametersOf(func: SyntaxNode): string[] {
  return (func.child("parameters")?.namedChildren ?? []).flatMap(
    (parameter) => parameter.all(({ type }) => type === "identifier")[0]?.text ?? [],
  );
}

/** The functions and classes that a module or a class body declares directly. */
export function membersOf(body: SyntaxNode | undefined): SyntaxNode[] {
  return body?.children.filter(isDefinition) ?? [];
}

export function isInFunction(node: SyntaxNode): boolean {
  return node.closest(({ type }) => type === "function_definition") !== undefined;
}
