import type { Language } from "../../language";
import { type Shape, shapeAs, stringOf, unwrap } from "../../shape";
import * as build from "../../shape-builders";
import type { SyntaxNode } from "../../tree";
import { declaration, func, functionNameOf, initialised, typeDefinition } from "./declarations";
import { preprocessorShapes } from "./preprocessor";

const TAKES_MESSAGE = /^(EXPECT_|ASSERT_|GTEST_|(FAIL|ADD_FAILURE|SUCCEED)\b)/;

export const shapes: Language["shapes"] = {
  ...preprocessorShapes,
  // GoogleMock spells "any value" as an underscore.
  identifier: (node) => ({ is: "name", name: node.text === "_" ? "ANY" : node.text }),
  this: build.name,
  null: build.literal(null),
  true: build.literal(true),
  false: build.literal(false),
  number_literal: number,
  ...build.forTypes<build.ShapeOf>("string_literal char_literal", ({ text }) =>
    build.quoted(text.slice(text.search(/["']/) + 1, -1)),
  ),
  raw_string_literal: (node) => build.quoted(node.childOfType("raw_string_content")?.text ?? ""),
  concatenated_string: (node) => {
    const parts = node.namedChildren.map(stringOf);
    return parts.includes(undefined) ? undefined : { is: "literal", value: parts.join("") };
  },
  initializer_list: build.list,
  ...build.forTypes("parenthesized_expression co_await_expression", build.wrapper),
  ...build.forTypes<build.ShapeOf>("cast_expression condition_clause", (node) => wrapping(node.child("value"))),
  field_expression: (node) => member(node.child("argument"), node.child("field")),
  qualified_identifier: qualified,
  template_function: (node) => ({ is: "name", name: node.text.replace(/\s/g, "") }),
  call_expression: call,
  binary_expression: (node) =>
    node.child("operator")?.text === "<<" && TAKES_MESSAGE.test(node.text.slice(0, 20))
      ? wrapping(node.child("left"))
      : build.binary(node),
  unary_expression: build.unary,

  ...build.forTypes("function_definition lambda_expression", func),
  ...build.forTypes(
    "class_specifier struct_specifier union_specifier enum_specifier alias_declaration type_definition concept_definition",
    typeDefinition,
  ),
  ...build.forTypes("declaration field_declaration", declaration),
  init_declarator: initialised,
  enumerator: (node) => ({ is: "binding", name: node.child("name")?.text ?? "", value: undefined }),
  assignment_expression: (node) => {
    const target = node.child("left");
    const value = node.child("operator")?.text === "=" ? node.child("right") : undefined;
    return target?.type === "identifier" ? { is: "binding", name: target.text, value } : undefined;
  },

  compound_statement: (node) => (node.parent?.type === "switch_statement" ? undefined : { is: "block" }),
  if_statement: (node) => {
    const shape = build.conditional(node);
    const clause = node.child("condition");
    return shape?.is === "if" ? { ...shape, setup: clause?.child("initializer") } : shape;
  },
  conditional_expression: build.conditional,
  case_statement: build.switchCase,
  for_range_loop: (node) => ({ is: "loop", over: node.child("right"), body: node.child("body") }),
  ...build.forTypes<build.ShapeOf>("for_statement while_statement", (node) => ({
    is: "loop",
    condition: node.child("condition"),
    body: node.child("body") ?? node.namedChildren.at(-1),
  })),
  do_statement: (node) => ({ is: "loop", body: node.child("body") }),
  try_statement: attempt,
  ...build.forTypes("return_statement co_return_statement", build.exit("return")),
  throw_statement: build.exit("throw"),
  ...build.forTypes("break_statement continue_statement", build.exit("jump")),
};

function wrapping(inner: SyntaxNode | undefined): Shape | undefined {
  return inner && { is: "wrapper", inner };
}

/** Hexadecimal digits and type suffixes such as `u` and `f` need telling apart. */
function number(node: SyntaxNode): Shape | undefined {
  const whole = /^(-?)(0[xb][\da-f]+)[ulz]*$/i.exec(node.text.replaceAll("'", ""));
  return whole ? { is: "literal", value: Number(whole[2]) * (whole[1] ? -1 : 1) } : build.number(node);
}

function member(object: SyntaxNode | undefined, name: SyntaxNode | undefined): Shape | undefined {
  let last = name;
  while (last?.child("name")) last = last.child("name");
  return object && last && { is: "member", object, name: last.text };
}

/** Whether these namespaces are spelt out depends only on the file's `using` lines. */
function qualified(node: SyntaxNode): Shape | undefined {
  const [scope, name] = [node.child("scope"), node.child("name")];
  return !scope || /^(std|testing|Catch|Matchers|doctest)$/.test(scope.text) ? wrapping(name) : member(scope, name);
}

function call(node: SyntaxNode): Shape | undefined {
  const written = node.child("function");
  if (!written) return undefined;
  const args = node.child("arguments")?.namedChildren ?? [];
  const callee = unwrap(written);
  if (callee.shape?.is === "member")
    return { is: "call", name: callee.shape.name, receiver: callee.shape.object, args };
  const name = callee.child("name")?.text ?? shapeAs(callee, "name")?.name;
  if (name === undefined) return { is: "call", name: "", receiver: callee, args };
  if (/^(static|const|reinterpret)_cast$/.test(name)) return wrapping(args[0]);
  if (name === "TEST_PASS") return { is: "exit", how: "return" };
  const succeeds = /^(_?exit|_Exit|quick_exit)$/.test(name) && /^(0|EXIT_SUCCESS)$/.test(args[0]?.text ?? "");
  return succeeds ? { is: "exit", how: endsTheRun(node) ? "halt" : "return" } : { is: "call", name, args };
}

/** At the end of `main`, or in the branch of a forked child, exiting is the ordinary way to finish. */
function endsTheRun(exit: SyntaxNode): boolean {
  const owner = exit.parent?.parent?.parent;
  return owner?.type === "function_definition" && functionNameOf(owner) !== "main";
}

/** Most assertion macros record a failure without throwing, so no handler can drop it. */
function attempt(node: SyntaxNode): Shape | undefined {
  const body = node.childOfType("compound_statement");
  const handlers = node.children
    .filter(({ type }) => type === "catch_clause")
    .map((clause) => ({ body: clause.childOfType("compound_statement"), catchesFailures: false }));
  return body && { is: "try", body, handlers, rest: [node.childOfType("finally_clause")] };
}
