import type { Language } from "../../language";
import { type Shape, shapeAs } from "../../shape";
import * as build from "../../shape-builders";
import type { SyntaxNode } from "../../tree";
import { made, madeShapes } from "../jvm/made-nodes";
import { binary, catchesFailures, escaped, importOf, number } from "../jvm/values";
import { call, infixCall } from "./calls";

/** The grammar takes these for names. */
const KEYWORDS = new Map<string, Shape>([
  ["true", { is: "literal", value: true }],
  ["false", { is: "literal", value: false }],
  ["null", { is: "literal", value: null }],
  ["break", { is: "exit", how: "jump" }],
  ["continue", { is: "exit", how: "jump" }],
]);

export const shapes: Language["shapes"] = {
  ...madeShapes,
  identifier: (node) => KEYWORDS.get(node.text) ?? { is: "name", name: plain(node) },
  this_expression: build.name,
  ...build.forTypes("number_literal float_literal", number),
  ...build.forTypes("string_literal character_literal", (node: SyntaxNode) =>
    node.childOfType("interpolation", "identifier") ? undefined : escaped(node.text.slice(1, -1)),
  ),
  template_text: ({ text }) => escaped(text),
  interpolation: build.wrapper,
  multiline_string_literal: (node) =>
    node.childOfType("interpolation") ? undefined : { is: "literal", value: node.text.slice(3, -3) },
  collection_literal: build.list,
  ...build.forTypes("parenthesized_expression as_expression", build.wrapper),
  navigation_expression: member,
  call_expression: call,
  infix_expression: infixCall,
  binary_expression: binary,
  ...build.forTypes("in_expression is_expression", membership),
  unary_expression: (node) => (node.children[1]?.type === "!!" ? build.wrapper(node) : build.unary(node)),

  ...build.forTypes("function_declaration anonymous_function secondary_constructor getter setter", func),
  lambda_literal: lambda,
  ...build.forTypes("class_declaration object_declaration", build.namedType),
  companion_object: (node) => ({ is: "type", name: node.child("name")?.text ?? "Companion" }),
  type_alias: (node) => ({ is: "type", name: node.child("type")?.text ?? "" }),
  property_declaration: property,
  enum_entry: (node) => ({ is: "binding", name: plain(node.childOfType("identifier")), value: undefined }),
  assignment: (node) => {
    const name = shapeAs(node.child("left"), "name")?.name;
    const value = node.child("operator")?.text === "=" ? node.child("right") : undefined;
    return name === undefined ? undefined : { is: "binding", name, value };
  },

  block: build.block,
  if_expression: conditional,
  when_entry: build.switchCase,
  for_statement: (node) => ({ is: "loop", over: after(node, "in"), body: after(node, ")") }),
  while_statement: (node) => ({ is: "loop", condition: node.child("condition"), body: after(node, ")") }),
  do_while_statement: (node) => ({ is: "loop", body: after(node, "do") }),
  try_expression: attempt,
  return_expression: build.exit("return"),
  throw_expression: build.exit("throw"),
  import: (node) => {
    const [path, alias] = node.namedChildren;
    return importOf(path?.text.replaceAll("`", "") ?? "", node.childOfType("*") !== undefined, alias?.text);
  },
};

function plain(identifier: SyntaxNode | undefined): string {
  return identifier?.text.replaceAll("`", "") ?? "";
}

/** What follows a token; this grammar gives few parts a field name. */
function after({ children }: SyntaxNode, token: string): SyntaxNode | undefined {
  const at = children.findIndex(({ type }) => type === token);
  return at !== -1 && children[at + 1]?.named ? children[at + 1] : undefined;
}

function member({ children }: SyntaxNode): Shape | undefined {
  const [object] = children;
  return object && { is: "member", object, name: plain(children.at(-1)) };
}

function membership(node: SyntaxNode): Shape | undefined {
  const [left, token, right] = node.children;
  const operator = token?.text === "is" ? "instanceof" : token?.text;
  return left && right && operator ? { is: "binary", operator, left, right } : undefined;
}

function func(node: SyntaxNode): Shape {
  const name = node.child("name");
  const parameters = node.childOfType("function_value_parameters")?.children ?? [];
  return {
    is: "function",
    name: name && plain(name),
    parameters: parameters.filter(({ type }) => type === "parameter").map((one) => plain(one.children[0])),
    body: node.childOfType("function_body")?.namedChildren[0] ?? node.childOfType("block"),
  };
}

function lambda(node: SyntaxNode): Shape {
  const declared = node.childOfType("lambda_parameters");
  const parameters = declared?.all(({ type }) => type === "variable_declaration").map((one) => plain(one.children[0]));
  const statements = node.children.filter((child) => child !== declared && child.type !== "->");
  return { is: "function", parameters: parameters ?? [], body: made("block", node, statements) };
}

function property(node: SyntaxNode): Shape | undefined {
  const variable = node.childOfType("variable_declaration");
  const constant = node.childOfType("val") !== undefined;
  return (
    variable && { is: "binding", name: plain(variable.childOfType("identifier")), value: after(node, "="), constant }
  );
}

function conditional(node: SyntaxNode): Shape | undefined {
  const condition = node.child("condition");
  return condition && { is: "if", condition, whenTrue: after(node, ")"), whenFalse: after(node, "else") };
}

function attempt(node: SyntaxNode): Shape | undefined {
  const body = node.childOfType("block");
  const handlers = node.children
    .filter(({ type }) => type === "catch_block")
    .map((clause) => ({ body: clause.childOfType("block"), catchesFailures: catchesFailures(after(clause, ":")) }));
  return body && { is: "try", body, handlers, rest: [node.childOfType("finally_block")] };
}
