import type { Language } from "../../language";
import type { Shape } from "../../shape";
import * as build from "../../shape-builders";
import type { SyntaxNode } from "../../tree";
import { macroCall } from "./macros";

/** Methods that hand on the value that they are called on. */
const TRANSPARENT = /^(unwrap|expect|clone|to_string|to_owned|into|as_ref|as_str|as_slice|as_deref|to_vec|raw)$/;

export const shapes: Language["shapes"] = {
  identifier,
  self: build.name,
  boolean_literal: (node) => ({ is: "literal", value: node.text === "true" }),
  ...build.forTypes("integer_literal float_literal", build.number),
  ...build.forTypes("string_literal raw_string_literal char_literal", text),
  array_expression: array,
  tuple_expression: build.list,
  struct_expression: (node) => ({
    is: "record",
    entries: (node.child("body")?.namedChildren ?? []).map((entry) => ({
      key: (entry.child("field") ?? entry).text,
      value: entry.child("value") ?? entry,
    })),
  }),
  ...build.forTypes(
    "parenthesized_expression await_expression try_expression type_cast_expression else_clause",
    build.wrapper,
  ),
  reference_expression: (node) => wrapping(node.child("value")),
  field_expression: (node) => member(node.child("value"), node.child("field")),
  scoped_identifier: (node) => member(node.child("path"), node.child("name")),
  call_expression: call,
  ...build.forTypes("macro_invocation token_tree", macroCall),
  binary_expression: build.binary,
  unary_expression: (node) => (node.children[0]?.type === "*" ? build.wrapper(node) : build.unary(node)),

  ...build.forTypes("function_item function_signature_item closure_expression", func),
  macro_rule: (node) => ({
    is: "function",
    name: node.parent?.child("name")?.text,
    parameters: [],
    body: node.child("right"),
  }),
  ...build.forTypes("struct_item enum_item union_item trait_item type_item mod_item macro_definition", build.namedType),
  impl_item: (node) => {
    const type = node.child("type");
    return type && { is: "type", name: (type.child("type") ?? type).text };
  },
  let_declaration: (node) =>
    binding(node.child("pattern"), node.child("value"), !node.childOfType("mutable_specifier")),
  ...build.forTypes("const_item static_item", (node: SyntaxNode) =>
    binding(node.child("name"), node.child("value"), !node.childOfType("mutable_specifier")),
  ),
  assignment_expression: (node) => binding(node.child("left"), node.child("right"), false),

  block: build.block,
  if_expression: build.conditional,
  match_arm: build.switchCase,
  for_expression: (node) => ({ is: "loop", over: node.child("value"), body: node.child("body") }),
  ...build.forTypes("while_expression loop_expression", build.conditionalLoop),
  return_expression: build.exit("return"),
  ...build.forTypes("break_expression continue_expression", build.exit("jump")),
  use_declaration: (node) => {
    const used = node.child("argument");
    return used && { is: "import", from: (used.child("path") ?? used).text };
  },
};

function wrapping(inner: SyntaxNode | undefined): Shape | undefined {
  return inner && { is: "wrapper", inner };
}

function member(object: SyntaxNode | undefined, name: SyntaxNode | undefined): Shape | undefined {
  return object && name && { is: "member", object, name: name.text };
}

/** A pattern of `matches!` reaches the parser as one name. */
function identifier({ text: written }: SyntaxNode): Shape {
  if (written === "None") return { is: "literal", value: null };
  if (/^[\p{L}\p{N}_#]+!?$/u.test(written)) return { is: "name", name: written };
  // Without its placeholders and closing brackets, a pattern that says less is a piece of one that says more.
  return { is: "pattern", source: written.replace(/\b_\b|\.\.(?![=\w])|[\s,)\]}]/g, "") };
}

function text(node: SyntaxNode): Shape {
  const [opening = "", hashes = ""] = /^[bc]?r?(#*)["']/.exec(node.text) ?? [];
  const content = node.text.slice(opening.length, -1 - hashes.length);
  return build.quoted(opening.includes("r") ? content : content.replace(/\\\r?\n\s*/g, "").replaceAll("\\n", "\n"));
}

/** snapbox's `str![["text"]]` reaches the parser as a list in a list. */
function array(node: SyntaxNode): Shape | undefined {
  if (node.child("length")) return undefined;
  const [only] = node.namedChildren;
  if (!node.file.text.endsWith("str!", node.start)) return build.list(node);
  return wrapping(only?.type === "array_expression" ? only.namedChildren[0] : only) ?? build.quoted("");
}

function call(node: SyntaxNode): Shape | undefined {
  const written = node.child("function");
  const callee = written?.type === "generic_function" ? written.child("function") : written;
  const args = node.child("arguments")?.namedChildren ?? [];
  const shape = callee?.shape;
  if (shape?.is !== "name" && shape?.is !== "member") return { is: "call", name: "", receiver: callee, args };

  const name = shape.name.replace("!", "");
  const object = shape.is === "member" ? shape.object : undefined;
  if (object && callee?.type === "field_expression") {
    return TRANSPARENT.test(name) ? wrapping(object) : { is: "call", name, receiver: object, args };
  }
  if (/process::exit$/.test(callee?.text ?? "") && args[0]?.text === "0") return { is: "exit", how: "halt" };
  if (callee?.text === "String::from") return wrapping(args[0]);
  const body = name === "catch_unwind" && isDiscarded(node) ? args[0] : undefined;
  if (body) return { is: "try", body, handlers: [{ body: undefined, catchesFailures: true }] };
  return {
    is: "call",
    name,
    receiver: /^(self|super|crate|Self)$/.test(object?.text ?? "") ? undefined : object,
    args,
  };
}

function isDiscarded({ parent }: SyntaxNode): boolean {
  if (parent?.type === "let_declaration") return parent.child("pattern")?.text.startsWith("_") ?? false;
  const statement = parent?.child("field")?.text === "ok" ? parent.parent?.parent : parent;
  return statement?.type === "expression_statement";
}

function func(node: SyntaxNode): Shape {
  const names = (node.child("parameters")?.namedChildren ?? []).flatMap((parameter) =>
    parameter.type === "attribute_item"
      ? []
      : (parameter.child("pattern") ?? parameter).all(({ type }) => type === "identifier"),
  );
  return {
    is: "function",
    name: node.child("name")?.text,
    parameters: names.map((name) => name.text),
    body: node.child("body"),
  };
}

function binding(target: SyntaxNode | undefined, value: SyntaxNode | undefined, constant: boolean): Shape | undefined {
  return target?.type === "identifier" ? { is: "binding", name: target.text, value, constant } : undefined;
}
