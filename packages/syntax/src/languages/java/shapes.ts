import type { Language } from "../../language";
import { type Shape, shapeAs } from "../../shape";
import * as build from "../../shape-builders";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { hasModifier } from "../jvm/annotations";
import { madeShapes } from "../jvm/made-nodes";
import { binary, catchesFailures, escaped, importOf, meaningOfCall, number } from "../jvm/values";

export const shapes: Language["shapes"] = {
  ...madeShapes,
  ...build.forTypes("identifier this", build.name),
  null_literal: build.literal(null),
  true: build.literal(true),
  false: build.literal(false),
  ...build.forTypes(
    `decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal
     decimal_floating_point_literal`,
    number,
  ),
  ...build.forTypes("string_literal character_literal", string),
  ...build.forTypes("array_initializer element_value_array_initializer", build.list),
  ...build.forTypes("array_creation_expression cast_expression", (node: SyntaxNode): Shape | undefined => {
    const inner = node.child("value");
    return inner && { is: "wrapper", inner };
  }),
  parenthesized_expression: build.wrapper,
  field_access: (node) => {
    const object = node.child("object");
    return object && { is: "member", object, name: node.child("field")?.text ?? "" };
  },
  method_invocation: call,
  object_creation_expression: (node) => ({
    is: "call",
    name: node.child("type")?.text.split("<")[0]?.split(".").at(-1) ?? "",
    args: node.child("arguments")?.namedChildren ?? [],
    constructs: true,
  }),
  binary_expression: binary,
  instanceof_expression: (node) => {
    const [left, right] = [node.child("left"), node.child("right")];
    return left && right && { is: "binary", operator: "instanceof", left, right };
  },
  unary_expression: build.unary,

  ...build.forTypes(
    "method_declaration constructor_declaration compact_constructor_declaration lambda_expression",
    func,
  ),
  ...build.forTypes(
    "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration",
    build.namedType,
  ),
  ...build.forTypes("variable_declarator enum_constant", declared),
  assignment_expression: (node) => {
    const name = shapeAs(node.child("left"), "name")?.name;
    const value = node.child("operator")?.text === "=" ? node.child("right") : undefined;
    return name === undefined ? undefined : { is: "binding", name, value };
  },

  ...build.forTypes("block constructor_body", build.block),
  ...build.forTypes("if_statement ternary_expression", build.conditional),
  ...build.forTypes("switch_block_statement_group switch_rule", build.switchCase),
  enhanced_for_statement: (node) => ({ is: "loop", over: node.child("value"), body: node.child("body") }),
  ...build.forTypes("for_statement while_statement", build.conditionalLoop),
  do_statement: (node) => ({ is: "loop", body: node.child("body") }),
  ...build.forTypes("try_statement try_with_resources_statement", attempt),
  return_statement: build.exit("return"),
  throw_statement: build.exit("throw"),
  ...build.forTypes("break_statement continue_statement yield_statement", build.exit("jump")),
  import_declaration: (node) => importOf(node.namedChildren[0]?.text ?? "", node.childOfType("asterisk") !== undefined),
};

function string({ text }: SyntaxNode): Shape {
  if (!text.startsWith('"""')) return escaped(text.slice(1, -1));
  return escaped(text.slice(text.indexOf("\n") + 1, -3).replace(/^[ \t]+/gm, ""));
}

function call(node: SyntaxNode): Shape {
  const args = node.child("arguments")?.namedChildren ?? [];
  return meaningOfCall({ is: "call", name: node.child("name")?.text ?? "", receiver: node.child("object"), args });
}

function func(node: SyntaxNode): Shape {
  const list = node.child("parameters");
  const parameters = list?.type === "identifier" ? [list] : (list?.namedChildren ?? []);
  return {
    is: "function",
    name: node.child("name")?.text,
    parameters: parameters.map((one) => ((one.childOfType("variable_declarator") ?? one).child("name") ?? one).text),
    body: node.child("body"),
  };
}

function declared(node: SyntaxNode): Shape | undefined {
  const [name, declaration] = [node.child("name")?.text, node.parent];
  if (name === undefined || !declaration || declaration.type === "spread_parameter") return undefined;
  const staysPut = declaration.type === "local_variable_declaration" && !node.file.memo(reassignedIn).has(name);
  return { is: "binding", name, value: node.child("value"), constant: staysPut || hasModifier(declaration, "final") };
}

function reassignedIn(file: SourceFile): Set<string | undefined> {
  const writes = file.root.all(({ type }) => type === "assignment_expression" || type === "update_expression");
  return new Set(writes.map((write) => write.namedChildren[0]?.text));
}

function attempt(node: SyntaxNode): Shape | undefined {
  const body = node.child("body");
  const handlers = node.children
    .filter(({ type }) => type === "catch_clause")
    .map((clause) => ({
      body: clause.child("body"),
      catchesFailures: catchesFailures(clause.childOfType("catch_formal_parameter")),
    }));
  return body && { is: "try", body, handlers, rest: [node.child("resources"), node.childOfType("finally_clause")] };
}
