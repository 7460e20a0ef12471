import type { Language } from "../../language";
import { type Entry, type Shape, stringOf, unwrap } from "../../shape";
import * as build from "../../shape-builders";
import type { SyntaxNode } from "../../tree";

const PLAIN_TEXT = /^(string_content|escape_sequence|nowdoc_string)$/;

export const shapes: Language["shapes"] = {
  name: build.name,
  variable_name: (node) => ({ is: "name", name: node.text.slice(1) }),
  // Importing a class in place of spelling out its namespace changes nothing.
  qualified_name: (node) => wrapping(node.namedChildren.at(-1)),
  null: build.literal(null),
  boolean: (node) => ({ is: "literal", value: node.text.toLowerCase() === "true" }),
  ...build.forTypes("integer float", build.number),
  ...build.forTypes<build.ShapeOf>("string encapsed_string", (node) =>
    isPlain(node) ? build.quoted(node.text.slice(1, -1)) : undefined,
  ),
  ...build.forTypes<build.ShapeOf>("heredoc nowdoc", (node) => {
    const body = node.child("value");
    return body && isPlain(body) ? build.quoted(body.text.trim()) : undefined;
  }),
  annotation_text: (node) => build.quoted(node.text),
  array_creation_expression: array,
  array_element_initializer: (node) => (keyOf(node) ? undefined : build.wrapper(node)),
  ...build.forTypes("parenthesized_expression error_suppression_expression", build.wrapper),
  cast_expression: (node) => wrapping(node.child("value")),
  ...build.forTypes("member_access_expression nullsafe_member_access_expression", member),
  ...build.forTypes("class_constant_access_expression scoped_property_access_expression", classMember),
  ...build.forTypes(
    "function_call_expression member_call_expression nullsafe_member_call_expression scoped_call_expression",
    call,
  ),
  ...build.forTypes("object_creation_expression attribute", construction),
  binary_expression: build.binary,
  unary_op_expression: build.unary,

  ...build.forTypes("function_definition method_declaration anonymous_function arrow_function", func),
  ...build.forTypes("class_declaration interface_declaration trait_declaration enum_declaration", build.namedType),
  anonymous_class: () => ({ is: "type", name: "class@anonymous" }),
  assignment_expression: (node) => binding(node.child("left"), node.child("right")),
  property_element: (node) => binding(node.child("name"), node.child("default_value")),
  enum_case: (node) => binding(node.child("name"), node.child("value")),
  const_element: (node) => binding(node.namedChildren[0], node.namedChildren[1]),

  ...build.forTypes("compound_statement colon_block", build.block),
  ...build.forTypes("if_statement else_if_clause conditional_expression", conditional),
  ...build.forTypes(
    "case_statement default_statement match_conditional_expression match_default_expression",
    build.switchCase,
  ),
  foreach_statement: (node) => ({ is: "loop", over: node.namedChildren[0], body: node.child("body") }),
  ...build.forTypes("for_statement while_statement", build.conditionalLoop),
  do_statement: (node) => ({ is: "loop", body: node.child("body") }),
  try_statement: attempt,
  return_statement: build.exit("return"),
  throw_expression: build.exit("throw"),
  ...build.forTypes("break_statement continue_statement", build.exit("jump")),
  exit_statement: (node) => ending(node.namedChildren[0]),
  namespace_use_clause: use,
};

function isPlain(node: SyntaxNode): boolean {
  return node.namedChildren.every(({ type }) => PLAIN_TEXT.test(type));
}

function wrapping(inner: SyntaxNode | undefined): Shape | undefined {
  return inner && { is: "wrapper", inner };
}

function keyOf(element: SyntaxNode): SyntaxNode | undefined {
  return element.childOfType("=>") && element.namedChildren[0];
}

function array(node: SyntaxNode): Shape {
  const items = node.namedChildren;
  if (!items.some(keyOf)) return { is: "list", items };
  const entries = items.map((item, index) => ({
    key: stringOf(keyOf(item)) ?? keyOf(item)?.text ?? String(index),
    value: item.namedChildren.at(-1) ?? item,
  }));
  return { is: "record", entries };
}

function member(node: SyntaxNode): Shape | undefined {
  const [object, name] = [node.child("object"), node.child("name")];
  return object && name && { is: "member", object, name: name.text };
}

function classMember(node: SyntaxNode): Shape | undefined {
  const [object, written] = node.namedChildren;
  if (!object || !written) return undefined;
  const name = written.text.replace("$", "");
  if (name === "class") return wrapping(object);
  return object.type === "relative_scope" ? { is: "name", name } : { is: "member", object, name };
}

function argumentsOf(node: SyntaxNode): { args: SyntaxNode[]; named: Entry[] } {
  const [args, named]: [SyntaxNode[], Entry[]] = [[], []];
  for (const argument of node.childOfType("arguments")?.namedChildren ?? []) {
    const [key, value = argument] = [argument.child("name")?.text, argument.namedChildren.at(-1)];
    if (key) named.push({ key, value });
    else args.push(value);
  }
  return { args, named };
}

function call(node: SyntaxNode): Shape | undefined {
  const given = argumentsOf(node);
  const written = node.child("function");
  const receiver = node.child("object") ?? node.child("scope");
  if (!written) return { is: "call", name: node.child("name")?.text ?? "", receiver, ...given };
  const { shape } = unwrap(written);
  if (shape?.is !== "name") return { is: "call", name: "", receiver: written, ...given };
  return /^(die|exit)$/.test(written.text) ? ending(given.args[0]) : { is: "call", name: shape.name, ...given };
}

function construction(node: SyntaxNode): Shape | undefined {
  const [created] = node.namedChildren;
  const shape = created && unwrap(created).shape;
  return shape?.is === "name" ? { is: "call", name: shape.name, constructs: true, ...argumentsOf(node) } : undefined;
}

/** With a message in place of a status, the process ends with success too. */
function ending(status: SyntaxNode | undefined): Shape | undefined {
  return !status || status.text === "0" || stringOf(status) !== undefined ? { is: "exit", how: "halt" } : undefined;
}

function func(node: SyntaxNode): Shape {
  const parameters = node.child("parameters")?.namedChildren ?? [];
  return {
    is: "function",
    name: node.child("name")?.text,
    parameters: parameters.map((parameter) => parameter.child("name")?.text.replace(/^&?\$/, "") ?? ""),
    body: node.child("body"),
  };
}

function binding(target: SyntaxNode | undefined, value: SyntaxNode | undefined): Shape | undefined {
  if (target?.shape?.is !== "name") return undefined;
  return { is: "binding", name: target.shape.name, value, constant: target.type === "name" };
}

/** The grammar lists every `elseif` and the `else` side by side; each is the alternative of the one before it. */
function conditional(node: SyntaxNode): Shape | undefined {
  const condition = node.child("condition");
  const whenFalse =
    node.type === "else_if_clause"
      ? node.parent?.children.find(({ field, start }) => field === "alternative" && start >= node.end)
      : node.child("alternative");
  return condition && { is: "if", condition, whenTrue: node.child("body"), whenFalse };
}

function attempt(node: SyntaxNode): Shape | undefined {
  const body = node.child("body");
  const handlers = node.children
    .filter(({ type }) => type === "catch_clause")
    .map((clause) => ({
      body: clause.child("body"),
      // PHPUnit's failures are runtime exceptions.
      catchesFailures: /\b(Throwable|(Runtime|ExpectationFailed)?Exception|AssertionFailedError)\b(?!\\)/.test(
        clause.child("type")?.text ?? "",
      ),
    }));
  return body && { is: "try", body, handlers, rest: [node.childOfType("finally_clause")] };
}

function use(node: SyntaxNode): Shape | undefined {
  const group = node.parent?.parent?.childOfType("namespace_name");
  const from = [group?.text, node.namedChildren[0]?.text].filter(Boolean).join("\\");
  const name = from.slice(from.lastIndexOf("\\") + 1);
  return { is: "import", from, names: { [node.child("alias")?.text ?? name]: name } };
}
