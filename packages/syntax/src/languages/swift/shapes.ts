import type { Language } from "../../language";
import { type Shape, shapeAs } from "../../shape";
import * as build from "../../shape-builders";
import type { SyntaxNode } from "../../tree";
import { conditionalShapes } from "../swift-csharp/conditional-code";
import { implied } from "../swift-csharp/nodes";
import { call, labelled } from "./calls";

const OPERATORS: Readonly<Record<string, string>> = { "===": "==", "!==": "!=", ",": "&&", is: "instanceof" };
const PLAIN_TYPE = /^:\s*(Bool|Int|Double|String)$/;

export const shapes: Language["shapes"] = {
  ...conditionalShapes,
  simple_identifier: (node) => ({ is: "name", name: unquoted(node) }),
  self_expression: build.name,
  nil: build.literal(null),
  boolean_literal: (node) => ({ is: "literal", value: node.text === "true" }),
  ...build.forTypes("integer_literal real_literal hex_literal oct_literal bin_literal", build.number),
  ...build.forTypes("line_string_literal multi_line_string_literal raw_string_literal", string),
  regex_literal: (node) => ({ is: "pattern", source: node.text.replace(/^#*\/|\/#{0,9}$/g, "") }),
  array_literal: build.list,
  dictionary_literal: (node) => ({ is: "record", entries: labelled(node.children).named }),
  tuple_expression: (node) => (node.children.length === 3 ? build.wrapper(node) : tuple(node)),
  ...build.forTypes("try_expression await_expression", effect),
  postfix_expression: (node) => (node.children[1]?.text === "!" ? build.wrapper(node) : undefined),
  as_expression: (node) => (node.children[1]?.text === "as?" ? undefined : build.wrapper(node)),
  prefix_expression: prefix,
  navigation_expression: member,
  ...build.forTypes("call_expression macro_invocation constructor_expression", call),
  ...build.forTypes("binary clauses check_expression", binary),
  clause,

  ...build.forTypes(
    `function_declaration protocol_function_declaration init_declaration deinit_declaration subscript_declaration
     macro_declaration`,
    declaredFunction,
  ),
  ...build.forTypes("lambda_literal computed_property", closure),
  ...build.forTypes("class_declaration protocol_declaration typealias_declaration", build.namedType),
  ...build.forTypes("property_declaration protocol_property_declaration", property),
  enum_entry: (node) => ({ is: "binding", name: node.child("name")?.text ?? "", value: undefined }),
  assignment,

  statements: build.block,
  if_statement: ({ children: [, condition, whenTrue, , whenFalse] }) =>
    condition && { is: "if", condition, whenTrue, whenFalse },
  guard_statement: ({ children: [, condition, , whenFalse] }) => condition && { is: "if", condition, whenFalse },
  switch_entry: build.switchCase,
  for_statement: (node) => ({ is: "loop", over: after(node, "in"), body: node.childOfType("body") }),
  while_statement: ({ children: [, condition, body] }) => ({ is: "loop", condition, body }),
  repeat_while_statement: (node) => ({ is: "loop", body: node.childOfType("body") }),
  do_statement: attempt,
  control_transfer_statement: transfer,
  import_declaration: (node) => ({ is: "import", from: node.childOfType("identifier")?.text.split(".")[0] ?? "" }),
};

function unquoted(identifier: SyntaxNode): string {
  return identifier.text.replaceAll("`", "");
}

function after({ children }: SyntaxNode, token: string): SyntaxNode | undefined {
  const at = children.findIndex(({ type }) => type === token);
  return at === -1 ? undefined : children[at + 1];
}

function string(node: SyntaxNode): Shape | undefined {
  if (node.children.some(({ type }) => type.includes("interpolat"))) return undefined;
  const hashes = node.text.indexOf('"');
  const fence = hashes + (node.text.startsWith('"""', hashes) ? 3 : 1);
  return build.quoted(node.text.slice(fence, -fence));
}

function tuple({ children }: SyntaxNode): Shape {
  return { is: "list", items: children.filter((part, at) => part.named && children[at + 1]?.type !== ":") };
}

/** `try?` makes a nil of an error, so it does not have its operand's value. */
function effect({ children: [keyword, inner] }: SyntaxNode): Shape | undefined {
  return inner && keyword?.text !== "try?" ? { is: "wrapper", inner } : undefined;
}

/** `.name` keeps its dot, since it is no local name. */
function prefix(node: SyntaxNode): Shape | undefined {
  return node.children[0]?.text === "." ? build.name(node) : build.unary(node);
}

function member({ children }: SyntaxNode): Shape | undefined {
  const [object, name] = [children[0], children.at(-1)?.children.at(-1)];
  return object && name && { is: "member", object, name: unquoted(name) };
}

function binary({ children: [left, operator, right] }: SyntaxNode): Shape | undefined {
  return (
    left && operator && right && { is: "binary", operator: OPERATORS[operator.text] ?? operator.text, left, right }
  );
}

/** `let a = b` in a condition holds when `b` is not nil. */
function clause(node: SyntaxNode): Shape | undefined {
  const left = node.children.at(-1);
  if (!left || node.children[0]?.type !== "value_binding_pattern") return undefined;
  return { is: "binary", operator: "!=", left, right: implied("nil", node) };
}

function declaredFunction(node: SyntaxNode): Shape {
  const name = node.child("name") ?? node.childOfType("simple_identifier", "deinit", "subscript");
  return {
    is: "function",
    name: name && unquoted(name),
    parameters: node.children.filter(({ type }) => type === "parameter").map((one) => one.child("name")?.text ?? ""),
    body: node.childOfType("function_body", "computed_property"),
  };
}

function closure(node: SyntaxNode): Shape {
  const parameters = node.childOfType("lambda_function_type")?.all(({ type }) => type === "lambda_parameter") ?? [];
  return {
    is: "function",
    parameters: parameters.map((parameter) => parameter.child("name")?.text ?? parameter.text),
    body: node.childOfType("statements"),
  };
}

function property(node: SyntaxNode): Shape | undefined {
  const name = node.child("name")?.childOfType("simple_identifier");
  if (!name) return undefined;
  // Under a project's own type, a literal runs that type's initialiser.
  const isPlain = PLAIN_TYPE.test(node.childOfType("type_annotation")?.text ?? ": Int");
  const constant = isPlain && node.childOfType("value_binding_pattern")?.text === "let";
  const value = after(node, "=") ?? node.childOfType("computed_property");
  return { is: "binding", name: unquoted(name), value, constant };
}

function assignment({ children: [target, operator, value] }: SyntaxNode): Shape | undefined {
  const name = shapeAs(target?.children[0], "name")?.name;
  if (name === undefined || name === "_") return undefined;
  return { is: "binding", name, value: operator?.text === "=" ? value : undefined };
}

/** Assertions record their failure and throw nothing that a handler could drop. */
function attempt(node: SyntaxNode): Shape | undefined {
  const body = node.childOfType("body");
  const handlers = node.children
    .filter(({ type }) => type === "catch_block")
    .map((handler) => ({ body: handler.childOfType("body"), catchesFailures: false }));
  return body && handlers.length > 0 ? { is: "try", body, handlers } : undefined;
}

function transfer({ children: [keyword, value] }: SyntaxNode): Shape | undefined {
  // `return XCTFail()` ends the test loudly.
  if (/^(XCTFail|fail)$/.test(shapeAs(value, "call")?.name ?? "")) return undefined;
  if (keyword?.text === "throw" || keyword?.text === "return") return { is: "exit", how: keyword.text };
  return keyword?.text === "yield" ? undefined : { is: "exit", how: "jump" };
}
