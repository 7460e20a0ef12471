import type { Language } from "../../language";
import { type Shape, shapeAs, stringOf, unwrap } from "../../shape";
import * as build from "../../shape-builders";
import type { SyntaxNode } from "../../tree";
import { asksForAnyError, comparisonBehind } from "./comparisons";

export const shapes: Language["shapes"] = {
  identifier: build.name,
  nil: build.literal(null),
  true: build.literal(true),
  false: build.literal(false),
  ...build.forTypes("int_literal float_literal", build.number),
  ...build.forTypes<build.ShapeOf>("interpreted_string_literal raw_string_literal rune_literal", (node) =>
    build.quoted(node.text.slice(1, -1)),
  ),
  // An example's expected output is written in comments.
  comment: (node) => build.quoted(node.text.replace(/^\/\/\s*((unordered )?output:)?/i, "").trim()),
  ...build.forTypes("composite_literal literal_value", composite),
  ...build.forTypes("parenthesized_expression literal_element type_assertion_expression", build.wrapper),
  type_conversion_expression: (node) => wrapping(node.child("operand")),
  selector_expression: (node) => member(node, node.child("field")?.text),
  index_expression: (node) => member(node, stringOf(node.child("index"))),
  call_expression: call,
  binary_expression: (node) => (asksForAnyError(node) ? undefined : (comparisonBehind(node) ?? build.binary(node))),
  unary_expression: (node) =>
    /^[&*]$/.test(node.child("operator")?.text ?? "") ? wrapping(node.child("operand")) : build.unary(node),

  ...build.forTypes("function_declaration method_declaration func_literal", func),
  ...build.forTypes("type_spec type_alias", build.namedType),
  ...build.forTypes("const_spec var_spec short_var_declaration assignment_statement", binding),

  ...build.forTypes("block statement_list", build.block),
  if_statement: (node) => {
    const shape = build.conditional(node);
    return shape?.is === "if" ? { ...shape, setup: node.child("initializer") } : undefined;
  },
  expression_case: expressionCase,
  ...build.forTypes("default_case type_case communication_case", build.switchCase),
  for_statement: loop,
  return_statement: build.exit("return"),
  ...build.forTypes("break_statement continue_statement", build.exit("jump")),
  import_spec: importSpec,
};

function wrapping(inner: SyntaxNode | undefined): Shape | undefined {
  return inner && { is: "wrapper", inner };
}

function member(node: SyntaxNode, name: string | undefined): Shape | undefined {
  const object = node.child("operand");
  return object && name !== undefined ? { is: "member", object, name } : undefined;
}

function composite(node: SyntaxNode): Shape {
  const items = (node.child("body") ?? node).namedChildren;
  if (items[0]?.type !== "keyed_element") return { is: "list", items };
  const entries = items.map((item) => ({ key: item.child("key")?.text ?? "", value: item.child("value") ?? item }));
  return { is: "record", entries };
}

function call(node: SyntaxNode): Shape | undefined {
  const written = node.child("function");
  if (!written) return undefined;
  const args = node.child("arguments")?.namedChildren ?? [];
  const [left, right] = args;
  const callee = unwrap(written);
  if (callee.shape?.is === "name") {
    const { name } = callee.shape;
    if (name === "panic") return { is: "exit", how: "throw" };
    return /^(string|u?int\d*|float\d+)$/.test(name) && !right ? wrapping(left) : { is: "call", name, args };
  }
  if (callee.shape?.is !== "member") return { is: "call", name: "", receiver: callee, args };

  const { name, object } = callee.shape;
  // A value's text stands for the value, so that `EqualError(t, err, ..)` and `err.Error() == ..` have one subject.
  if ((name === "Error" || name === "String") && !left) return wrapping(object);
  if (left && right && object.text === "errors" && (name === "Is" || name === "As")) {
    return { is: "binary", operator: name === "Is" ? "==" : "instanceof", left, right };
  }
  return { is: "call", name, receiver: object, args };
}

function func(node: SyntaxNode): Shape {
  const declared = [node.child("receiver"), node.child("parameters")].flatMap((list) => list?.namedChildren ?? []);
  const parameters = declared.flatMap(({ children }) => children.filter(({ type }) => type === "identifier"));
  return {
    is: "function",
    name: node.child("name")?.text,
    parameters: parameters.map(({ text }) => text),
    body: node.child("body"),
  };
}

/** Of `got, err := f()`, the first name stands for the result. */
function binding(node: SyntaxNode): Shape | undefined {
  const target = node.child("name") ?? node.child("left")?.namedChildren[0];
  const name = shapeAs(target?.type === "identifier" ? target : undefined, "name")?.name;
  if (name === undefined) return undefined;
  const isUpdate = (node.child("operator")?.text ?? "=") !== "=";
  const value = isUpdate ? undefined : (node.child("value") ?? node.child("right"))?.namedChildren[0];
  return { is: "binding", name, value, constant: node.type === "const_spec" };
}

/** A `switch` on nothing is a chain of conditions. */
function expressionCase(node: SyntaxNode): Shape {
  const [condition, ...others] = node.child("value")?.namedChildren ?? [];
  if (!condition || others.length > 0 || node.parent?.child("value")) return { is: "case" };
  return { is: "if", condition, whenTrue: node.childOfType("statement_list") };
}

function loop(node: SyntaxNode): Shape {
  const body = node.child("body");
  const header = node.namedChildren.find((child) => child !== body);
  if (header?.type === "range_clause") return { is: "loop", over: header.child("right"), body };
  return { is: "loop", condition: header?.type === "for_clause" ? header.child("condition") : header, body };
}

function importSpec(node: SyntaxNode): Shape | undefined {
  const from = stringOf(node.child("path"));
  if (from === undefined) return undefined;
  const lastSegment = from
    .replace(/[/.]v\d+$/, "")
    .split("/")
    .at(-1);
  return { is: "import", from, names: { [node.child("name")?.text ?? lastSegment ?? from]: "*" } };
}
