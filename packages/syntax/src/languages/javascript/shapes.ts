import type { Language } from "../../language";
import { type Entry, type Shape, shapeAs, stringOf, unwrap } from "../../shape";
import * as build from "../../shape-builders";
import type { SyntaxNode } from "../../tree";

export const shapes: Language["shapes"] = {
  ...build.forTypes("identifier shorthand_property_identifier this", build.name),
  ...build.forTypes("null undefined", build.literal(null)),
  true: build.literal(true),
  false: build.literal(false),
  number: build.number,
  string: (node) => build.quoted(node.text.slice(1, -1)),
  template_string: (node) =>
    node.childOfType("template_substitution") ? undefined : build.quoted(node.text.slice(1, -1)),
  regex: (node) => ({ is: "pattern", source: node.child("pattern")?.text ?? "" }),
  array: build.list,
  object: (node) => ({ is: "record", entries: node.namedChildren.map(entry) }),
  ...build.forTypes(
    "parenthesized_expression await_expression as_expression satisfies_expression non_null_expression",
    build.wrapper,
  ),
  ...build.forTypes("member_expression subscript_expression", member),
  call_expression: call,
  binary_expression: (node) => shortCircuit(node) ?? build.binary(node),
  unary_expression: build.unary,

  ...build.forTypes(
    `arrow_function function_expression function_declaration generator_function generator_function_declaration
     method_definition`,
    func,
  ),
  ...build.forTypes(
    `class_declaration abstract_class_declaration interface_declaration enum_declaration type_alias_declaration
     internal_module`,
    build.namedType,
  ),
  variable_declarator: (node) =>
    binding(node.child("name"), node.child("value"), node.parent?.children[0]?.type === "const"),
  assignment_expression: (node) => binding(node.child("left"), node.child("right"), false),
  ...build.forTypes("field_definition public_field_definition", (node: SyntaxNode) =>
    binding(node.child("name") ?? node.child("property"), node.child("value"), false),
  ),

  statement_block: build.block,
  ...build.forTypes("if_statement ternary_expression", build.conditional),
  ...build.forTypes("switch_case switch_default", build.switchCase),
  for_in_statement: (node) => ({ is: "loop", over: node.child("right"), body: node.child("body") }),
  ...build.forTypes("for_statement while_statement", build.conditionalLoop),
  do_statement: (node) => ({ is: "loop", body: node.child("body") }),
  try_statement: attempt,
  return_statement: build.exit("return"),
  throw_statement: build.exit("throw"),
  ...build.forTypes("break_statement continue_statement", build.exit("jump")),
  ...build.forTypes("import_statement export_statement", importStatement),
};

function entry(node: SyntaxNode): Entry {
  const key = node.child("key") ?? node.child("name") ?? node;
  return { key: stringOf(key) ?? key.text, value: node.child("value") ?? node };
}

function member(node: SyntaxNode): Shape | undefined {
  const object = node.child("object");
  const name = node.child("property")?.text ?? stringOf(node.child("index"));
  return object && name !== undefined ? { is: "member", object, name } : undefined;
}

function call(node: SyntaxNode): Shape | undefined {
  const [written, given] = [node.child("function"), node.child("arguments")];
  if (!written || !given) return undefined;
  const args = given.type === "arguments" ? given.namedChildren : [given];
  const from = stringOf(args[0]);
  if (from !== undefined && (written.type === "import" || written.text === "require")) {
    return { is: "import", from, names: requiredNames(node.parent) };
  }
  const callee = unwrap(written);
  if (callee.shape?.is === "name") return { is: "call", name: callee.shape.name, args };
  if (callee.shape?.is !== "member") return { is: "call", name: "", receiver: callee, args };

  const { name, object } = callee.shape;
  if (name === "exit" && object.text === "process" && /^0?$/.test(args[0]?.text ?? ""))
    return { is: "exit", how: "halt" };
  const handler = name === "catch" ? shapeAs(args[0], "function") : undefined;
  if (handler) return { is: "try", body: object, handlers: [{ body: handler.body, catchesFailures: true }] };
  return { is: "call", name, receiver: object, args };
}

/** `ready && check()` as a statement is an `if`. */
function shortCircuit(node: SyntaxNode): Shape | undefined {
  const [condition, operator, body] = [node.child("left"), node.child("operator")?.text, node.child("right")];
  if (!condition || node.parent?.type !== "expression_statement") return undefined;
  if (operator === "&&") return { is: "if", condition, whenTrue: body };
  return operator === "||" ? { is: "if", condition, whenFalse: body } : undefined;
}

function func(node: SyntaxNode): Shape {
  const parameters = node.child("parameters") ?? node.child("parameter");
  const names = parameters?.all(
    ({ type }) => type === "identifier" || type === "shorthand_property_identifier_pattern",
  );
  const isDeclared = node.type.endsWith("_declaration") || node.type === "method_definition";
  return {
    is: "function",
    name: isDeclared ? node.child("name")?.text : undefined,
    parameters: names?.map(({ text }) => text) ?? [],
    body: node.child("body"),
  };
}

function binding(target: SyntaxNode | undefined, value: SyntaxNode | undefined, constant: boolean): Shape | undefined {
  // `exports.parse = ...` and `Cart.prototype.total = ...` declare things too.
  const isExport =
    target?.type === "member_expression" && /\b(exports|prototype)$/.test(target.child("object")?.text ?? "");
  const name = isExport ? target.child("property") : target;
  return name?.type.endsWith("identifier") ? { is: "binding", name: name.text, value, constant } : undefined;
}

function attempt(node: SyntaxNode): Shape | undefined {
  const [body, handler] = [node.child("body"), node.child("handler")];
  const handlers = handler ? [{ body: handler.child("body"), catchesFailures: true }] : [];
  return body && { is: "try", body, handlers, rest: [node.child("finalizer")] };
}

function importStatement(node: SyntaxNode): Shape | undefined {
  const from = stringOf(node.child("source"));
  if (from === undefined) return undefined;
  const names: Record<string, string> = {};
  node.childOfType("import_clause")?.each((part) => {
    const imported = part.type === "import_specifier" ? part.child("name")?.text : undefined;
    if (imported) names[part.child("alias")?.text ?? imported] = imported;
    else if (part.type === "identifier") names[part.text] = "*";
    return !imported;
  });
  return { is: "import", from, names };
}

function requiredNames(declarator: SyntaxNode | undefined): Record<string, string> {
  const target = declarator?.type === "variable_declarator" ? declarator.child("name") : undefined;
  if (target?.type !== "object_pattern") return target ? { [target.text]: "*" } : {};
  return Object.fromEntries(
    target.namedChildren.map((part) => [(part.child("value") ?? part).text, (part.child("key") ?? part).text]),
  );
}
