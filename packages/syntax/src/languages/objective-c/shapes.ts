import type { Language } from "../../language";
import { type Literal, type Shape, stringOf } from "../../shape";
import * as build from "../../shape-builders";
import type { SyntaxNode } from "../../tree";
import { shapes as inherited } from "../cpp/shapes";

const CONSTANTS = new Map<string, Literal>([
  ["YES", true],
  ["NO", false],
  ["nil", null],
  ["Nil", null],
]);

export const shapes: Language["shapes"] = {
  ...inherited,
  identifier: (node) => {
    const value = CONSTANTS.get(node.text);
    return value === undefined ? build.name(node) : { is: "literal", value };
  },
  at_expression: build.wrapper,
  array_literal: build.list,
  dictionary_literal: (node) => ({
    is: "record",
    entries: node.namedChildren.map((pair) => {
      const [key = pair, value = pair] = pair.namedChildren;
      return { key: stringOf(key) ?? key.text, value };
    }),
  }),
  selector_expression: (node) => ({ is: "name", name: node.text.replace(/\s/g, "") }),
  message_expression: message,
  ...build.forTypes("method_definition block_literal", func),
  ...build.forTypes<build.ShapeOf>("class_interface class_implementation protocol_declaration", (node) => ({
    is: "type",
    name: node.childOfType("identifier")?.text ?? "",
  })),
  ...build.forTypes<build.ShapeOf>("method_declaration property_declaration", (node) => {
    const declared = node.childOfType("struct_declaration")?.all(isIdentifier).at(-1) ?? node.childOfType("identifier");
    return declared && { is: "binding", name: declared.text, value: undefined };
  }),
  for_statement: (node) => {
    const [over, body] = node.namedChildren.slice(-2);
    return node.childOfType("in") ? { is: "loop", over, body } : inherited.for_statement?.(node);
  },
  module_import: (node) => ({ is: "import", from: node.child("path")?.text ?? "" }),
};

function isIdentifier({ type }: SyntaxNode): boolean {
  return type === "identifier";
}

/** A message and a method are both named by the first part of their selector. */
function message(node: SyntaxNode): Shape {
  const args = node.namedChildren.filter(({ field }) => !field);
  return { is: "call", name: node.child("method")?.text ?? "", receiver: node.child("receiver"), args };
}

function func(node: SyntaxNode): Shape {
  const parameters = (node.childOfType("parameter_list") ?? node).children.filter(({ type }) =>
    /^(method_parameter|parameter_declaration)$/.test(type),
  );
  return {
    is: "function",
    name: node.type === "method_definition" ? node.childOfType("identifier")?.text : undefined,
    parameters: parameters.map((parameter) => parameter.all(isIdentifier).at(-1)?.text ?? ""),
    body: node.childOfType("compound_statement"),
  };
}
