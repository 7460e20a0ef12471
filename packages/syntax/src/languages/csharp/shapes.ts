import type { Language } from "../../language";
import type { Shape } from "../../shape";
import * as build from "../../shape-builders";
import type { SyntaxNode } from "../../tree";
import { conditionalShapes } from "../swift-csharp/conditional-code";
import { argumentsIn, call, codeIn, member, simpleName } from "./calls";

const COLLECTION = /\]$|^(?:List|HashSet|Collection|Dictionary|TheoryData)\b/;
const CATCHES_FAILURES = /^(?:Exception|\w{0,20}Assert\w{0,20}Exception|(?:Xunit|Equal|True|False)Exception)$/;

export const shapes: Language["shapes"] = {
  ...conditionalShapes,
  ...build.forTypes<build.ShapeOf>("identifier generic_name", (node) => ({ is: "name", name: simpleName(node) })),
  null_literal: build.literal(null),
  zero: build.literal(0),
  one: build.literal(1),
  boolean_literal: (node) => ({ is: "literal", value: node.text === "true" }),
  ...build.forTypes("integer_literal real_literal", build.number),
  ...build.forTypes<build.ShapeOf>("string_literal character_literal", ({ text }) =>
    build.quoted(text.replace(/u8$/, "").slice(1, -1)),
  ),
  verbatim_string_literal: ({ text }) => build.quoted(text.slice(2, -1).replaceAll('""', '"')),
  raw_string_literal: (node) => build.quoted(node.childOfType("raw_string_content")?.text ?? ""),
  ...build.forTypes("initializer_expression collection_expression", items),
  ...build.forTypes("tuple_expression element_binding_expression", bracketed),
  ...build.forTypes("array_creation_expression implicit_array_creation_expression", initialised),
  ...build.forTypes("object_creation_expression implicit_object_creation_expression", creation),
  ...build.forTypes("parenthesized_expression await_expression arrow_expression_clause", build.wrapper),
  cast_expression: (node) => holding(node.child("value")),
  postfix_unary_expression: (node) => (node.children[1]?.type === "!" ? build.wrapper(node) : undefined),
  prefix_unary_expression: build.unary,
  ...build.forTypes("member_access_expression conditional_access_expression", member),
  invocation_expression: call,
  binary_expression: build.binary,
  ...build.forTypes("is_pattern_expression is_expression", pattern),

  ...build.forTypes(
    `method_declaration constructor_declaration destructor_declaration local_function_statement operator_declaration
     conversion_operator_declaration indexer_declaration lambda_expression anonymous_method_expression`,
    func,
  ),
  ...build.forTypes(
    "class_declaration struct_declaration record_declaration interface_declaration enum_declaration delegate_declaration",
    build.namedType,
  ),
  ...build.forTypes("field_declaration event_field_declaration", field),
  variable_declarator: (node) => (isField(node.parent?.parent) ? undefined : variable(node, node.parent?.parent)),
  ...build.forTypes("property_declaration event_declaration enum_member_declaration", property),
  assignment_expression: assignment,

  block: build.block,
  ...build.forTypes("if_statement conditional_expression", build.conditional),
  ...build.forTypes("switch_section switch_expression_arm", build.switchCase),
  foreach_statement: (node) => ({ is: "loop", over: node.child("right"), body: node.child("body") }),
  ...build.forTypes("for_statement while_statement", build.conditionalLoop),
  do_statement: (node) => ({ is: "loop", body: node.child("body") }),
  try_statement: attempt,
  return_statement: build.exit("return"),
  throw_statement: build.exit("throw"),
  ...build.forTypes("break_statement continue_statement", build.exit("jump")),
  using_directive: (node) => ({ is: "import", from: codeIn(node).at(-1)?.text ?? "" }),
};

export function hasModifier(declaration: SyntaxNode | undefined, modifier: string): boolean {
  return declaration?.children.some(({ type, text }) => type === "modifier" && text === modifier) ?? false;
}

function holding(inner: SyntaxNode | undefined): Shape | undefined {
  return inner && { is: "wrapper", inner };
}

function items(node: SyntaxNode): Shape {
  return { is: "list", items: codeIn(node) };
}

/** The grammar reads `[1, 2]` like the index of `a?[1, 2]`. */
function bracketed(node: SyntaxNode): Shape | undefined {
  const isIndex = node.parent?.type === "conditional_access_expression";
  return isIndex ? undefined : { is: "list", items: codeIn(node).flatMap((argument) => codeIn(argument).slice(-1)) };
}

function initialised(node: SyntaxNode): Shape | undefined {
  const initialiser = node.childOfType("initializer_expression");
  return initialiser && items(initialiser);
}

function creation(node: SyntaxNode): Shape | undefined {
  const [type, initialiser] = [node.child("type"), node.childOfType("initializer_expression")];
  const given = argumentsIn(node.childOfType("argument_list"));
  const setsProperties = codeIn(initialiser).some((item) => item.type === "assignment_expression");
  const isCollection = initialiser && !setsProperties && (!type || COLLECTION.test(simpleName(type)));
  if (isCollection) return items(initialiser);
  return type && { is: "call", name: simpleName(type), ...given };
}

/** `x is null`, `x is not null` and `x is T`. */
function pattern(node: SyntaxNode): Shape | undefined {
  const [left, written] = codeIn(node);
  const negated = written?.type === "negated_pattern";
  const tested = negated ? codeIn(written)[0] : written;
  const right = /^(constant|declaration|type)_pattern$/.test(tested?.type ?? "") ? codeIn(tested)[0] : tested;
  if (!left || !right || right.type.endsWith("_pattern") || right.type === "binary_expression") return undefined;
  const isValue = tested?.type === "constant_pattern" && right.shape?.is !== "name";
  if (isValue) return { is: "binary", operator: negated ? "!=" : "==", left, right };
  return negated ? undefined : { is: "binary", operator: "instanceof", left, right };
}

function func(node: SyntaxNode): Shape {
  const list = node.child("parameters");
  const parameters = list?.type === "implicit_parameter" ? [list] : codeIn(list);
  const keyword = node.childOfType("operator", "this");
  return {
    is: "function",
    name: node.child("name")?.text ?? keyword?.text,
    parameters: parameters.map(simpleName),
    body: node.child("body") ?? node.childOfType("block", "arrow_expression_clause", "accessor_list"),
  };
}

function isField(node: SyntaxNode | undefined): boolean {
  return node?.type.endsWith("field_declaration") ?? false;
}

/** The whole declaration is the binding, so that its modifiers and attributes belong to it. */
function field(node: SyntaxNode): Shape | undefined {
  const declarator = node.childOfType("variable_declaration")?.childOfType("variable_declarator");
  return declarator && variable(declarator, node);
}

function variable(declarator: SyntaxNode, declaration: SyntaxNode | undefined): Shape | undefined {
  const name = declarator.child("name")?.text;
  const value = declarator.childOfType("=") && codeIn(declarator).at(-1);
  const constant = hasModifier(declaration, "const") || hasModifier(declaration, "readonly");
  return name === undefined ? undefined : { is: "binding", name, value, constant };
}

function property(node: SyntaxNode): Shape {
  const value = node.child("value");
  return { is: "binding", name: simpleName(node), value, constant: value?.type === "arrow_expression_clause" };
}

function assignment(node: SyntaxNode): Shape | undefined {
  const target = node.child("left");
  if (target?.type !== "identifier" || /^(initializer_expression|attribute_argument)$/.test(node.parent?.type ?? "")) {
    return undefined;
  }
  return { is: "binding", name: target.text, value: node.childOfType("=") && node.child("right") };
}

function attempt(node: SyntaxNode): Shape | undefined {
  const body = node.child("body");
  const handlers = node.children
    .filter(({ type }) => type === "catch_clause")
    .map((clause) => {
      const caught = clause.childOfType("catch_declaration")?.child("type");
      const isBroad = !caught || CATCHES_FAILURES.test(simpleName(caught));
      return { body: clause.child("body"), catchesFailures: isBroad && !clause.childOfType("catch_filter_clause") };
    });
  return body && { is: "try", body, handlers, rest: [node.childOfType("finally_clause")] };
}
