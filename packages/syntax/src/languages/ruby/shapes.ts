import type { Language } from "../../language";
import { type Shape, stringOf } from "../../shape";
import * as build from "../../shape-builders";
import type { SourceFile } from "../../source-file";
import type { SyntaxNode } from "../../tree";
import { entry, literalShapes } from "./literals";
import { argumentsOf, blockOf, grouped, isShortCircuit, isStatement } from "./nodes";

const CLAUSES = /^(rescue|else|ensure)$/;
const CATCHES_FAILURES = /(^|[\s,])(::)?Exception\b|Assertion|ExpectationNotMet/;

export const shapes: Language["shapes"] = {
  ...literalShapes,
  // A method needs no parentheses, so a name on its own is a call.
  identifier: (node) => (isStatement(node) ? bareCall(node.text, [], node) : build.name(node)),
  ...build.forTypes("constant self instance_variable class_variable global_variable", build.name),
  scope_resolution: (node) => {
    const [object, name] = [node.child("scope"), node.child("name")?.text ?? ""];
    return object ? { is: "member", object, name } : { is: "name", name };
  },
  parenthesized_statements: (node) => (node.namedChildren.length === 1 ? build.wrapper(node) : build.block(node)),
  call,
  binary,
  unary: build.unary,

  ...build.forTypes("method singleton_method block do_block lambda", func),
  ...build.forTypes<build.ShapeOf>("class module", (node) => {
    const name = node.child("name");
    return name && { is: "type", name: (name.child("name") ?? name).text };
  }),
  ...build.forTypes("assignment operator_assignment", assignment),

  ...build.forTypes("block_body then else do ensure statements", build.block),
  ...build.forTypes("body_statement begin", body),
  rescue_modifier: (node) => {
    const attempted = node.child("body");
    const handlers = [{ body: node.child("handler"), catchesFailures: node.file.memo(usesTestUnit) }];
    return attempted && { is: "try", body: attempted, handlers };
  },
  ...build.forTypes("if elsif unless conditional if_modifier unless_modifier", conditional),
  ...build.forTypes("when in_clause", build.switchCase),
  for: (node) => ({ is: "loop", over: node.child("value")?.namedChildren[0], body: node.child("body") }),
  while: build.conditionalLoop,
  ...build.forTypes<build.ShapeOf>("until while_modifier until_modifier", (node) => ({
    is: "loop",
    body: node.child("body"),
  })),
  return: build.exit("return"),
  ...build.forTypes("break next", build.exit("jump")),
};

function call(node: SyntaxNode): Shape {
  const [name, receiver, block] = [node.child("method")?.text ?? "call", node.child("receiver"), blockOf(node)];
  const given = argumentsOf(node);
  const args = [...given.filter(({ type }) => type !== "pair"), ...(block ? [block] : [])];
  const named = given.filter(({ type }) => type === "pair").map(entry);
  const shape: Shape = receiver ? { is: "call", name, receiver, args } : bareCall(name, args, node);
  return shape.is === "call" ? { ...shape, named } : shape;
}

/** Ruby has methods where other languages have keywords. */
function bareCall(name: string, args: SyntaxNode[], node: SyntaxNode): Shape {
  const from = /^require(_relative)?$/.test(name) ? stringOf(args[0]) : undefined;
  if (from !== undefined) return { is: "import", from };
  if (name === "raise" || name === "fail") return { is: "exit", how: "throw" };
  if (/^exit!?$/.test(name) && /^(0|true|exit)$/.test((args[0] ?? node).text)) return { is: "exit", how: "halt" };
  return { is: "call", name, args };
}

function binary(node: SyntaxNode): Shape | undefined {
  const shape = build.binary(node);
  if (shape?.is !== "binary") return undefined;
  const { operator, left, right } = shape;
  if (isShortCircuit(node)) {
    return operator === "&&"
      ? { is: "if", condition: left, whenTrue: right }
      : { is: "if", condition: left, whenFalse: right };
  }
  // Case equality puts the class, the range or the pattern first.
  const isCaseEquality = node.child("operator")?.type === "===";
  if (isCaseEquality && /^[A-Z]/.test(left.text))
    return { is: "binary", operator: "instanceof", left: right, right: left };
  if (operator !== "=~" && !(isCaseEquality && left.type === "regex")) return shape;
  return left.type === "regex"
    ? { is: "binary", operator: "matches", left: right, right: left }
    : { ...shape, operator: "matches" };
}

function func(node: SyntaxNode): Shape {
  const parameters = (node.child("parameters")?.namedChildren ?? []).map((one) => (one.child("name") ?? one).text);
  const inner = node.type === "lambda" ? node.child("body") : node;
  const name = node.child("name")?.text;
  // Any object may be sent a method's name.
  return { is: "function", name, parameters, body: inner?.child("body"), exposed: name !== undefined };
}

function assignment(node: SyntaxNode): Shape | undefined {
  const target = node.child("left");
  if (!target || !/^(identifier|constant|\w+_variable)$/.test(target.type)) return undefined;
  const value = node.type === "assignment" ? node.child("right") : undefined;
  return { is: "binding", name: target.text, value, constant: target.type === "constant" };
}

function conditional(node: SyntaxNode): Shape | undefined {
  const condition = node.child("condition");
  const [first, second] = [node.child("consequence") ?? node.child("body"), node.child("alternative")];
  const [whenTrue, whenFalse] = node.type.startsWith("unless") ? [second, first] : [first, second];
  return condition && { is: "if", condition, whenTrue, whenFalse };
}

/** Any body can end in `rescue` clauses, which sit among its statements. */
function body(node: SyntaxNode): Shape {
  if (!node.childOfType("rescue", "ensure")) return { is: "block" };
  const parts = node.namedChildren;
  const handlers = parts
    .filter(({ type }) => type === "rescue")
    .map((clause) => ({ body: clause.child("body"), catchesFailures: catchesFailures(clause) }));
  const statements = parts.filter(({ type }) => !CLAUSES.test(type));
  const rest = parts.filter(({ type }) => type === "else" || type === "ensure");
  return { is: "try", body: grouped("statements", node, statements), handlers, rest };
}

/** A plain `rescue` lets RSpec's and Minitest's failures through. Only test-unit's is a StandardError. */
function catchesFailures(clause: SyntaxNode): boolean {
  const errors = clause.child("exceptions")?.text ?? "StandardError";
  return CATCHES_FAILURES.test(errors) || (errors.includes("StandardError") && clause.file.memo(usesTestUnit));
}

function usesTestUnit({ text }: SourceFile): boolean {
  return text.includes("Test::Unit::TestCase");
}
