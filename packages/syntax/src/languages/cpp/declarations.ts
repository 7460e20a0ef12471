import type { FunctionShape, Shape } from "../../shape";
import type { SyntaxNode } from "../../tree";

/** The declarators from the outside in, as in `*name[3]`, ending with the name. */
function layersOf(declarator: SyntaxNode | undefined): SyntaxNode[] {
  if (!declarator) return [];
  const inner = declarator.type.endsWith("declarator")
    ? (declarator.child("declarator") ?? declarator.namedChildren.at(-1))
    : declarator.child("name");
  return [declarator, ...layersOf(inner)];
}

function nameOf(declarator: SyntaxNode | undefined): string | undefined {
  return layersOf(declarator).at(-1)?.text;
}

/** The parameters of a function, or the arguments of a macro that is followed by a block. */
export function parametersOf(definition: SyntaxNode): SyntaxNode[] {
  const lists = layersOf(definition.child("declarator")).map((layer) => layer.child("parameters"));
  return lists.find(Boolean)?.namedChildren ?? [];
}

export function functionNameOf(definition: SyntaxNode): string | undefined {
  return definition.type === "function_definition" ? nameOf(definition.child("declarator")) : undefined;
}

export function func(node: SyntaxNode): FunctionShape | undefined {
  if (node.type === "function_definition" && isNested(node)) return undefined;
  return {
    is: "function",
    name: functionNameOf(node),
    parameters: parametersOf(node).flatMap((parameter) => nameOf(parameter.child("declarator")) ?? []),
    body: node.child("body") ?? node.childOfType("try_statement"),
  };
}

/** Functions do not nest, so what looks like one in another is a macro with a block: a loop, or a section of a test. */
function isNested(definition: SyntaxNode): boolean {
  const scope = definition.closest(({ type }) => type === "compound_statement" || type === "field_declaration_list");
  const owner = scope?.type === "compound_statement" ? scope.parent : undefined;
  return owner !== undefined && !functionNameOf(owner)?.endsWith("TEST_SUITE");
}

/** A prototype counts as a value: as a function with no body, it would pass for a helper that checks nothing. */
export function declaration(node: SyntaxNode): Shape | undefined {
  const [declarator, ...others] = node.children.filter(({ field }) => field === "declarator");
  return declarator && others.length === 0 && !holdsCallback(declarator) ? binding(declarator, node) : undefined;
}

export function initialised(node: SyntaxNode): Shape | undefined {
  return node.parent && !node.parent.shape ? binding(node, node.parent) : undefined;
}

/** A callback takes its name from the node just above it. */
function holdsCallback(declarator: SyntaxNode): boolean {
  return declarator.child("value")?.shape?.is === "function";
}

function binding(declarator: SyntaxNode, statement: SyntaxNode): Shape | undefined {
  const name = nameOf(declarator);
  const value = declarator.child("value") ?? statement.child("default_value");
  const isConst = statement.children.some(({ type, text }) => type === "type_qualifier" && text.startsWith("const"));
  // `const char *p` may be pointed elsewhere, and a `const Flag f = true` is whatever its constructor makes of it.
  const isPlain =
    layersOf(declarator).length === 2 &&
    /^(primitive_type|placeholder_type_specifier|sized_type_specifier)$/.test(statement.child("type")?.type ?? "");
  if (name === undefined) return undefined;
  return {
    is: "binding",
    name,
    value: value?.type === "argument_list" ? undefined : value,
    constant: isConst && isPlain,
  };
}

export function typeDefinition(node: SyntaxNode): Shape | undefined {
  const name = nameOf(node.child("name") ?? node.child("declarator"));
  // `struct point *p` only mentions a type.
  return node.type.endsWith("_specifier") && !node.child("body") ? undefined : { is: "type", name: name ?? "" };
}
