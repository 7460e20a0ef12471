import type { Language } from "../../language";
import { type Entry, type Shape, stringOf, unwrap } from "../../shape";
import * as build from "../../shape-builders";
import type { SyntaxNode } from "../../tree";
import { assignment } from "./assignments";
import { decoratorsOf, definitionOf, isDefinition, parametersOf } from "./definitions";
import { importShapes } from "./imports";

const COMPARISONS: Readonly<Record<string, string>> = { is: "==", "is not": "!=", "not in": "!in", "<>": "!=" };
const CATCHES_FAILURES = /\b(AssertionError|Exception|BaseException|failureException)\b/;
const CATCHING_CONTEXT = /(^|\.)(suppress|raises|assertRaises\w*)$/;

export const shapes: Language["shapes"] = {
  identifier: build.name,
  none: build.literal(null),
  true: build.literal(true),
  false: build.literal(false),
  ...build.forTypes("integer float", build.number),
  string,
  string_content: (node) => build.quoted(node.text),
  concatenated_string: (node) => {
    const parts = node.namedChildren.map(stringOf);
    return parts.includes(undefined) ? undefined : { is: "literal", value: parts.join("") };
  },
  ...build.forTypes("list tuple set expression_list", build.list),
  dictionary: (node) => ({ is: "record", entries: node.namedChildren.map(entry) }),
  ...build.forTypes("parenthesized_expression await", build.wrapper),
  attribute: (node) => {
    const [object, name] = [node.child("object"), node.child("attribute")?.text];
    return object && name ? { is: "member", object, name } : undefined;
  },
  call,
  ...build.forTypes("binary_operator boolean_operator", build.binary),
  comparison_operator: (node) => (node.children.length === 3 ? comparisonsOf(node)[0] : undefined),
  ...build.forTypes("not_operator unary_operator", build.unary),

  ...build.forTypes("function_definition class_definition decorated_definition", definition),
  lambda: (node) => ({ is: "function", parameters: parametersOf(node), body: node.child("body") }),
  ...build.forTypes("assignment augmented_assignment named_expression", assignment),
  type_alias_statement: (node) => ({ is: "type", name: node.child("left")?.text.split("[")[0] ?? "" }),

  block: build.block,
  ...build.forTypes("if_statement elif_clause", conditional),
  conditional_expression: (node) => {
    const [whenTrue, condition, whenFalse] = node.namedChildren;
    return condition && { is: "if", condition, whenTrue, whenFalse };
  },
  case_clause: build.switchCase,
  ...build.forTypes("for_statement while_statement", loop),
  try_statement: attempt,
  with_statement: catchingContext,
  return_statement: build.exit("return"),
  raise_statement: build.exit("throw"),
  ...build.forTypes("break_statement continue_statement", build.exit("jump")),
  ...importShapes,
};

/** Each step of `a < b <= c`. */
export function comparisonsOf({ children }: SyntaxNode): Extract<Shape, { is: "binary" }>[] {
  return children.flatMap(({ field, type }, index) => {
    const [left, right] = [children[index - 1], children[index + 1]];
    return field === "operators" && left && right
      ? [{ is: "binary", operator: COMPARISONS[type] ?? type, left, right }]
      : [];
  });
}

function string(node: SyntaxNode): Shape | undefined {
  if (node.childOfType("interpolation")) return undefined;
  // A docstring is prose: rewording it changes no behaviour.
  if (node.parent?.type === "expression_statement") return { is: "literal", value: "" };
  const content = node.childOfType("string_content")?.text ?? "";
  const isRaw = /r/i.test(node.children[0]?.text ?? "");
  return build.quoted(isRaw ? content : content.replaceAll("\\\\", "\\"));
}

function entry(node: SyntaxNode): Entry {
  const key = node.child("key") ?? node.child("name") ?? node;
  return { key: stringOf(key) ?? key.text, value: node.child("value") ?? node };
}

function call(node: SyntaxNode): Shape | undefined {
  const [written, given] = [node.child("function"), node.child("arguments")];
  if (!written || !given) return undefined;
  const all = given.type === "argument_list" ? given.namedChildren : [given];
  const args = all.filter(({ type }) => type !== "keyword_argument" && type !== "line_continuation");
  const named = all.filter(({ type }) => type === "keyword_argument").map(entry);
  const callee = unwrap(written);
  const attribute = all.length === 2 && callee.text === "getattr" && stringOf(args[1]);
  if (attribute && args[0]) return { is: "member", object: args[0], name: attribute };
  if (callee.shape?.is === "name") return { is: "call", name: callee.shape.name, args, named };
  if (callee.shape?.is !== "member") return { is: "call", name: "", receiver: callee, args, named };
  // Runners report `sys.exit` as a failure, so it is not among these.
  if (/^(os\._exit|pytest\.exit)$/.test(callee.text) && /^(returncode ?= ?)?0$/.test(all.at(-1)?.text ?? "")) {
    return { is: "exit", how: "halt" };
  }
  return { is: "call", name: callee.shape.name, receiver: callee.shape.object, args, named };
}

function definition(node: SyntaxNode): Shape | undefined {
  const inner = definitionOf(node);
  const name = inner.child("name")?.text;
  if (!name || !isDefinition(node)) return undefined;
  if (inner.type === "class_definition") return { is: "type", name };
  const exposed = decoratorsOf(node).length > 0 || node.parent?.parent?.type === "class_definition";
  return { is: "function", name, parameters: parametersOf(inner), body: inner.child("body"), exposed };
}

function conditional(node: SyntaxNode): Shape | undefined {
  const condition = node.child("condition");
  const arms = (node.type === "elif_clause" ? node.parent : node)?.children ?? [];
  const whenFalse = arms.find(({ field, start }) => field === "alternative" && start > node.start);
  return condition && { is: "if", condition, whenTrue: node.child("consequence"), whenFalse };
}

function loop(node: SyntaxNode): Shape | undefined {
  // A loop's shape has no place for an `else`, which often holds the assertion.
  if (node.child("alternative")) return undefined;
  return { is: "loop", over: node.child("right"), condition: node.child("condition"), body: node.child("body") };
}

function attempt(node: SyntaxNode): Shape | undefined {
  const body = node.child("body");
  const handlers = node.children
    .filter(({ type }) => type.startsWith("except"))
    .map((clause) => ({
      body: clause.childOfType("block"),
      catchesFailures: CATCHES_FAILURES.test(clause.child("value")?.text ?? "Exception"),
    }));
  const rest = [node.childOfType("else_clause"), node.childOfType("finally_clause")];
  return body && { is: "try", body, handlers, rest };
}

/** `with suppress(E):` and `with raises(E):` are a `try` with an empty handler. */
function catchingContext(node: SyntaxNode): Shape | undefined {
  const [clause, body] = [node.childOfType("with_clause"), node.child("body")];
  const catchers = clause?.all((part) => CATCHING_CONTEXT.test(part.child("function")?.text ?? "")) ?? [];
  if (!body || catchers.length === 0) return undefined;
  const handlers = catchers.map((catcher) => ({ body: undefined, catchesFailures: dropsFailures(catcher) }));
  return { is: "try", body, handlers, rest: [clause] };
}

/** With a pattern for the message, a failed assertion does not pass for the expected error. */
function dropsFailures({ shape }: SyntaxNode): boolean {
  if (shape?.is !== "call" || shape.name.includes("Regex") || shape.named?.length) return false;
  return shape.args.some(({ text }) => CATCHES_FAILURES.test(text));
}
